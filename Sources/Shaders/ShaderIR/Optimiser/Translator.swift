/// Builds a program's graph by running it on symbols: it takes both arms of a branch and selects between what they
/// stored, so variables vanish, and constants fold and common work is shared on the way.
struct Translator {
  /// The pixels that took an exit, and what their variables held.
  struct Departure {
    let label: Int
    let path: [Register]
    let slots: [Register]
  }

  /// All that a failed attempt to unroll a loop must take back.
  struct State {
    /// The value of each element of each variable that is not in memory.
    var slots: [Register] = []
    /// Every slot that was stored to, in order.
    var written: [Int] = []
    /// The conditions under which a pixel has come this far since the turn of the innermost loop began.
    var path: [Register] = []
    var departures: [Departure] = []
  }

  private enum Home {
    case slots(Range<Int>)
    case table
    case memory(array: Int)
  }

  /// Longer arrays cost too much to merge at each branch.
  private static let longestArrayInSlots: Int = 256

  let graph: Graph = Graph()
  var state: State = State()
  var loop: Int?
  var unrolling: UnrollingBudget?
  private(set) var statementsRun: Int = 0

  private let variables: [ShaderVariable]
  private var homes: [Home] = []
  private var values: [Register: Register] = [:]
  /// The arrays in slots that met an index unknown until run time.
  private var misplaced: Set<Int> = []

  static func translate(_ program: ShaderProgram) -> (Graph, outputs: [Register]) {
    var inMemory: Set<Int> = []
    while true {
      var translator = Translator(program, inMemory: inMemory)
      // Only an attempt to unroll throws, and it is caught where it began.
      _ = try? translator.run(program.body)
      if translator.misplaced.isEmpty { return (translator.graph, translator.outputs(of: program)) }
      inMemory.formUnion(translator.misplaced)
    }
  }

  private init(_ program: ShaderProgram, inMemory: Set<Int>) {
    variables = program.variables.map { ShaderVariable($0.type, count: max($0.count, 1), initial: $0.initial) }
    let stored = program.body.storedVariables
    for (index, variable) in variables.enumerated() {
      if !stored.contains(index) {
        homes.append(.table)
      } else if inMemory.contains(index) || variable.count > Self.longestArrayInSlots {
        homes.append(.memory(array: graph.addMutableArray(variable)))
      } else {
        homes.append(.slots(state.slots.count..<state.slots.count + variable.count))
        for element in 0..<variable.count {
          state.slots.append(graph.constant(variable.type, variable.initialBits(at: element)))
        }
      }
    }
  }

  private func outputs(of program: ShaderProgram) -> [Register] {
    if program.kind.isStage { return program.outputs.map { self[$0] } }
    let outputs = (0..<4).map { $0 < program.outputs.count ? self[program.outputs[$0]] : graph.constant(.float, 0) }
    guard program.kind == .distortion else { return outputs }
    let sampler = Sampler(coordinates: .points, address: .clampToZero, isLinear: true)
    return graph.sample(.layer, sampler, x: outputs[0], y: outputs[1])
  }

  /// What follows an endless loop is never defined, and never shown.
  subscript(register: Register) -> Register { values[register] ?? graph.constant(.float, 0) }

  /// Returns whether any pixel can reach the end of the statements.
  mutating func run(_ statements: [Statement]) throws(CannotUnroll) -> Bool {
    for statement in statements {
      statementsRun += 1
      switch statement {
      case .define(let register, .load(let variable, let index)):
        values[register] = load(variable, at: place(index))
      case .define(let register, let operation):
        values[register] = graph.value(of: operation.renamed { self[$0] })
      case .store(let variable, let index, let value):
        store(self[value], in: variable, at: place(index))
      case .sample(let results, let texture, let sampler, let x, let y):
        let channels = graph.sample(texture, sampler, x: self[x], y: self[y])
        for (result, channel) in zip(results, channels) { values[result] = channel }
      case .branch(let condition, let then, let otherwise):
        guard try branch(on: self[condition], then: then, else: otherwise) else { return false }
      case .block(let label, let body):
        let start = mark
        guard join(label, since: start, fallsThrough: try run(body)) else { return false }
      case .loop(let label, let body, let span):
        guard try repeating(body, label: label, at: span) else { return false }
      case .exit(let label):
        depart(to: label)
        return false
      }
    }
    return true
  }

  func slots(of variable: Int) -> Range<Int> {
    if case .slots(let range) = homes[variable] { range } else { 0..<0 }
  }

  mutating func write(_ value: Register, to slot: Int) {
    state.slots[slot] = value
    state.written.append(slot)
  }

  private func place(_ index: Register?) -> Register { index.map { self[$0] } ?? graph.constant(.int, 0) }

  private func slot(at index: Register, in range: Range<Int>) -> Int? {
    if range.count == 1 { return range.lowerBound }
    return graph.bits(of: index).map { range.lowerBound + element(at: $0, of: range.count) }
  }

  private mutating func load(_ variable: Int, at index: Register) -> Register {
    let type = variables[variable].type
    switch homes[variable] {
    case .table:
      return graph.lookUp(index, in: variables[variable])
    case .memory(let array):
      return graph.append(.operation(.load(variable: array, index: index)), type, in: loop)
    case .slots(let range):
      if let slot = slot(at: index, in: range) { return state.slots[slot] }
      let constants = state.slots[range].compactMap(graph.bits)
      if constants.count < range.count { misplaced.insert(variable) }
      return graph.lookUp(index, in: ShaderVariable(type, count: range.count, initial: constants))
    }
  }

  private mutating func store(_ value: Register, in variable: Int, at index: Register) {
    if case .memory(let array) = homes[variable] {
      let store = Graph.Node.store(array: array, index: index, value, mask: graph.all(state.path))
      graph.effects.append(graph.append(store, variables[variable].type, in: loop))
    } else if let slot = slot(at: index, in: slots(of: variable)) {
      write(value, to: slot)
    } else {
      misplaced.insert(variable)
    }
  }
}
