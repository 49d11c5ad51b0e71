import FlipbookCore
import FlipbookExpression
import FlipbookLocale

/// How the numbers of one axis or legend are written.
struct NumberSpelling: Sendable {
  /// What stands around the digits in a table's cells, as `$` and `%` do.
  struct Unit: Sendable {
    var prefix: String = ""
    var suffix: String = ""

    /// 1 for `14:30`, which is a number of sixtieths.
    var colons: Int = 0

    var isEmpty: Bool { prefix.isEmpty && suffix.isEmpty && colons == 0 }

    init() {}

    init(of text: String) {
      func ornament(_ part: some Sequence<Character>) -> String { String(part.filter { !"+-−–().,".contains($0) }) }
      guard let first = text.firstIndex(where: \.isNumber), let last = text.lastIndex(where: \.isNumber) else { return }
      prefix = ornament(text[..<first])
      suffix = ornament(text[last...].dropFirst())
      colons = text.count { $0 == ":" }
    }

    /// `nil` if the two measure the same thing, as seconds and milliseconds do.
    func clash(with other: Unit, in source: @autoclosure () throws -> String) rethrows -> Diagnostic? {
      let names = [self, other].map { ($0.prefix + $0.suffix).filter { !$0.isWhitespace } }
      guard names[0] != names[1], !names.allSatisfy(["", "s", "ms"].contains) else { return nil }
      return Diagnostic(
        rule: "wrong-type", "\(try source()) is in `\(names[1])`, and the rest of its axis in `\(names[0])`",
        hint: "convert them to one unit, or read them as plain numbers with `number(...)`")
    }
  }

  private static let magnitudes: [(size: Double, letter: String)] = [(1e12, "T"), (1e9, "B"), (1e6, "M")]

  private var unit: Unit
  /// From a cell's number to its digits: 100 for a percentage.
  private let factor: Double
  private let format: String?
  private let marks: NumberMarks
  private let isEnglish: Bool
  /// Years have no mark between their thousands.
  var areYears: Bool = false
  private var places: Int = 0

  init(unit: Unit, format: String?, prefix: String?, suffix: String?, language: String?) throws {
    self.format = format.flatMap { $0.isEmpty ? nil : $0 }
    let isPercentage = unit.suffix.contains("%")
    self.unit = unit
    if self.format != nil, isPercentage { self.unit = Unit() }
    factor = isPercentage ? 100 : unit.suffix.hasSuffix("ms") ? 1000 : 1
    if let prefix, !prefix.isEmpty { self.unit.prefix = prefix }
    if let suffix, !suffix.isEmpty {
      self.unit.suffix = (isPercentage && self.format == nil && !suffix.contains("%") ? "%" : "") + suffix
    }
    marks = try NumberMarks(language: language)
    isEnglish = language?.hasPrefix("en") ?? true
  }

  var isClock: Bool { unit.colons > 0 && format == nil }
  var isPlain: Bool { unit.isEmpty && format == nil }

  /// Values then show as many decimals as these need. A price has two or none.
  mutating func fitDecimals(to numbers: [Double]) {
    places = decimals(of: numbers.spread(atMost: 2000).filter(\.isFinite).map { $0 * factor })
    if places == 1, unit.suffix.isEmpty, ["$", "€", "£"].contains(unit.prefix) { places = 2 }
  }

  func value(_ number: Double) -> String {
    guard abs(number) >= 1e7, let magnitude = magnitude(of: number) else { return text(number, places: places) }
    let leading = abs(number) / magnitude.size
    return text(number, places: leading >= 100 ? 0 : leading >= 10 ? 1 : 2, magnitude: magnitude)
  }

  /// For one of several that lie `step` apart, and of which none is greater than `greatest`.
  func tick(_ number: Double, step: Double, greatest: Double) -> String {
    let magnitude = magnitude(of: greatest).flatMap { step >= $0.size / 100 ? $0 : nil }
    let places = Int(saturating: -(log10(step * factor / (magnitude?.size ?? 1)) + 1e-9).rounded(.down)).clamped(
      to: 0...20)
    return number == 0 && magnitude != nil ? text(0, places: 0) : text(number, places: places, magnitude: magnitude)
  }

  private func magnitude(of number: Double) -> (size: Double, letter: String)? {
    isEnglish && format == nil && factor == 1 ? Self.magnitudes.first { abs(number) >= $0.size } : nil
  }

  private func text(_ number: Double, places: Int, magnitude: (size: Double, letter: String)? = nil) -> String {
    if isClock {
      let whole = Int(saturating: abs(number).rounded())
      let parts = unit.colons > 1 ? [whole / 3600, whole / 60 % 60, whole % 60] : [whole / 60, whole % 60]
      return (number < 0 ? "−" : "")
        + parts.enumerated().map { ($0 > 0 && $1 < 10 ? "0" : "") + String($1) }.joined(separator: ":")
    }
    let shown =
      format?.hasSuffix("%") == true || (format != nil && factor == 100)
      ? number : number * factor / (magnitude?.size ?? 1)
    let isExtreme = abs(shown) >= 1e15 || places > 8
    let spec = format ?? (isExtreme ? ".3g" : (areYears ? "" : ",") + ".\(places)f")
    let digits = (try? Value.number(shown).formatted(by: spec)) ?? shown.plainText
    let isNegative = digits.hasPrefix("-")
    let local = digits.dropFirst(isNegative ? 1 : 0).map {
      $0 == "." ? marks.decimal : $0 == "," ? marks.grouping : String($0)
    }
    return (isNegative ? "−" : "") + unit.prefix + local.joined() + (magnitude?.letter ?? "") + unit.suffix
  }
}
