extension Operation {
  package var operands: [Register] {
    switch self {
    case .constant, .input, .uniform, .textureSize: []
    case .bufferWord(_, _, let index): [index]
    case .load(_, let index): index.map { [$0] } ?? []
    case .unary(_, let a): [a]
    case .binary(_, let a, let b): [a, b]
    case .select(let condition, let then, let otherwise): [condition, then, otherwise]
    }
  }

  package func renamed(_ name: (Register) -> Register) -> Operation {
    switch self {
    case .constant, .input, .uniform, .textureSize: self
    case .bufferWord(let type, let buffer, let index): .bufferWord(type, buffer: buffer, index: name(index))
    case .load(let variable, let index): .load(variable: variable, index: index.map(name))
    case .unary(let unary, let a): .unary(unary, name(a))
    case .binary(let binary, let a, let b): .binary(binary, name(a), name(b))
    case .select(let condition, let a, let b): .select(name(condition), then: name(a), else: name(b))
    }
  }
}

extension Unary {
  package var resultType: ScalarType {
    switch self {
    case .not: .bool
    case .bitNot, .countLeadingZeros, .countOnes, .floatToInt, .floatToUnsigned, .floatToBits: .int
    default: .float
    }
  }
}

extension Binary {
  package var resultType: ScalarType {
    switch self {
    case .add, .subtract, .multiply, .divide, .min, .max, .pow, .atan2, .remainder: .float
    case .less, .lessOrEqual, .equal, .notEqual, .intLess, .unsignedLess, .intEqual, .and, .or, .xor: .bool
    default: .int
    }
  }

  /// `min` and `max` are not: they tell 0 from -0 by their order.
  package var isCommutative: Bool {
    switch self {
    case .add, .multiply, .equal, .notEqual, .intAdd, .intMultiply, .intEqual: true
    case .bitAnd, .bitOr, .bitXor, .and, .or, .xor: true
    default: false
    }
  }
}

extension [Statement] {
  /// Visits nested statements too.
  package func walk(_ visit: (Statement) -> Void) {
    for statement in self {
      visit(statement)
      switch statement {
      case .branch(_, let then, let otherwise):
        then.walk(visit)
        otherwise.walk(visit)
      case .block(_, let body), .loop(_, let body, _): body.walk(visit)
      case .define, .store, .sample, .exit: break
      }
    }
  }

  var storedVariables: Set<Int> {
    var variables: Set<Int> = []
    walk { if case .store(let variable, _, _) = $0 { variables.insert(variable) } }
    return variables
  }
}
