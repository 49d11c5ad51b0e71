import FlipbookCore

extension ScalarTerm {
  var exponential: ScalarTerm {
    let power = clamped(to: -105...90)
    let (count, lowBits) = (power * Float(M_LOG2E)).rounded
    return split(M_LN2, parts: 2).reduce(power) { $0 - count * $1 }.smallExponential(doubled: lowBits)
  }

  var powerOfTwo: ScalarTerm {
    let power = clamped(to: -152...130)
    let (count, lowBits) = power.rounded
    return ((power - count) * Float(M_LN2)).smallExponential(doubled: lowBits)
  }

  var logarithm: ScalarTerm {
    logarithm { exponent, rest in split(M_LN2, parts: 2).reversed().reduce(rest) { exponent * $1 + $0 } }
  }

  var binaryLogarithm: ScalarTerm { logarithm { exponent, rest in rest * Float(M_LOG2E) + exponent } }

  /// As on GPUs, the error grows with the result's exponent: about one unit in the last place for each power of two.
  func raised(to power: ScalarTerm) -> ScalarTerm {
    if let known = graph.bits(of: power.register).map(Float.init(bitPattern:)), known == known.rounded(),
      (1...8).contains(known)
    {
      return multiplied(times: Int(known))
    }
    let isNegative = hasSignBit
    let isOne = power(.equal, number(0))(.or, magnitude(.equal, number(1)))
    let size = isOne.choose(number(0), else: power * magnitude.binaryLogarithm).powerOfTwo

    let half = power * 0.5
    let isWhole = power(.floor)(.equal, power)
    let signed = half(.floor)(.equal, half).choose(size, else: size(.negate))
    let hasNoRoot = (self < 0)(.and, magnitude < .infinity)
    return isNegative.choose(isWhole.choose(signed, else: hasNoRoot.choose(number(.nan), else: size)), else: size)
  }

  var hyperbolicSine: ScalarTerm {
    let isSmall = magnitude < 1
    let near = smallHyperbolicSine
    let (rising, falling) = halfExponentials
    return isSmall.choose(near, else: rising - falling).flipped(by: signBit)
  }

  var hyperbolicCosine: ScalarTerm { halfExponentials.rising + halfExponentials.falling }

  var hyperbolicTangent: ScalarTerm {
    let isSmall = magnitude < 1
    let sine = smallHyperbolicSine
    let near = sine / (sine * sine + 1)(.sqrt)
    let far: ScalarTerm = 1 - 2 / ((magnitude * 2).exponential + 1)
    return isSmall.choose(near, else: far).flipped(by: signBit)
  }

  /// For at most ln 2 / 2. It doubles in two steps, so that the result overflows and underflows as it should.
  private func smallExponential(doubled lowBits: ScalarTerm) -> ScalarTerm {
    // Each factor's exponent has a bias of 127.
    let count = lowBits(.intAdd, 2 * 127)
    let half = count(.unsignedShiftRight, 1)
    let value = series(terms: 8) { 1 / factorial($0) }
    return value * half(.shiftLeft, 23).asFloat * count(.intSubtract, half)(.shiftLeft, 23).asFloat
  }

  /// `combine` gets a power of two, and the natural logarithm of the factor between √½ and √2 that it leaves.
  private func logarithm(_ combine: (_ exponent: ScalarTerm, _ rest: ScalarTerm) -> ScalarTerm) -> ScalarTerm {
    let isTiny = self < .leastNormalMagnitude
    let isFinite = self < .infinity
    let normal = isTiny.choose((self * 0x1p24).bits(.intSubtract, 24 << 23), else: bits)
    let exponent = normal(.intSubtract, Float(0.5).squareRoot().bitPattern)(.shiftRight, 23)
    let excess = normal(.intSubtract, exponent(.shiftLeft, 23)).asFloat - 1
    // ln(1 + e) = 2 artanh(r) with r = e / (2 + e), and 2r = e - re.
    let ratio = excess / (excess + 2)
    let square = ratio * ratio
    let tail = square * square.series(terms: 4) { 2 / Double(2 * $0 + 3) }
    let value = combine(exponent(.intToFloat), excess - ratio * (excess - tail))
    let special = self(.equal, number(0)).choose(number(-.infinity), else: number(.nan))
    return (number(0) < self).choose(isFinite.choose(value, else: self), else: special)
  }

  private func multiplied(times count: Int) -> ScalarTerm {
    guard count > 1 else { return self }
    let root = multiplied(times: count / 2)
    return count.isMultiple(of: 2) ? root * root : root * root * self
  }

  /// Of the magnitude, for at most 1.
  private var smallHyperbolicSine: ScalarTerm {
    let square = magnitude * magnitude
    return magnitude * square * square.series(terms: 4) { 1 / factorial(2 * $0 + 3) } + magnitude
  }

  /// Of the magnitude and its negative. Going by the root keeps the first from overflowing before it is halved.
  private var halfExponentials: (rising: ScalarTerm, falling: ScalarTerm) {
    let root = (magnitude * 0.5).exponential
    let rising = root * 0.5 * root
    return (rising, 0.25 / rising)
  }
}
