import FlipbookShaderIR

extension FunctionPrinter {
  func expression(_ operation: Operation, of type: ScalarType) -> String {
    switch operation {
    case .constant(_, let bits): return type.cast("\(bits)u", from: .int)
    case .input(let input): return host.input(input)
    case .uniform: preconditionFailure("a uniform is part of the set-up")
    case .bufferWord(_, let buffer, let index):
      let place = layout.place(ofBuffer: buffer)
      let start = host.word(at: "\(place)")
      let last = host.word(at: "\(place + 1)")
      return type.cast(host.word(at: "(int(\(start)) + clamp(\(signed(index)), 0, int(\(last))))"), from: .int)
    case .textureSize(let texture, let isHeight): return "uint((\(host.size(of: texture))).\(isHeight ? "y" : "x"))"
    case .load(let array, let index):
      let element = place(index, in: array)
      if program.mutableArrays.contains(array) { return "ir_array\(array)[\(element)]" }
      return type.cast(host.word(at: "(\(layout.place(ofArray: array)) + \(element))"), from: .int)
    case .unary(let unary, let a): return expression(unary, a)
    case .binary(let binary, let a, let b): return expression(binary, a, b)
    case .select(let condition, let a, let b):
      return "mix(\(value(b, as: type)), \(value(a, as: type)), \(value(condition, as: .bool)))"
    }
  }

  func place(_ index: Register?, in array: Int) -> String {
    index.map { "clamp(\(signed($0)), 0, \(program.arrays[array].count - 1))" } ?? "0"
  }

  private func signed(_ register: Register) -> String { "int(\(value(register, as: .int)))" }

  private func expression(_ unary: Unary, _ operand: Register) -> String {
    var a: String { value(operand, as: .float) }
    var i: String { value(operand, as: .int) }
    return switch unary {
    case .negate: "-\(a)"
    case .abs: "abs(\(a))"
    case .floor: "floor(\(a))"
    case .ceil: "ceil(\(a))"
    case .truncate: "trunc(\(a))"
    case .roundToEven: "roundEven(\(a))"
    case .sqrt: "ir_sqrt(\(a), ir_limit)"
    case .not: "!\(value(operand, as: .bool))"
    case .bitNot: "~\(i)"
    case .countLeadingZeros: "uint(31 - findMSB(\(i)))"
    case .countOnes: "uint(bitCount(\(i)))"
    case .floatToInt: "ir_toInt(\(a))"
    case .floatToUnsigned: "ir_toUnsigned(\(a))"
    case .intToFloat: "float(\(signed(operand)))"
    case .unsignedToFloat: "float(\(i))"
    case .floatToBits: i
    case .bitsToFloat: a
    case .sin, .cos, .tan, .asin, .acos, .atan, .sinh, .cosh, .tanh, .exp, .exp2, .log, .log2, .derivativeX,
      .derivativeY:
      preconditionFailure("`\(unary)` is not primitive")
    }
  }

  private func expression(_ binary: Binary, _ left: Register, _ right: Register) -> String {
    func infix(_ symbol: String, _ type: ScalarType) -> String {
      "\(value(left, as: type)) \(symbol) \(value(right, as: type))"
    }
    var a: String { value(left, as: .float) }
    var b: String { value(right, as: .float) }
    var count: String { "(\(value(right, as: .int)) & 31u)" }
    return switch binary {
    case .add: infix("+", .float)
    case .subtract: infix("-", .float)
    case .multiply: infix("*", .float)
    case .divide: "ir_divide(\(a), \(b), ir_limit)"
    case .min: "mix(\(b), \(a), \(a) < \(b) || isnan(\(b)))"
    case .max: "mix(\(b), \(a), \(a) > \(b) || isnan(\(b)))"
    case .less: infix("<", .float)
    case .lessOrEqual: infix("<=", .float)
    case .equal: infix("==", .float)
    case .notEqual: infix("!=", .float)
    case .intAdd: infix("+", .int)
    case .intSubtract: infix("-", .int)
    case .intMultiply: infix("*", .int)
    case .intDivide: "ir_intDivide(\(infix(",", .int)))"
    case .intRemainder: "ir_intRemainder(\(infix(",", .int)))"
    case .unsignedDivide: "ir_unsignedDivide(\(infix(",", .int)))"
    case .unsignedRemainder: "ir_unsignedRemainder(\(infix(",", .int)))"
    case .bitAnd: infix("&", .int)
    case .bitOr: infix("|", .int)
    case .bitXor: infix("^", .int)
    case .shiftLeft: "\(value(left, as: .int)) << \(count)"
    case .shiftRight: "uint(\(signed(left)) >> \(count))"
    case .unsignedShiftRight: "\(value(left, as: .int)) >> \(count)"
    case .intLess: "\(signed(left)) < \(signed(right))"
    case .unsignedLess: infix("<", .int)
    case .intEqual: infix("==", .int)
    case .and: infix("&&", .bool)
    case .or: infix("||", .bool)
    case .xor: infix("^^", .bool)
    case .pow, .atan2, .remainder: preconditionFailure("`\(binary)` is not primitive")
    }
  }
}

extension ScalarType {
  var spelling: String {
    switch self {
    case .float: "float"
    case .int: "uint"
    case .bool: "bool"
    }
  }

  /// The same bits, as this type.
  func cast(_ expression: String, from source: ScalarType) -> String {
    switch (source, self) {
    case (.float, .float), (.int, .int), (.bool, .bool): expression
    case (.int, .float): "uintBitsToFloat(\(expression))"
    case (.float, .int): "floatBitsToUint(\(expression))"
    case (.int, .bool), (.bool, .int): "\(spelling)(\(expression))"
    case (.float, .bool), (.bool, .float): cast(Self.int.cast(expression, from: source), from: .int)
    }
  }
}
