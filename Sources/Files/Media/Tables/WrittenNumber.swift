import FlipbookCore

/// A number as a spreadsheet shows it, read with each of the two decimal marks: `1.234` is both, and `1.5` only one.
package struct WrittenNumber: Sendable {
  package enum Mark: Sendable {
    case point, comma
  }

  private static let units: [(suffix: String, divisor: Double)] = [("%", 100), ("ms", 1000), ("s", 1)]

  private let withPoint: Double?
  private let withComma: Double?

  /// Takes signs, `(12)` or `12-` for a loss, currency symbols, groups of digits, exponents, and `%`, `s` or `ms`.
  package init?(_ text: String) {
    guard text.utf8.count <= 64, text.contains(where: \.isNumber) else { return nil }
    var (rest, divisor, signs) = (String(scalars: text.unicodeScalars.map(Self.narrowed))[...], 1.0, 0)
    func dropOrnaments() {
      rest = rest.drop { $0.isWhitespace || $0.isCurrencySymbol }
      while let last = rest.last, last.isWhitespace || last.isCurrencySymbol { rest.removeLast() }
    }
    dropOrnaments()
    if rest.first == "(", rest.last == ")" { (rest, divisor, signs) = (rest.dropFirst().dropLast(), -1, 1) }
    if let first = rest.first, "+-−–".contains(first) {
      (rest, divisor, signs) = (rest.dropFirst(), first == "+" ? 1 : -1, signs + 1)
    }
    if rest.last == "-" { (rest, divisor, signs) = (rest.dropLast(), -1, signs + 1) }
    if let unit = Self.units.first(where: { rest.hasSuffix($0.suffix) }) {
      (rest, divisor) = (rest.dropLast(unit.suffix.count), divisor * unit.divisor)
    }
    dropOrnaments()
    withPoint = Self.magnitude(of: rest, mark: ".", grouping: ",").map { $0 / divisor }
    withComma = Self.magnitude(of: rest, mark: ",", grouping: ".").map { $0 / divisor }
    guard signs < 2, withPoint != nil || withComma != nil else { return nil }
  }

  /// The mark that it must have been written with, if only one fits.
  package var evidentMark: Mark? { withComma == nil ? .point : withPoint == nil ? .comma : nil }

  /// `nil` if it matters which mark is meant, and that is not known.
  package func value(preferring mark: Mark?) -> Double? {
    switch evidentMark ?? mark {
    case .point: withPoint
    case .comma: withComma
    case nil: withPoint == withComma ? withPoint : nil
    }
  }

  /// East Asian keyboards type digits and signs in full width.
  private static func narrowed(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
    (0xFF01...0xFF5E).contains(scalar.value) ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar
  }

  private static func magnitude(of text: Substring, mark: Character, grouping: Character) -> Double? {
    let mantissa = text.prefix { $0 != "e" && $0 != "E" }
    let parts = mantissa.split(separator: mark, omittingEmptySubsequences: false)
    let groups = parts[0].split(omittingEmptySubsequences: false) {
      $0 == grouping || $0 == "'" || $0 == "’" || $0.isWhitespace
    }
    guard parts.count <= 2, (groups + parts.dropFirst()).joined().allSatisfy({ $0.isASCII && $0.isNumber }) else {
      return nil
    }
    if groups.count > 1 {
      // In India, all groups but the last have two digits.
      let middle = Set(groups.dropFirst().dropLast().map(\.count))
      guard (1...3).contains(groups[0].count), groups[0].first != "0", groups.last?.count == 3,
        middle.isSubset(of: [3]) || middle == [2], mantissa.count == text.count
      else { return nil }
    }
    let plain = groups.joined() + "." + parts.dropFirst().joined() + text[mantissa.endIndex...]
    return Double(plain).flatMap { $0.isFinite ? $0 : nil }
  }
}
