import FlipbookShaderIR

extension Stages {
  /// The steps for a pixel, cut into loops of their own. A long body is one chain of waits for the processor, but it
  /// overlaps the turns of a short one.
  func passes(of program: LaneProgram) -> [[Step]] {
    // Fuel and arrays belong to one vector of pixels at a time.
    let hasLoops = pixels.flatMap(\.flattened).contains { if case .loop = $0 { true } else { false } }
    guard !hasLoops, program.mutableArrays.isEmpty else { return [pixels] }
    let alive = aliveCounts(outputs: program.outputs)
    var passes: [[Step]] = []
    var start: Int = 0
    while let cut = cut(after: start, alive: alive) {
      passes.append(Array(pixels[start..<cut]))
      start = cut
    }
    return passes + [Array(pixels[start...])]
  }

  /// Before a read, or else 30 to 60 operations on, where the fewest values have to be put aside. Operations that wait
  /// for one another count by the cycles that they take.
  private func cut(after start: Int, alive: [Int]) -> Int? {
    var count: Int = 0
    var length: Int = 0
    var best: Int? = nil
    var readyAt: [Register: Int] = [:]
    for index in start..<pixels.count {
      if pixels[index].isSample, length >= 15 { return index }
      if length >= 30, alive[index] <= best.map({ alive[$0] }) ?? 12 { best = index }
      for step in pixels[index].flattened {
        count += step.isSample ? 100 : 1
        if case .when = step { continue }
        let cycles = (step.reads.compactMap { readyAt[$0] }.max() ?? 0) + step.latency
        for register in step.writes { readyAt[register] = cycles }
        length = max(length, count, cycles * 4 / 3)
      }
      if length > 60, let best { return best }
    }
    return nil
  }

  /// For each step, how many registers are set before it and read by it or later.
  private func aliveCounts(outputs: [Register]) -> [Int] {
    var alive = Set(outputs)
    let own = Set(pixels.flatMap(\.writes))
    alive.formIntersection(own)
    return pixels.reversed().map { step in
      alive.formUnion(step.reads.filter(own.contains))
      alive.subtract(step.writes)
      return alive.count
    }.reversed()
  }
}

extension LaneProgram.Step {
  var isSample: Bool { if case .sample = self { true } else { false } }

  /// Roughly, in cycles.
  fileprivate var latency: Int {
    switch self {
    case .define(_, .unary(.sqrt, _)), .define(_, .binary(.divide, _, _)): 12
    case .define(_, .binary(let binary, _, _)) where [.add, .subtract, .multiply, .intMultiply].contains(binary): 3
    default: 1
    }
  }
}
