/// A register with arithmetic on it, for writing functions out of primitive operations.
///
/// A choice's condition is best made before its sides: then a side that no lane takes is skipped.
struct ScalarTerm {
  let graph: Graph
  let register: Register

  init(_ graph: Graph, _ register: Register) {
    self.graph = graph
    self.register = register
  }

  /// `nil` for a primitive operation.
  func expanding(_ operation: Unary) -> ScalarTerm? {
    switch operation {
    case .sin: Angle(self).sine
    case .cos: Angle(self).cosine
    case .tan: Angle(self).sine / Angle(self).cosine
    case .asin: arctangent(over: otherLeg)
    case .acos: otherLeg.arctangent(over: self)
    case .atan: arctangent(over: number(1))
    case .sinh: hyperbolicSine
    case .cosh: hyperbolicCosine
    case .tanh: hyperbolicTangent
    case .exp: exponential
    case .exp2: powerOfTwo
    case .log: logarithm
    case .log2: binaryLogarithm
    default: nil
    }
  }

  func expanding(_ operation: Binary, _ other: ScalarTerm) -> ScalarTerm? {
    switch operation {
    case .pow: raised(to: other)
    case .atan2: arctangent(over: other)
    case .remainder: remainder(dividingBy: other)
    default: nil
    }
  }

  func number(_ value: Float) -> ScalarTerm { ScalarTerm(graph, graph.constant(.float, value.bitPattern)) }
  func integer(_ bits: UInt32) -> ScalarTerm { ScalarTerm(graph, graph.constant(.int, bits)) }

  func callAsFunction(_ operation: Unary) -> ScalarTerm { ScalarTerm(graph, graph.unary(operation, register)) }

  func callAsFunction(_ operation: Binary, _ other: ScalarTerm) -> ScalarTerm {
    ScalarTerm(graph, graph.binary(operation, register, other.register))
  }

  func callAsFunction(_ operation: Binary, _ bits: UInt32) -> ScalarTerm { self(operation, integer(bits)) }

  func choose(_ then: ScalarTerm, else other: ScalarTerm) -> ScalarTerm {
    ScalarTerm(graph, graph.select(register, then.register, else: other.register))
  }

  var bits: ScalarTerm { self(.floatToBits) }
  var asFloat: ScalarTerm { self(.bitsToFloat) }
  var magnitude: ScalarTerm { self(.abs) }
  var signBit: ScalarTerm { bits(.bitAnd, 0x8000_0000) }
  /// True for -0 too.
  var hasSignBit: ScalarTerm { bits(.intLess, 0) }

  func flipped(by signBit: ScalarTerm) -> ScalarTerm { bits(.bitXor, signBit).asFloat }

  /// Keeps a NaN.
  func clamped(to range: ClosedRange<Float>) -> ScalarTerm {
    let low = number(range.lowerBound)
    let high = number(range.upperBound)
    let raised = (self < low).choose(low, else: self)
    return (high < raised).choose(high, else: raised)
  }

  /// The nearest whole number, for magnitudes below 2²², and an integer with the same low 22 bits.
  var rounded: (number: ScalarTerm, lowBits: ScalarTerm) {
    let shifted = self + 0x1.8p23
    return (shifted - 0x1.8p23, shifted.bits)
  }

  /// The sum of coefficient(n) × selfⁿ for n below `terms`.
  func series(terms: Int, _ coefficient: (Int) -> Double) -> ScalarTerm {
    (0..<terms - 1).reversed().reduce(number(Float(coefficient(terms - 1)))) { $0 * self + Float(coefficient($1)) }
  }

  static func + (a: ScalarTerm, b: ScalarTerm) -> ScalarTerm { a(.add, b) }
  static func - (a: ScalarTerm, b: ScalarTerm) -> ScalarTerm { a(.subtract, b) }
  static func * (a: ScalarTerm, b: ScalarTerm) -> ScalarTerm { a(.multiply, b) }
  static func / (a: ScalarTerm, b: ScalarTerm) -> ScalarTerm { a(.divide, b) }
  static func < (a: ScalarTerm, b: ScalarTerm) -> ScalarTerm { a(.less, b) }
  static func + (a: ScalarTerm, b: Float) -> ScalarTerm { a + a.number(b) }
  static func - (a: ScalarTerm, b: Float) -> ScalarTerm { a - a.number(b) }
  static func * (a: ScalarTerm, b: Float) -> ScalarTerm { a * a.number(b) }
  static func < (a: ScalarTerm, b: Float) -> ScalarTerm { a < a.number(b) }
  static func - (a: Float, b: ScalarTerm) -> ScalarTerm { b.number(a) - b }
  static func / (a: Float, b: ScalarTerm) -> ScalarTerm { b.number(a) / b }
}

func factorial(_ n: Int) -> Double { (0..<n).reduce(1) { $0 * Double($1 + 1) } }

/// 1, -1, 1 and so on.
func alternating(_ n: Int) -> Double { n.isMultiple(of: 2) ? 1 : -1 }

/// Parts of a constant that add up to it. All but the last have 12 bits, so their products with small integers are exact.
func split(_ constant: Double, parts: Int) -> [Float] {
  guard parts > 1 else { return [Float(constant)] }
  let head = Float(bitPattern: Float(constant).bitPattern & 0xFFFF_F000)
  return [head] + split(constant - Double(head), parts: parts - 1)
}
