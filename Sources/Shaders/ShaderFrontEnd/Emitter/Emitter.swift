import FlipbookCore
import FlipbookShaderIR

extension Register {
  /// The integer 0, which every program defines first.
  static let zero: Register = Register(0)
}

/// Writes IR, folding constants so that array sizes, `case` labels and defaults can be read off.
final class Emitter {
  /// Constants and inputs, which go first so that every block sees them.
  private(set) var head: [Statement] = []
  /// What gives the globals their values.
  var prologue: [Statement] = []
  /// The block being written.
  var statements: [Statement] = []
  var variables: [ShaderVariable] = []
  /// The variables that hold constant arrays, by their contents.
  var tables: [[Register]: Int] = [:]
  /// The arrays that are stored to, and how many scalars they hold together.
  var writtenArrays: Set<Int> = []
  var writtenScalars: Int = 0
  var isInLoop: Bool = false
  /// Nodes written or folded away.
  var work: Int = 0
  private var constants: [UInt32?] = []
  private var shared: [Operation: Register] = [:]
  private var labels: Int = 0

  init() { _ = integer(0) }

  func bits(of register: Register) -> UInt32? { constants[register.index] }

  func newRegister() -> Register {
    constants.append(nil)
    return Register(constants.count - 1)
  }

  func newLabel() -> Int {
    labels += 1
    return labels - 1
  }

  func emit(_ statement: Statement) {
    work += 1
    statements.append(statement)
  }

  func define(_ operation: Operation) -> Register {
    let register = newRegister()
    if operation.isSpeltOut { work += 63 }
    emit(.define(register, operation))
    return register
  }

  /// For an operation that reads no register or variable.
  func fixed(_ operation: Operation) -> Register {
    work += 1
    if let known = shared[operation] { return known }
    let register = newRegister()
    if case .constant(_, let bits) = operation { constants[register.index] = bits }
    head.append(.define(register, operation))
    shared[operation] = register
    return register
  }

  func constant(_ type: ScalarType, _ bits: UInt32) -> Register { fixed(.constant(type, bits: bits)) }
  func real(_ value: Float) -> Register { constant(.float, value.bitPattern) }
  func integer(_ value: Int) -> Register { constant(.int, UInt32(truncatingIfNeeded: value)) }
  func boolean(_ value: Bool) -> Register { constant(.bool, value ? 1 : 0) }

  func apply(_ operation: Unary, _ a: Register) -> Register {
    guard let bits = bits(of: a) else { return define(.unary(operation, a)) }
    return constant(operation.resultType, operation.apply(to: bits))
  }

  func apply(_ operation: Binary, _ a: Register, _ b: Register) -> Register {
    if let a = bits(of: a), let b = bits(of: b) { return constant(operation.resultType, operation.apply(to: a, b)) }
    if operation == .intAdd, a == .zero || b == .zero { return a == .zero ? b : a }
    return define(.binary(operation, a, b))
  }

  func select(_ condition: Register, _ yes: Register, _ no: Register) -> Register {
    if let bits = bits(of: condition) { return bits != 0 ? yes : no }
    return yes == no ? yes : define(.select(condition, then: yes, else: no))
  }

  func sample(_ texture: Texture, _ sampler: Sampler, x: Register, y: Register) -> [Register] {
    let channels = (0..<4).map { _ in newRegister() }
    emit(.sample(channels, texture, sampler, x: x, y: y))
    return channels
  }

  /// Collects what `body` writes after `start`, in place of adding it to the current block.
  func capture<Value>(after start: [Statement] = [], _ body: () throws -> Value) rethrows -> (
    statements: [Statement], value: Value
  ) {
    let outer = statements
    statements = start
    defer { statements = outer }
    let value = try body()
    return (statements, value)
  }

  func branch(_ condition: Register, then yes: [Statement], else no: [Statement] = []) {
    guard let bits = bits(of: condition) else { return emit(.branch(condition, then: yes, else: no)) }
    statements += bits != 0 ? yes : no
  }
}

extension Operation {
  /// Whether the optimiser replaces it with some dozens of plain ones.
  fileprivate var isSpeltOut: Bool {
    switch self {
    case .unary(let kind, _):
      [.sin, .cos, .tan, .asin, .acos, .atan, .sinh, .cosh, .tanh, .exp, .exp2, .log, .log2].contains(kind)
    case .binary(let kind, _, _): kind == .pow || kind == .atan2 || kind == .remainder
    default: false
    }
  }
}
