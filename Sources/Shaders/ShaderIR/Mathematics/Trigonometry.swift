/// An angle's magnitude as a number of quarter turns and a rest within ±π/4.
struct Angle {
  private let original: ScalarTerm
  /// Only its low two bits count.
  private let quarters: ScalarTerm
  private let rest: ScalarTerm

  init(_ radians: ScalarTerm) {
    let size = radians.magnitude
    let isSmall = size < 6000
    let (count, lowBits) = (size * Float(2 / Double.pi)).rounded
    let near = split(.pi / 2, parts: 3).reduce(size) { $0 - count * $1 }
    let far = Self.reduceLarge(size)
    original = radians
    quarters = isSmall.choose(lowBits, else: far.quarters)
    rest = isSmall.choose(near, else: far.rest)
  }

  var sine: ScalarTerm { sine(quarters: quarters).flipped(by: original.signBit) }
  var cosine: ScalarTerm { sine(quarters: quarters(.intAdd, 1)) }

  private func sine(quarters: ScalarTerm) -> ScalarTerm {
    let square = rest * rest
    let odd = rest * square * square.series(terms: 4) { -alternating($0) / factorial(2 * $0 + 3) } + rest
    let even = square.series(terms: 5) { alternating($0) / factorial(2 * $0) }
    let value = quarters(.bitAnd, 1)(.intEqual, 0).choose(odd, else: even)
    return value.flipped(by: quarters(.shiftLeft, 30)(.bitAnd, 0x8000_0000))
  }

  /// The angle is its 24-bit significand times a power of two. A table gives that power in 2⁻³² turns, and whole turns
  /// fall away as the product wraps, so the rest is good to 5 × 10⁻⁹ at any size.
  private static func reduceLarge(_ size: ScalarTerm) -> (quarters: ScalarTerm, rest: ScalarTerm) {
    let graph = size.graph
    let exponent = size.bits(.unsignedShiftRight, 23).register
    let significand = size.bits(.bitAnd, 0x7F_FFFF)(.bitOr, 0x80_0000)
    let whole = significand(.intMultiply, ScalarTerm(graph, graph.lookUp(exponent, in: wholeUnits)))
    let fraction = significand(.intToFloat) * ScalarTerm(graph, graph.lookUp(exponent, in: fractionalUnits))
    let turn = whole(.intAdd, fraction(.floatToInt))
    let quarters = turn(.intAdd, 1 << 29)(.unsignedShiftRight, 30)
    let rest = turn(.intSubtract, quarters(.shiftLeft, 30))(.intToFloat) * Float(2 * Double.pi * 0x1p-32)
    // Adds NaN for an infinite angle or a NaN, and 0 otherwise.
    return (quarters, rest + size * 0)
  }

  private static let wholeUnits: ShaderVariable = ShaderVariable(
    .int, count: 256, initial: (0..<256).map { digits(after: $0 - 150) })
  private static let fractionalUnits: ShaderVariable = ShaderVariable(
    .float, count: 256, initial: (0..<256).map { (Float(digits(after: $0 - 118)) * 0x1p-32).bitPattern })

  /// The 32 binary digits of 1 / 2π that follow this many places after the point.
  private static func digits(after places: Int) -> UInt32 {
    let words: [UInt64] = [0, 0x28BE_60DB, 0x9391_054A, 0x7F09_D5F4, 0x7D4D_3770, 0x36D8_A566, 0x4F10_E410]
    guard places > -32 else { return 0 }
    let (word, shift) = (places + 32).quotientAndRemainder(dividingBy: 32)
    return UInt32(truncatingIfNeeded: (words[word] << 32 | words[word + 1]) >> (32 - shift))
  }
}

extension ScalarTerm {
  /// Of a right triangle with this leg and a hypotenuse of 1.
  var otherLeg: ScalarTerm { ((1 - self) * (self + 1))(.sqrt) }

  /// As C's `atan2`: folds the point into the first eighth of the circle, and that about its middle.
  func arctangent(over x: ScalarTerm) -> ScalarTerm {
    let rise = magnitude
    let run = x.magnitude
    let isSteep = run < rise
    let quotient = isSteep.choose(run, else: rise) / isSteep.choose(rise, else: run)
    // Two zeros lie on the axis, and two infinities on the diagonal.
    let slope = rise(.equal, run).choose(rise(.equal, number(0)).choose(number(0), else: number(1)), else: quotient)
    let isLow = slope < Float(2.0.squareRoot() - 1)
    let small = isLow.choose(slope, else: (slope - 1) / (slope + 1))
    let square = small * small
    let arc = small * square * square.series(terms: 8) { -alternating($0) / Double(2 * $0 + 3) } + small
    let eighth = isLow.choose(arc, else: arc + Float(Double.pi / 4))
    let quarter = isSteep.choose(Float(Double.pi / 2) - eighth, else: eighth)
    return x.hasSignBit.choose(Float(Double.pi) - quarter, else: quarter).flipped(by: signBit)
  }
}
