import FlipbookCore

/// Python's format specification for numbers: `[[fill]align][sign][0][width][,|_][.precision][d|f|e|g|%]`.
struct NumberFormat {
  private var fill: Character = " "
  private var alignment: Character = ">"
  private var positiveSign: String = ""
  private var width: Int = 0
  private var grouping: Character?
  private var precision: Int?
  private var style: Character?

  init(_ spec: String) throws(Diagnostic) {
    var rest = spec[...]
    func isAmong(_ allowed: String, _ character: Character?) -> Bool {
      character?.asciiValue.map(allowed.utf8.contains) == true
    }
    func take(_ allowed: String) -> Character? { isAmong(allowed, rest.first) ? rest.removeFirst() : nil }
    func digits() -> Int? {
      let text = rest.prefix { $0.isASCII && $0.isNumber }
      rest = rest.dropFirst(text.count)
      return text.isEmpty ? nil : Int(text) ?? .max
    }
    let givenFill = isAmong("<>^=", rest.dropFirst().first) ? rest.removeFirst() : nil
    let givenAlignment = take("<>^=")
    positiveSign = take("+- ").map { $0 == "-" ? "" : String($0) } ?? ""
    if take("0") != nil {
      fill = "0"
      alignment = "="
    }
    fill = givenFill ?? fill
    alignment = givenAlignment ?? alignment
    width = digits() ?? 0
    grouping = take(",_")
    if take(".") != nil { precision = digits() ?? .max }
    style = take("dfeg%")
    guard rest.isEmpty, width <= 1000, (precision ?? 0) <= 100 else {
      throw Diagnostic(
        rule: "bad-format", "`\(spec)` is not a number format",
        hint: "write one like ',.1f', '03d' or '.0%', or for a date '%-d %B %Y'")
    }
  }

  func text(of number: Double) -> String {
    let digits =
      switch style {
      case "d": abs(number).printed(as: "%.0f")
      case "%": abs(number * 100).printed(as: "%.\(precision ?? 6)f") + "%"
      case nil where precision == nil: abs(number).plainText
      default: abs(number).printed(as: "%.\(precision ?? 6)\(style ?? "g")")
      }
    // A counter that passes through zero should not flash "-0".
    let sign = number < 0 && digits.contains { ("1"..."9").contains($0) } ? "-" : positiveSign
    var whole = String(digits.prefix(while: \.isNumber))
    let tail = digits.dropFirst(whole.count)
    while fill == "0", alignment == "=", sign.count + grouped(whole).count + tail.count < width { whole = "0" + whole }
    let body = grouped(whole) + tail
    let room = max(0, width - sign.count - body.count)
    func padding(_ count: Int) -> String { String(repeating: fill, count: count) }
    return switch alignment {
    case "<": sign + body + padding(room)
    case "^": padding(room / 2) + sign + body + padding(room - room / 2)
    case "=": sign + padding(room) + body
    default: padding(room) + sign + body
    }
  }

  private func grouped(_ whole: String) -> String {
    guard let grouping, whole.utf8.count > 3 else { return whole }
    let count = whole.count
    return String(whole.enumerated().flatMap { $0 > 0 && (count - $0) % 3 == 0 ? [grouping, $1] : [$1] })
  }
}

/// How many decimals show the numbers: to four significant digits if that is exact, and else to three.
package func decimals(of numbers: [Double]) -> Int {
  guard let greatest = numbers.map(abs).max(), greatest > 0 else { return 0 }
  let most = (3 - Int(saturating: log10(greatest).rounded(.down)).clamped(to: -9...3))
  let exact = (0...most).first { count in
    numbers.map { $0 * pow(10, Double(count)) }.allSatisfy { abs($0 - $0.rounded()) <= 1e-9 * abs($0) }
  }
  return exact ?? max(0, most - 1)
}
