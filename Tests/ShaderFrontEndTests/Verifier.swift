import FlipbookShaderIR

/// Checks the promises of the IR: registers are defined once, before use, in sight and with the right type, and each
/// exit leaves something around it.
struct Verifier {
  private(set) var errors: [String] = []
  private let program: ShaderProgram
  private var visible: [Register: ScalarType] = [:]
  private var defined: Set<Register> = []

  init(_ program: ShaderProgram) {
    self.program = program
    _ = visit(program.body, labels: [])
    for output in program.outputs { use(output, as: .float) }
    if program.outputs.count != (program.kind == .distortion ? 2 : 4) { errors.append("wrong number of outputs") }
  }

  private mutating func use(_ register: Register?, as type: ScalarType?) {
    guard let register, visible[register] == nil || visible[register] != type else { return }
    errors.append("\(register) is out of sight or mistyped")
  }

  private mutating func define(_ register: Register, as type: ScalarType?) {
    if !defined.insert(register).inserted { errors.append("\(register) is defined twice") }
    visible[register] = type
  }

  private mutating func enter(_ statements: [Statement], labels: Set<Int>) {
    for register in visit(statements, labels: labels) { visible[register] = nil }
  }

  /// Returns the registers that the statements define.
  private mutating func visit(_ statements: [Statement], labels: Set<Int>) -> [Register] {
    var own: [Register] = []
    for statement in statements {
      switch statement {
      case .define(let register, let operation):
        define(register, as: type(of: operation))
        own.append(register)
      case .store(let variable, let index, let value): use(value, as: access(variable, index))
      case .sample(let results, _, _, let x, let y):
        for coordinate in [x, y] { use(coordinate, as: .float) }
        for result in results { define(result, as: .float) }
        own += results
      case .branch(let condition, let yes, let no):
        use(condition, as: .bool)
        for arm in [yes, no] { enter(arm, labels: labels) }
      case .block(let label, let body), .loop(let label, let body, _): enter(body, labels: labels.union([label]))
      case .exit(let label): if !labels.contains(label) { errors.append("nothing has the label \(label)") }
      }
    }
    return own
  }

  private mutating func access(_ variable: Int, _ index: Register?) -> ScalarType {
    use(index, as: .int)
    if (index == nil) != (program.variables[variable].count == 1) { errors.append("\(variable) is wrongly indexed") }
    return program.variables[variable].type
  }

  private mutating func type(of operation: Operation) -> ScalarType? {
    switch operation {
    case .constant(let type, _), .uniform(let type, _): return type
    case .input: return .float
    case .textureSize: return .int
    case .bufferWord(let type, _, let index):
      use(index, as: .int)
      return type
    case .load(let variable, let index): return access(variable, index)
    case .select(let condition, let yes, let no):
      use(condition, as: .bool)
      use(no, as: visible[yes])
      return visible[yes]
    case .unary(let unary, let operand):
      use(operand, as: Self.types(of: unary).operand)
      return Self.types(of: unary).result
    case .binary(let binary, let left, let right):
      for operand in [left, right] { use(operand, as: Self.types(of: binary).operand) }
      return Self.types(of: binary).result
    }
  }

  private static func types(of unary: Unary) -> (operand: ScalarType, result: ScalarType) {
    switch unary {
    case .not: (.bool, .bool)
    case .bitNot, .countLeadingZeros, .countOnes: (.int, .int)
    case .floatToInt, .floatToUnsigned, .floatToBits: (.float, .int)
    case .intToFloat, .unsignedToFloat, .bitsToFloat: (.int, .float)
    default: (.float, .float)
    }
  }

  private static func types(of binary: Binary) -> (operand: ScalarType, result: ScalarType) {
    switch binary {
    case .add, .subtract, .multiply, .divide, .min, .max, .pow, .atan2, .remainder: (.float, .float)
    case .less, .lessOrEqual, .equal, .notEqual: (.float, .bool)
    case .intLess, .unsignedLess, .intEqual: (.int, .bool)
    case .and, .or, .xor: (.bool, .bool)
    default: (.int, .int)
    }
  }
}
