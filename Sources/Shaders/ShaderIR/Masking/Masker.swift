/// Lays a graph out as steps: hoists what does not change, drops what is not needed, and adds masks and skips.
final class Masker {
  typealias Step = LaneProgram.Step

  private struct Item {
    let register: Register
    let conditions: [Demand.Condition]
  }

  let graph: Graph
  let isLive: [Bool]
  private let demand: Demand
  private var types: [ScalarType]
  private var isVarying: [Bool]
  private var setup: [Register] = []
  private var columns: [Register] = []
  private var members: [Int?: [Register]] = [:]

  init(_ graph: Graph, outputs: [Register], isAxisAligned: Bool) {
    let isLive = graph.liveness(outputs: outputs)
    let live = isLive.indices.filter { isLive[$0] }.map(Register.init)
    let variations = graph.variations(of: live, isAxisAligned: isAxisAligned)
    self.graph = graph
    self.isLive = isLive
    types = graph.types
    demand = Demand(graph, live: live, isLive: isLive, outputs: outputs)
    isVarying = variations.map { $0.contains(.column) }
    for register in live {
      switch (graph[register], variations[register.index]) {
      case (.channel, _), (.carried, _), (.result, _): break
      case (_, []): setup.append(register)
      case (_, .column): columns.append(register)
      default: members[graph.scopes[register.index], default: []].append(register)
      }
    }
  }

  func fill(_ blank: LaneProgram) -> LaneProgram {
    var program = blank
    program.pixels = body(of: nil, mask: nil)
    program.setup = setup.flatMap { steps(for: $0, mask: nil) }
    program.columns = columns.flatMap { steps(for: $0, mask: nil) }
    program.types = types
    program.isVarying = isVarying
    return program
  }

  func varies(_ register: Register) -> Bool { isVarying[register.index] }

  func temporary(_ type: ScalarType, isVarying varies: Bool) -> Register {
    types.append(type)
    isVarying.append(varies)
    return Register(types.count - 1)
  }

  /// The steps of a loop's turn, or of the whole pixel. `mask` holds in the lanes that run them; `nil` stands for all.
  func body(of loop: Int?, mask: Register?) -> [Step] {
    let items = members[loop, default: []].map { Item(register: $0, conditions: demand.conditions(of: $0)) }
    return steps(for: items[...], depth: 0, mask: mask)
  }

  /// Skips `body` unless the condition is as wanted in a lane of the mask, and hands it the mask of those lanes.
  /// A condition that all lanes agree on is a plain branch.
  func when(_ condition: Register, is wanted: Bool = true, mask: Register?, body: (Register?) -> [Step]) -> [Step] {
    if let bits = graph.bits(of: condition) { return (bits != 0) == wanted ? body(mask) : [] }
    var steps: [Step] = []
    var test: Register = condition
    func refine(_ operation: Operation) {
      test = temporary(.bool, isVarying: varies(condition))
      steps.append(.define(test, operation))
    }
    if !wanted { refine(.unary(.not, test)) }
    if let mask, varies(condition) { refine(.binary(.and, mask, test)) }
    return steps + [.when(test, body(varies(condition) ? test : mask))]
  }

  /// Groups neighbours that share their condition at this depth, if they outweigh the test.
  private func steps(for items: ArraySlice<Item>, depth: Int, mask: Register?) -> [Step] {
    var result: [Step] = []
    var rest: ArraySlice<Item> = items
    while let first = rest.first {
      let condition = first.conditions.dropFirst(depth).first
      let run = rest.prefix { $0.conditions.dropFirst(depth).first == condition }
      rest = rest.dropFirst(run.count)
      if let condition, run.map(cost).reduce(0, +) >= (varies(condition.register) ? 8 : 3) {
        result += when(condition.register, is: condition.holds, mask: mask) {
          steps(for: run, depth: depth + 1, mask: $0)
        }
      } else {
        result += run.flatMap { steps(for: $0.register, mask: mask) }
      }
    }
    return result
  }

  private func cost(of item: Item) -> Int {
    if case .sample = graph[item.register] { 8 } else { 1 }
  }

  private func steps(for register: Register, mask: Register?) -> [Step] {
    switch graph[register] {
    case .operation(let operation):
      [.define(register, operation)]
    case .sample(let texture, let sampler, let x, let y):
      [.sample(Graph.channels(of: register).map { isLive[$0.index] ? $0 : nil }, texture, sampler, x: x, y: y)]
    case .store(let array, let index, let value, let condition):
      when(condition, mask: mask) { [.store(array: array, index: index, value, mask: $0)] }
    case .loop(let index):
      when(graph.loops[index].mask, mask: mask) { steps(forLoop: index, mask: $0) }
    case .channel, .carried, .result:
      []
    }
  }
}
