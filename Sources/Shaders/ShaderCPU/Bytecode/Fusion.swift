import FlipbookShaderIR

/// Finds operations that can share an instruction, which saves storing and loading the values between them.
struct Fusion {
  struct Result {
    var drafts: [Register: InstructionDraft] = [:]
    /// The registers that those drafts make needless.
    var absorbed: Set<Register> = []
  }

  private struct Match {
    var operands: [Register?] = [nil, nil, nil, nil]
    var absorbed: [Register] = []
  }

  private let isVarying: [Bool]
  private var definitions: [Register: Operation] = [:]
  private var writes: [Int]
  private var reads: [Int]

  init(_ program: LaneProgram) {
    isVarying = program.isVarying
    writes = isVarying.map { _ in 0 }
    reads = isVarying.map { _ in 0 }
    let steps = program.setup + program.columns + program.pixels
    for case .define(let register, let operation) in steps.flatMap(\.flattened) { definitions[register] = operation }
    for register in steps.flatMap(\.writes) { writes[register.index] += 1 }
    for register in program.outputs + steps.flatMap(\.reads) { reads[original(register).index] += 1 }
    // A cast that needs no instruction does not read its operand either.
    for register in definitions.keys where original(register) != register { reads[original(register).index] -= 1 }
  }

  /// Looks through casts of the bits, unless their source changes from turn to turn.
  func original(_ register: Register) -> Register {
    guard case .unary(let unary, let source) = definitions[register], unary == .floatToBits || unary == .bitsToFloat,
      writes[source.index] == 1
    else { return register }
    return original(source)
  }

  /// Only within runs of definitions: no jump and no change to an operand can come between their parts.
  func fuse(_ steps: [LaneProgram.Step]) -> Result {
    var result = Result()
    let registers = steps.map { step -> Register? in
      if case .define(let register, _) = step, writes[register.index] == 1 { register } else { nil }
    }
    for run in registers.split(separator: nil).map({ $0.compactMap(\.self) }) {
      let candidates = Set(run.filter { reads[$0.index] == 1 })
      for root in run.reversed() where !result.absorbed.contains(root) {
        for (opcode, pattern) in FusionPattern.all {
          let isInner = { candidates.contains($0) && isVarying[$0.index] == isVarying[root.index] }
          guard let match = match(pattern, at: root, into: Match(), isInner: isInner).first else { continue }
          result.drafts[root] = InstructionDraft(
            opcode: opcode, targets: [root], operands: match.operands.compactMap(\.self))
          result.absorbed.formUnion(match.absorbed)
          break
        }
      }
    }
    return result
  }

  /// Every way in which the register's own operation fits the pattern.
  private func match(_ pattern: FusionPattern, at register: Register, into match: Match, isInner: (Register) -> Bool)
    -> [Match]
  {
    func all(_ pairs: (FusionPattern, Register)...) -> [Match] {
      pairs.reduce([match]) { matches, pair in
        matches.flatMap { self.match(pair.0, operand: original(pair.1), into: $0, isInner: isInner) }
      }
    }
    switch (pattern, definitions[register]) {
    case (.unary(let wanted, let first), .unary(let found, let a)) where wanted == found:
      return all((first, a))
    case (.binary(let wanted, let first, let second), .binary(let found, let a, let b)) where wanted == found:
      return all((first, a), (second, b)) + (found.isCommutative ? all((first, b), (second, a)) : [])
    case (.select(let first, let second, let third), .select(let a, let b, let c)):
      return all((first, a), (second, b), (third, c))
    default:
      return []
    }
  }

  private func match(_ pattern: FusionPattern, operand: Register, into match: Match, isInner: (Register) -> Bool)
    -> [Match]
  {
    var match = match
    switch pattern {
    case .operand(let index):
      guard match.operands[index] ?? operand == operand else { return [] }
      match.operands[index] = operand
      return [match]
    case .number(let value):
      return writes[operand.index] == 1 && definitions[operand] == .constant(.float, bits: value.bitPattern)
        ? [match] : []
    default:
      guard isInner(operand) else { return [] }
      match.absorbed.append(operand)
      return self.match(pattern, at: operand, into: match, isInner: isInner)
    }
  }
}
