// Every module needs `sin` and `exp`, so the choice of C library is made once, here.
#if canImport(Glibc)
  @_exported import Glibc
#else
  @_exported import Darwin
#endif

extension Comparable {
  package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension Int {
  /// Rounds toward zero like `Int(_:)`, but never traps: NaN is 0, and the result stays within ±2⁵³.
  package init(saturating value: Double) {
    self = value.isNaN ? 0 : Int(value.clamped(to: -0x1p53...0x1p53))
  }
}

package func mix(_ from: Double, _ to: Double, _ amount: Double) -> Double {
  from * (1 - amount) + to * amount
}

extension Double {
  /// For people: at most twelve significant digits, so 0.1 + 0.2 reads 0.3, and no `.0` on whole numbers.
  package var plainText: String {
    guard isFinite else { return isNaN ? "NaN" : self < 0 ? "-infinity" : "infinity" }
    if self == rounded(), abs(self) < 1e15 { return String(Int(self)) }
    return printed(as: "%.12g")
  }

  /// Such as "0.25 s" or "12 s".
  package func secondsText(decimals: Int = 3) -> String {
    (Double(printed(as: "%.\(decimals)f")) ?? self).plainText + " s"
  }

  /// `format` is a C format with one floating-point conversion.
  package func printed(as format: String) -> String {
    var text = [CChar](repeating: 0, count: 512)
    let length = withVaList([self]) { vsnprintf(&text, text.count, format, $0) }
    return String(decoding: text.prefix(Int(length).clamped(to: 0...511)).map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}

extension Double {
  /// Hermite's smooth step from 0 to 1.
  package var eased: Double {
    let own = clamped(to: 0...1)
    return own * own * (3 - 2 * own)
  }
}
