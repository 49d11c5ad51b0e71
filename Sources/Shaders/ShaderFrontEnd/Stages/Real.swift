import FlipbookShaderIR

/// A float of the program being written, so that formulas can be spelled as formulas.
struct Real {
  let ir: Emitter
  let register: Register

  init(_ register: Register, in ir: Emitter) {
    self.register = register
    self.ir = ir
  }

  func apply(_ operation: Unary) -> Real { Real(ir.apply(operation, register), in: ir) }
  func apply(_ operation: Binary, _ other: Real) -> Real { Real(ir.apply(operation, register, other.register), in: ir) }
  func apply(_ operation: Binary, _ other: Float) -> Real { apply(operation, constant(other)) }
  func constant(_ value: Float) -> Real { Real(ir.real(value), in: ir) }

  func ifLess(than other: Real, _ then: Real, else otherwise: Real) -> Real {
    Real(ir.select(ir.apply(.less, register, other.register), then.register, otherwise.register), in: ir)
  }

  static func + (a: Real, b: Real) -> Real { a.apply(.add, b) }
  static func - (a: Real, b: Real) -> Real { a.apply(.subtract, b) }
  static func * (a: Real, b: Real) -> Real { a.apply(.multiply, b) }
  static func / (a: Real, b: Real) -> Real { a.apply(.divide, b) }
  static func + (a: Real, b: Float) -> Real { a.apply(.add, b) }
  static func - (a: Real, b: Float) -> Real { a.apply(.subtract, b) }
  static func * (a: Real, b: Float) -> Real { a.apply(.multiply, b) }
  static func / (a: Float, b: Real) -> Real { b.constant(a) / b }

  static func dot(_ a: [Real], _ b: [Real]) -> Real {
    Real(a[0].ir.dot(a.map(\.register), b.map(\.register)), in: a[0].ir)
  }
}
