import FlipbookCore

/// A number as a spreadsheet shows it, read with each of the two decimal marks: `1.234` is both, and `1.5` only one.
package struct WrittenNumber: Sendable {
  package enum Mark: String, CaseIterable, Sendable {
    case point, comma
  }

  private static let units: [(suffix: String, divisor: Double)] = [("%", 100), ("ms", 1000), ("s", 1)]
  /// Currencies that are written in letters, alone or before a symbol as in `R$`.
  private static let currencies: Set<Substring> = Set(
    """
    AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW MAD MXN MYR NGN \
    NOK NZD PEN PHP PKR PLN QAR RMB RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR Fr Fr. Ft Kč KSh RM Rp Rs Rs. S/ \
    SFr. TL kr kr. lei zł грн лв. руб руб. 元 円 원
    """.split(separator: " "))

  private let withPoint: Double?
  private let withComma: Double?

  /// Takes signs, `(12)` or `12-` for a loss, currencies, `$-` for nothing, groups of digits, exponents, and `%`, `s` or
  /// `ms`.
  package init?(_ text: String) {
    if let number = Self.plainNumber(text) {
      withPoint = number
      withComma = text.utf8.contains(46) ? nil : number
      return
    }
    guard text.utf8.count <= 64, Self.mayBeNumber(text) else { return nil }
    var rest = String(scalars: text.unicodeScalars.map(Self.narrowed))[...]
    var divisor = 1.0
    var signs = 0
    var hasCurrency = false
    func dropOrnaments() {
      func isOrnament(_ character: Character) -> Bool {
        !character.isNumber && !character.isWhitespace && !"+-−–()%".contains(character)
      }
      rest = rest.trimmed[...]
      let lead = rest.prefix(while: isOrnament)
      // The point of `$.50` belongs to the number.
      if let name = [lead, lead.dropLast()].first(where: Self.isCurrency) {
        rest = rest[name.endIndex...]
        hasCurrency = true
      }
      let tail = rest[(rest.lastIndex { !isOrnament($0) }.map(rest.index(after:)) ?? rest.startIndex)...]
      if Self.isCurrency(tail) {
        rest = rest[..<tail.startIndex]
        hasCurrency = true
      }
      rest = rest.trimmed[...]
    }
    dropOrnaments()
    if hasCurrency, rest.count == 1, "-−–—".contains(rest) { rest = "0" }
    // `5.–` is five francs, not a loss.
    if [".-", ",-", ".–", ",–"].contains(where: rest.hasSuffix) { rest.removeLast(2) }
    if rest.first == "(", rest.last == ")" {
      rest = rest.dropFirst().dropLast()
      divisor = -1
      signs = 1
    }
    if let first = rest.first, "+-−–".contains(first) {
      rest = rest.dropFirst()
      divisor = first == "+" ? 1 : -1
      signs = signs + 1
    }
    if rest.last == "-" {
      rest = rest.dropLast()
      divisor = -1
      signs = signs + 1
    }
    if let unit = Self.units.first(where: { rest.hasSuffix($0.suffix) }) {
      rest = rest.dropLast(unit.suffix.count)
      divisor = divisor * unit.divisor
    }
    dropOrnaments()
    withPoint = Self.magnitude(of: rest, mark: ".", grouping: ",").map { $0 / divisor }
    withComma = Self.magnitude(of: rest, mark: ",", grouping: ".").map { $0 / divisor }
    guard signs < 2, withPoint != nil || withComma != nil else { return nil }
  }

  /// The mark that it must have been written with, if only one fits.
  package var evidentMark: Mark? { withComma == nil ? .point : withPoint == nil ? .comma : nil }

  /// Returns the number; `nil` if it matters which mark is meant, and that is not known.
  package func value(preferring mark: Mark?) -> Double? {
    switch evidentMark ?? mark {
    case .point: withPoint
    case .comma: withComma
    case nil: withPoint == withComma ? withPoint : nil
    }
  }

  /// Whether it has no mark at all, such as `330`.
  package var isWhole: Bool { withPoint != nil && withPoint == withComma }

  /// Digits with at most a minus and a point, as most cells are. `1.234` is left out, since it may be two numbers.
  private static func plainNumber(_ text: String) -> Double? {
    var digits = 0
    var point = Int?.none
    for byte in text.utf8.dropFirst(text.utf8.first == 45 ? 1 : 0) {
      if byte == 46, point == nil {
        point = digits
      } else if (48...57).contains(byte) {
        digits += 1
      } else {
        return nil
      }
    }
    return (1...64).contains(digits) && point != digits - 3 ? Double(text) : nil
  }

  /// A quick test that spares words the rest: the letters before a number can only name a currency.
  private static func mayBeNumber(_ text: String) -> Bool {
    let letters = text.utf8.prefix { (97...122).contains($0 | 32) }
    guard letters.count <= 3, letters.count < text.utf8.count,
      text.utf8.count(where: { (97...122).contains($0 | 32) }) <= 5
    else { return false }
    return text.utf8.count { $0 == 45 } < 2 || text.utf8.contains { $0 | 32 == 101 }
  }

  private static func isCurrency(_ name: Substring) -> Bool {
    guard name.last?.isCurrencySymbol == true else { return currencies.contains(name) }
    return name.count <= 4 && name.dropLast().allSatisfy(\.isUppercase)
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
