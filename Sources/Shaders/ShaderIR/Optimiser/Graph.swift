import FlipbookCore

/// A program as data flow. Branches have become selects, so only loops and arrays are left with an order of their own.
/// A register is the index of its node, and operands come before their users.
final class Graph {
  enum Node: Hashable {
    case operation(Operation)
    /// Its four channels follow it.
    case sample(Texture, Sampler, x: Register, y: Register)
    case channel(of: Register)
    case store(array: Int, index: Register, Register, mask: Register)
    /// Comes after its body and before its results.
    case loop(Int)
    case carried(loop: Int, place: Int)
    case result(loop: Int, place: Int)
  }

  struct Loop {
    struct Carried {
      let register: Register
      let initial: Register
      var next: Register
    }

    /// In each turn, a pixel either continues or takes exactly one exit, which gives every result its value.
    struct Exit {
      let condition: Register
      let values: [Register]
    }

    let span: SourceSpan
    let parent: Int?
    /// Whether a pixel enters it, given that it is in a turn of the parent.
    let mask: Register
    var continues: Register
    var carried: [Carried] = []
    var exits: [Exit] = []
    var results: [Register] = []
  }

  private(set) var nodes: [Node] = []
  private(set) var types: [ScalarType] = []
  /// The innermost loop whose turns each node depends on. Inner loops have higher numbers.
  private(set) var scopes: [Int?] = []
  private(set) var arrays: [ShaderVariable] = []
  private(set) var mutableArrays: Set<Int> = []
  var loops: [Loop] = []
  /// The stores, and the loops, which can run out of fuel: they stay even if nothing reads them.
  var effects: [Register] = []

  private var shared: [Node: Register] = [:]
  private var tables: [ShaderVariable: Int] = [:]

  subscript(register: Register) -> Node { nodes[register.index] }

  func type(of register: Register) -> ScalarType { types[register.index] }

  func append(_ node: Node, _ type: ScalarType, in scope: Int?) -> Register {
    nodes.append(node)
    types.append(type)
    scopes.append(scope)
    return Register(nodes.count - 1)
  }

  /// The one node for a pure operation, as it stands.
  func share(_ operation: Operation, _ type: ScalarType) -> Register {
    if let known = shared[.operation(operation)] { return known }
    let register = append(.operation(operation), type, in: scope(of: operation.operands))
    shared[.operation(operation)] = register
    return register
  }

  func sample(_ texture: Texture, _ sampler: Sampler, x: Register, y: Register) -> [Register] {
    let node = Node.sample(texture, sampler, x: x, y: y)
    if let known = shared[node] { return Self.channels(of: known) }
    let register = append(node, .float, in: scope(of: [x, y]))
    shared[node] = register
    return (0..<4).map { _ in append(.channel(of: register), .float, in: scopes[register.index]) }
  }

  static func channels(of sample: Register) -> [Register] { (1...4).map { Register(sample.index + $0) } }

  func lookUp(_ index: Register, in table: ShaderVariable) -> Register {
    if let bits = bits(of: index) {
      return constant(table.type, table.initialBits(at: element(at: bits, of: table.count)))
    }
    let array = tables[table] ?? arrays.count
    if array == arrays.count {
      tables[table] = array
      arrays.append(table)
    }
    return share(.load(variable: array, index: index), table.type)
  }

  func addMutableArray(_ variable: ShaderVariable) -> Int {
    mutableArrays.insert(arrays.count)
    arrays.append(variable)
    return arrays.count - 1
  }

  /// The registers that must have a value for this one to have its own.
  func sources(of register: Register) -> [Register] {
    switch self[register] {
    case .operation(let operation): operation.operands
    case .sample(_, _, let x, let y): [x, y]
    case .channel(let sample): [sample]
    case .store(_, let index, let value, let mask): [index, value, mask]
    case .loop(let loop): [loops[loop].mask, loops[loop].continues] + loops[loop].exits.map(\.condition)
    case .carried(let loop, let place): [loops[loop].carried[place].initial, loops[loop].carried[place].next]
    case .result(let loop, let place): loops[loop].exits.flatMap { [$0.condition, $0.values[place]] }
    }
  }

  private func scope(of operands: [Register]) -> Int? { operands.compactMap { scopes[$0.index] }.max() }
}
