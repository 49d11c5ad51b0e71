extension ShaderProgram {
  /// Computes every value for the pixel, its right neighbour and the one below, and turns derivatives into differences.
  ///
  /// The neighbours follow the pixel's own branches and share its input colour. So no pixel needs another's lane, and
  /// derivatives are defined in divergent code too. The optimiser drops the copies that no derivative reads.
  package var withoutDerivatives: ShaderProgram {
    var hasDerivatives = false
    body.walk {
      if case .define(_, .unary(let unary, _)) = $0, unary == .derivativeX || unary == .derivativeY {
        hasDerivatives = true
      }
    }
    guard hasDerivatives else { return self }
    return ShaderProgram(
      name: name, kind: kind, variables: variables.flatMap { [$0, $0, $0] }, body: tripled(body),
      outputs: outputs.map(Place.pixel.register))
  }
}

private enum Place: Int, CaseIterable {
  case pixel, right, below

  /// Each register becomes four: one for each place, and a spare.
  func register(_ original: Register) -> Register { Register(4 * original.index + rawValue) }

  func variable(_ original: Int) -> Int { 3 * original + rawValue }

  func define(_ original: Register, as operation: Operation) -> [Statement] {
    let result = register(original)
    switch operation {
    case .input(let input) where self != .pixel && (input == .x || input == .y):
      let spare = Register(4 * original.index + 3)
      let steps: (Input, Input) = self == .right ? (.xPerColumn, .yPerColumn) : (.xPerRow, .yPerRow)
      return [
        .define(spare, .input(input == .x ? steps.0 : steps.1)),
        .define(result, .binary(.add, Place.pixel.register(original), spare)),
      ]
    case .unary(let unary, let value) where unary == .derivativeX || unary == .derivativeY:
      let neighbour: Place = unary == .derivativeX ? .right : .below
      return [.define(result, .binary(.subtract, neighbour.register(value), Place.pixel.register(value)))]
    case .load(let original, let index):
      return [.define(result, .load(variable: variable(original), index: index.map(register)))]
    default:
      return [.define(result, operation.renamed(register))]
    }
  }
}

private func tripled(_ statements: [Statement]) -> [Statement] {
  statements.flatMap { statement -> [Statement] in
    switch statement {
    case .define(let register, let operation):
      Place.allCases.flatMap { $0.define(register, as: operation) }
    case .store(let variable, let index, let value):
      Place.allCases.map { .store(variable: $0.variable(variable), index: index.map($0.register), $0.register(value)) }
    case .sample(let results, let texture, let sampler, let x, let y):
      Place.allCases.map { .sample(results.map($0.register), texture, sampler, x: $0.register(x), y: $0.register(y)) }
    case .branch(let condition, let then, let otherwise):
      [.branch(Place.pixel.register(condition), then: tripled(then), else: tripled(otherwise))]
    case .block(let label, let body): [.block(label: label, tripled(body))]
    case .loop(let label, let body, let span): [.loop(label: label, tripled(body), span)]
    case .exit: [statement]
    }
  }
}
