extension ScalarTerm {
  /// As C's `fmod`, and exact while the quotient stays below 2⁴⁶. Beyond that it is only sure to be in range.
  func remainder(dividingBy divisor: ScalarTerm) -> ScalarTerm {
    let size = magnitude
    let step = divisor.magnitude
    let isInside = size < step
    let isNear = size < step * 0x1p23
    let once = size.lessMultiples(of: step)
    let rest = isNear.choose(once, else: once.lessMultiples(of: step))
    // A quotient that was rounded up takes one step too many.
    let positive = (rest < 0).choose(rest + step, else: rest).magnitude
    return isInside.choose(size, else: step(.lessOrEqual, positive).choose(number(0), else: positive))
      .flipped(by: signBit)
  }

  /// Takes off the whole multiples, and with them what rounding their product lost.
  private func lessMultiples(of step: ScalarTerm) -> ScalarTerm {
    let count = (self / step)(.truncate)
    let product = count * step
    let a = count.halves
    let b = step.halves
    let coarse = a.high * b.high - product
    let lost = a.low * b.low + (a.low * b.high + (a.high * b.low + coarse))
    return self - product - lost
  }

  /// Twelve bits each, so that their products are exact.
  private var halves: (high: ScalarTerm, low: ScalarTerm) {
    let high = bits(.bitAnd, 0xFFFF_F000).asFloat
    return (high, self - high)
  }
}
