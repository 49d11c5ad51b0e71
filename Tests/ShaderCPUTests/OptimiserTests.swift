import FlipbookCore
import FlipbookShaderIR
import Testing

extension [LaneProgram.Step] {
  fileprivate var flattened: [LaneProgram.Step] {
    flatMap { step in
      switch step {
      case .when(_, let body), .loop(let body, _): [step] + body.flattened
      default: [step]
      }
    }
  }

  fileprivate var binaries: [Binary] {
    flattened.compactMap { if case .define(_, .binary(let binary, _, _)) = $0 { binary } else { nil } }
  }

  fileprivate var loopConditions: [Register] {
    flattened.compactMap { if case .loop(_, let condition) = $0 { condition } else { nil } }
  }
}

@Suite struct OptimiserTests {
  private func optimised(_ outputs: (ProgramBuilder) -> [Register]) -> LaneProgram {
    LaneProgram(ProgramBuilder.program(.color, outputs), isAxisAligned: true)
  }

  @Test func workIsSharedDroppedAndHoisted() {
    let program = optimised { b in
      let scale = b(.divide, b.define(.uniform(.float, index: 0)), b(.add, b.float(1), b.float(2)))
      _ = b(.max, b(.red), b(.x))
      return (0..<4).map { _ in b(.subtract, b(.multiply, b(.x), scale), b(.red)) }
    }
    #expect([program.setup, program.columns, program.pixels].map(\.binaries) == [[.divide], [.multiply], [.subtract]])
  }

  @Test(arguments: [(4, 0), (1000, 1)]) func onlyShortLoopsAreUnrolled(turns: Int, loops: Int) {
    let program = optimised { b in
      let (sum, weights) = (b.variable(.float), b.variable(.float, count: 4, initial: [1, 2, 3, 4]))
      b.loop(b.int(turns)) { turn, _ in
        b.store(b(.add, b.load(sum), b(.multiply, b(.red), b.load(weights, at: turn))), in: sum)
      }
      return [b.load(sum)]
    }
    #expect(program.pixels.loopConditions.map { program.isVarying[$0.index] } == Array(repeating: false, count: loops))
    #expect(program.mutableArrays.isEmpty)
  }

  @Test func aCounterStaysScalarInALoopThatLanesLeaveEarly() {
    let program = optimised { b in
      b.loop(b.column)
      return []
    }
    #expect(program.pixels.loopConditions.map { program.isVarying[$0.index] } == [true])
    let sums = program.pixels.flattened.compactMap {
      if case .define(let sum, .binary(.intAdd, _, _)) = $0 { program.isVarying[sum.index] } else { nil }
    }
    #expect(sums == [false])
  }

  @Test(arguments: [(2, false), (20, true)]) func onlyLongBranchesAreSkipped(length: Int, isSkipped: Bool) {
    let program = optimised { b in
      let result = b.variable(.float)
      b.block { label in
        b.branch(b(.less, b(.alpha), b.float(0.5))) { b.exit(label) }
        b.store((0..<length).reduce(b(.red)) { value, _ in b(.multiply, value, value) }, in: result)
      }
      return [b.load(result)]
    }
    let skipped = program.pixels.flatMap { if case .when(_, let body) = $0 { body.binaries } else { [] } }
    #expect(skipped.count == (isSkipped ? length : 0))
  }
}
