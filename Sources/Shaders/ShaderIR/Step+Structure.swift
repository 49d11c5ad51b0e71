extension LaneProgram.Step {
  /// It, and all that are nested in it.
  package var flattened: [LaneProgram.Step] {
    switch self {
    case .when(_, let body), .loop(let body, _): [self] + body.flatMap(\.flattened)
    default: [self]
    }
  }

  /// Once for each use, nested ones too.
  package var reads: [Register] {
    switch self {
    case .define(_, let operation): operation.operands
    case .copy(_, let source): [source]
    case .sample(_, _, _, let x, let y): [x, y]
    case .store(_, let index, let value, let mask): [index, value, mask].compactMap(\.self)
    case .when(let condition, let body), .loop(let body, let condition): [condition] + body.flatMap(\.reads)
    case .spendFuel(let mask, _): mask.map { [$0] } ?? []
    }
  }

  /// Once for each step that sets it, nested ones too.
  package var writes: [Register] {
    switch self {
    case .define(let register, _), .copy(let register, _): [register]
    case .sample(let channels, _, _, _, _): channels.compactMap(\.self)
    case .when(_, let body), .loop(let body, _): body.flatMap(\.writes)
    case .store, .spendFuel: []
    }
  }
}
