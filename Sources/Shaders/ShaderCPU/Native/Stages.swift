import FlipbookShaderIR

/// Sorts a program's steps for a pixel by how often they must run.
struct Stages {
  typealias Step = LaneProgram.Step

  /// The same for a whole row.
  private(set) var rows: [Step] = []
  /// Depends on the column, and on the row only through `stairs`. So it serves many rows, as a noise's lattice does.
  private(set) var runs: [Step] = []
  private(set) var pixels: [Step] = []
  /// The values of a row that `runs` reads. They come from rounding or comparing, so they seldom change.
  private(set) var stairs: [Register] = []

  /// Those that are left out change only with the call or the column.
  private enum Change: Comparable {
    case stair, run, row, pixel
  }

  init(_ program: LaneProgram) {
    var writeCounts: [Register: Int] = [:]
    for register in program.pixels.flatMap(\.writes) { writeCounts[register, default: 0] += 1 }
    var changes: [Register: Change] = [:]
    for step in program.pixels {
      let reads = step.reads
      let writes = step.writes
      let isVarying = (reads + writes).contains { program.isVarying[$0.index] || changes[$0] == .run }
      var change = reads.compactMap { changes[$0] }.max() ?? .stair
      for part in step.flattened { change = max(change, Self.ownChange(of: part, in: program)) }
      if writes.contains(where: { writeCounts[$0] != 1 }) { change = .pixel }
      if isVarying { change = change <= .run ? .run : .pixel } else if change == .row, step.rounds { change = .stair }
      switch change {
      case .stair, .row: rows.append(step)
      case .run: runs.append(step)
      case .pixel: pixels.append(step)
      }
      for register in writes { changes[register] = change }
    }
    stairs = Set(runs.flatMap(\.reads).filter { changes[$0] == .stair }).sorted { $0.index < $1.index }
  }

  private static func ownChange(of step: Step, in program: LaneProgram) -> Change {
    switch step {
    case .define(_, .input): .row
    case .define(_, .load(let array, _)) where program.mutableArrays.contains(array): .pixel
    case .define, .copy, .sample, .when: .stair
    case .store, .loop, .spendFuel: .pixel
    }
  }
}

extension LaneProgram.Step {
  fileprivate var rounds: Bool {
    switch self {
    case .define(_, .unary(let unary, _)):
      [.floor, .ceil, .truncate, .roundToEven, .floatToInt, .floatToUnsigned].contains(unary)
    case .define(_, .binary(let binary, _, _)): binary.resultType == .bool
    default: false
    }
  }
}
