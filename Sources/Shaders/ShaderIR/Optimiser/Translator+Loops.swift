import FlipbookCore

struct CannotUnroll: Error {}

/// How far a loop, with the loops in it, may grow by unrolling.
struct UnrollingBudget {
  static let turns: Int = 32

  private let nodes: Int
  private let statements: Int

  init(_ translator: Translator) {
    nodes = min(translator.graph.nodes.count + 3000, 100_000)
    statements = translator.statementsRun + 30_000
  }

  func covers(_ translator: Translator) -> Bool {
    translator.graph.nodes.count < nodes && translator.statementsRun < statements
  }
}

extension Translator {
  mutating func repeating(_ body: [Statement], label: Int, at span: SourceSpan) throws(CannotUnroll) -> Bool {
    // A loop is unrolled only together with all those in it.
    if let unrolling { return try unroll(body, label: label, within: unrolling) }
    let before = state
    let effects = graph.effects.count
    let budget = UnrollingBudget(self)
    unrolling = budget
    let goesOn = try? unroll(body, label: label, within: budget)
    unrolling = nil
    if let goesOn { return goesOn }
    state = before
    graph.effects.removeSubrange(effects...)
    return try keep(body, label: label, at: span)
  }

  /// Succeeds if all pixels leave in the same turn, and constants tell which.
  private mutating func unroll(_ body: [Statement], label: Int, within budget: UnrollingBudget) throws(CannotUnroll)
    -> Bool
  {
    let start = mark
    for _ in 0...UnrollingBudget.turns {
      guard try run(body) else { return join(label, since: start, fallsThrough: false) }
      guard state.departures.count == start.departures, budget.covers(self) else { break }
    }
    throw CannotUnroll()
  }

  private mutating func keep(_ body: [Statement], label: Int, at span: SourceSpan) throws(CannotUnroll) -> Bool {
    let index = graph.loops.count
    let outerPath = state.path
    let start = mark
    var built = Graph.Loop(span: span, parent: loop, mask: graph.all(outerPath), continues: graph.constant(false))
    graph.loops.append(built)
    let changing = body.storedVariables.sorted().flatMap(slots)
    for (place, slot) in changing.enumerated() {
      let initial = state.slots[slot]
      let register = graph.append(.carried(loop: index, place: place), graph.type(of: initial), in: index)
      built.carried.append(Graph.Loop.Carried(register: register, initial: initial, next: register))
      write(register, to: slot)
    }

    loop = index
    state.path = []
    if try run(body) {
      built.continues = graph.all(state.path)
      for (place, slot) in changing.enumerated() { built.carried[place].next = state.slots[slot] }
    }
    loop = built.parent
    state.path = outerPath

    // An exit to a label further out ends this loop with a flag set, and is taken again after it.
    let departures = Array(state.departures[start.departures...])
    state.departures.removeSubrange(start.departures...)
    let outerLabels = Set(departures.map(\.label)).subtracting([label]).sorted()
    built.exits = departures.map { departure in
      let flags = outerLabels.map { graph.constant($0 == departure.label) }
      return Graph.Loop.Exit(condition: graph.all(departure.path), values: changing.map { departure.slots[$0] } + flags)
    }
    graph.effects.append(graph.append(.loop(index), .bool, in: loop))
    let types = built.carried.map { graph.type(of: $0.register) } + outerLabels.map { _ in ScalarType.bool }
    built.results = types.enumerated().map { graph.append(.result(loop: index, place: $0), $1, in: loop) }
    graph.loops[index] = built

    for (slot, result) in zip(changing, built.results) { write(result, to: slot) }
    for (outerLabel, flag) in zip(outerLabels, built.results[changing.count...]) {
      _ = try branch(on: flag, then: [.exit(label: outerLabel)], else: [])
    }
    return departures.contains { $0.label == label }
  }
}
