/// An exact time in seconds, or a frame rate. In `Double`, 8.3 × 30 is more than 249.
package struct Fraction: Hashable, Comparable, Sendable, CustomStringConvertible {
  package let numerator: Int
  package let denominator: Int

  package init(_ numerator: Int, over denominator: Int = 1) {
    precondition(denominator > 0)
    var divisor = denominator
    var rest = abs(numerator)
    while rest != 0 { (divisor, rest) = (rest, divisor % rest) }
    self.numerator = numerator / divisor
    self.denominator = denominator / divisor
  }

  /// The simple fraction that `value` is a rounding of: 0.1 + 0.2 gives 3/10. Clamped to ±10⁹; NaN gives 0.
  package init(approximating value: Double) {
    let target = value.isNaN ? 0 : min(abs(value), 1e9)
    let tolerance = 1e-12 + 16 * target.ulp
    var previous = (top: 1, bottom: 0)
    var current = (top: Int(target), bottom: 1)
    var rest = target - target.rounded(.down)
    while abs(Double(current.top) / Double(current.bottom) - target) > tolerance {
      let term = (1 / rest).rounded(.down)
      guard term * Double(current.bottom) < 1e9 else { break }
      rest = 1 / rest - term
      (previous, current) = (
        current, (Int(term) * current.top + previous.top, Int(term) * current.bottom + previous.bottom)
      )
    }
    self.init(value < 0 ? -current.top : current.top, over: current.bottom)
  }

  /// A frame rate, where the rounded NTSC rates (23.976, 29.97, 59.94, ...) mean their exact n·1000/1001.
  package init(frameRate value: Double) {
    let nominal = (value * 1.001).rounded()
    let isNTSC = [24, 30, 48, 60, 120, 240].contains(nominal) && abs(value - nominal / 1.001) < 0.005
    self = isNTSC ? Fraction(Int(nominal) * 1000, over: 1001) : Fraction(approximating: value)
  }

  package static var zero: Fraction { Fraction(0) }
  package var value: Double { Double(numerator) / Double(denominator) }
  package var description: String { denominator == 1 ? "\(numerator)" : "\(numerator)/\(denominator)" }

  package static func < (a: Fraction, b: Fraction) -> Bool {
    Int128(a.numerator) * Int128(b.denominator) < Int128(b.numerator) * Int128(a.denominator)
  }

  /// When frame `index` shows, at this frame rate.
  package func time(ofFrame index: Int) -> Fraction { Fraction(index * denominator, over: numerator) }

  /// The frame that is showing at `time`, at this frame rate.
  package func frame(at time: Fraction) -> Int {
    Int(clamping: Int128(time.numerator) * Int128(numerator) / (Int128(time.denominator) * Int128(denominator)))
  }

  /// ⌈duration × rate − 0.001⌉, and at least one.
  package func frameCount(in duration: Fraction) -> Int {
    let bottom = Int128(duration.denominator) * Int128(denominator)
    let top = Int128(duration.numerator) * Int128(numerator) * 1000 - bottom
    return max(1, Int(clamping: (top + bottom * 1000 - 1) / (bottom * 1000)))
  }
}

extension Double {
  /// The seconds since `start`, without the noise of subtraction. A motion then has the same values wherever in a film
  /// it starts, and its frames are found in the cache when an edit has shifted them.
  package func since(_ start: Double) -> Double {
    // Every common frame rate, and every whole millisecond, falls on a tick.
    let ticksPerSecond = 7_207_200_000.0
    return abs(self - start) < 1e4 ? ((self - start) * ticksPerSecond).rounded() / ticksPerSecond : self - start
  }
}
