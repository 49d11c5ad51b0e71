extension Masker {
  /// Lanes that have left go on computing, unmasked: their results were put aside when they took their exit.
  func steps(forLoop index: Int, mask: Register?) -> [Step] {
    let loop = graph.loops[index]
    let carried = loop.carried.filter { isLive[$0.register.index] }
    let places = loop.results.indices.filter { isLive[loop.results[$0].index] }
    let diverges = varies(loop.continues) || loop.exits.contains { varies($0.condition) }
    let again = temporary(.bool, isVarying: diverges)
    let running = diverges ? again : mask

    var start: [Step] = carried.map { .copy($0.register, from: $0.initial) }
    start += places.map { .define(loop.results[$0], .constant(graph.type(of: loop.results[$0]), bits: 0)) }
    if diverges { start.append(mask.map { .copy(again, from: $0) } ?? .define(again, .constant(.bool, bits: 1))) }

    var turn = [Step.spendFuel(mask: running, loop.span)] + body(of: index, mask: running)
    for exit in loop.exits where !places.isEmpty {
      turn += when(exit.condition, mask: running) { leaving in
        places.map { place in
          let result = loop.results[place]
          let value = exit.values[place]
          guard diverges, varies(result), let leaving else { return .copy(result, from: value) }
          return .define(result, .select(leaving, then: value, else: result))
        }
      }
    }
    turn.append(diverges ? .define(again, .binary(.and, again, loop.continues)) : .copy(again, from: loop.continues))
    return start + [.loop(turn + advance(carried), while: again)]
  }

  /// All carried values change at once, so one that feeds another is put aside first.
  private func advance(_ carried: [Graph.Loop.Carried]) -> [Step] {
    let changing = carried.filter { $0.next != $0.register }
    let overwritten = Set(changing.map(\.register))
    var saves: [Step] = []
    var moves: [Step] = []
    for value in changing {
      var source = value.next
      if overwritten.contains(source) {
        source = temporary(graph.type(of: source), isVarying: varies(source))
        saves.append(.copy(source, from: value.next))
      }
      moves.append(.copy(value.register, from: source))
    }
    return saves + moves
  }
}
