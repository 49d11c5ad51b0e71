import FlipbookCore
import FlipbookLocale

/// A spreadsheet's number format, such as `#,##0.00 "€"` or `d mmm yyyy`. Conditions and fractions show as `General`.
struct CellFormat {
  private enum Piece: Equatable {
    case text(String)
    /// A run of `0#?,.`, with any exponent.
    case digits(String)
    /// A letter of a date or a time, and how often it is written. In brackets it counts all the time that has passed.
    case field(Character, count: Int, isElapsed: Bool)
    case meridiem
  }

  /// Those that depend on the reader's country are shown as ISO 8601 has them.
  private static let builtIns: [Int: String] = [
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 15: "d-mmm-yy", 16: "d-mmm",
    17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd hh:mm",
    32: "h:mm", 33: "h:mm:ss", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss",
  ]

  /// For positive numbers, negative ones and zero. There is at least one.
  private var sections: [[Piece]] = [[]]

  init(builtIn id: Int) {
    self.init(Self.builtIns[id] ?? (id == 14 || (27...36).contains(id) || (50...58).contains(id) ? "yyyy-mm-dd" : ""))
  }

  init(_ code: String) {
    var rest = code.prefix(255)
    func add(_ piece: Piece) { sections[sections.count - 1].append(piece) }
    func take(upTo end: Character) -> String {
      let inside = rest.prefix { $0 != end }
      rest = rest[inside.endIndex...].dropFirst()
      return String(inside)
    }
    while let character = rest.first {
      let start = rest
      let letter = Character(character.isASCII ? character.lowercased() : " ")
      rest.removeFirst()
      if start.uppercased().hasPrefix("GENERAL") {
        rest = start.dropFirst(7)
        add(.digits(""))
      } else if start.uppercased().hasPrefix("AM/PM") {
        rest = start.dropFirst(5)
        add(.meridiem)
      } else if "0#?".contains(character) {
        rest = rest.drop { "0#?,.".contains($0) }
        if rest.hasPrefix("E+") || rest.hasPrefix("E-") { rest = rest.dropFirst(2).drop { $0 == "0" } }
        add(.digits(String(start[..<rest.startIndex])))
      } else if "ymdhs".contains(letter) {
        rest = rest.drop { $0.lowercased() == String(letter) }
        add(.field(letter, count: start.count - rest.count, isElapsed: false))
      } else if character == "[" {
        // A currency with its language, or the time that has passed. A colour has no text.
        let inside = take(upTo: "]")
        if inside.hasPrefix("$") { add(.text(String(inside.dropFirst().prefix { $0 != "-" }))) }
        if let first = inside.lowercased().first, "hms".contains(first), Set(inside).count == 1 {
          add(.field(first, count: inside.count, isElapsed: true))
        }
        if inside.first.map("<>=".contains) == true {
          sections = [[]]
          return
        }
      } else {
        switch character {
        case ";": sections.append([])
        case "\"": add(.text(take(upTo: "\"")))
        case "\\": add(.text(rest.popFirst().map(String.init) ?? ""))
        // These pad the cell with the width of the next character.
        case "_", "*": rest = rest.dropFirst()
        case "@": add(.digits(""))
        default: add(.text(String(character)))
        }
      }
    }
  }

  func shown(_ number: Double, from1904: Bool) -> (text: String, value: Table.StoredValue) {
    let index = number < 0 && sections.count > 1 ? 1 : number == 0 && sections.count > 2 ? 2 : 0
    let pieces = Self.resolvingMinutes(in: sections[index])
    let letters = pieces.compactMap { if case .field(let letter, _, _) = $0 { letter } else { nil } }
    if !letters.isEmpty, (0..<3e6).contains(number), let date = CalendarDate(excelSerial: number, from1904: from1904) {
      let isDay = letters.contains(where: "ymd".contains)
      return (
        Self.text(of: date, days: number, pieces), isDay ? .date(date) : .number((number * 86_400_000).rounded() / 1000)
      )
    }
    let patterns = pieces.compactMap { if case .digits(let pattern) = $0 { pattern } else { nil } }
    let isDash = patterns.allSatisfy { !$0.isEmpty && !$0.contains("0") } && index == 2
    guard letters.isEmpty, patterns.count == 1 || isDash else {
      return (Self.digits(of: number, as: ""), .number(number))
    }
    let scaled = abs(number) * (pieces.contains(.text("%")) ? 100 : 1)
    let text = pieces.map { piece in
      switch piece {
      case .text(let text): text
      case .digits(let pattern) where !isDash: Self.digits(of: scaled, as: pattern)
      default: ""
      }
    }.joined().trimmed
    return (
      (number < 0 && index == 0 && text.contains(where: "123456789".contains) ? "-" : "") + (text.isEmpty ? "0" : text),
      .number(number)
    )
  }

  /// `m` is minutes, which become `n` here, after an hour or before seconds.
  private static func resolvingMinutes(in pieces: [Piece]) -> [Piece] {
    let letters: [Character?] = pieces.map { if case .field(let letter, _, _) = $0 { letter } else { nil } }
    return pieces.indices.map { index in
      guard case .field("m", let count, let isElapsed) = pieces[index], count <= 2,
        isElapsed || letters[..<index].last(where: { $0 != nil }) == "h"
          || letters[(index + 1)...].first(where: { $0 != nil }) == "s"
      else { return pieces[index] }
      return .field("n", count: count, isElapsed: isElapsed)
    }
  }

  private static func text(of date: CalendarDate, days: Double, _ pieces: [Piece]) -> String {
    let spec = pieces.map { piece -> String in
      switch piece {
      case .text(let text): return text.replacing("%", with: "%%")
      case .digits(let pattern):
        return String(
          abs(days * 86_400).truncatingRemainder(dividingBy: 1).printed(as: "%.\(pattern.count)f").dropFirst(2))
      case .meridiem: return "%p"
      case .field(let letter, _, true):
        return String(Int(days * (letter == "h" ? 24 : letter == "n" ? 1440 : 86_400) + 1e-6))
      case .field(let letter, let count, false):
        let hour = pieces.contains(.meridiem) ? "I" : "H"
        let spellings: [Character: [String]] = [
          "y": ["y", "y", "Y"], "m": ["-m", "m", "b", "B"], "d": ["-d", "d", "a", "A"], "h": ["-" + hour, hour],
          "n": ["-M", "M"], "s": ["-S", "S"],
        ]
        return "%" + (spellings[letter]?.prefix(count).last ?? "%")
      }
    }.joined()
    return (try? DateFormat(spec))?.text(of: date) ?? date.text
  }

  /// An empty pattern is `General`, with Excel's fifteen significant digits.
  private static func digits(of number: Double, as pattern: String) -> String {
    guard !pattern.isEmpty else { return Double(number.printed(as: "%.15g"))?.plainText ?? "" }
    let mantissa = pattern.prefix { $0 != "E" }
    let whole = mantissa.prefix { $0 != "." }
    let decimals = mantissa[whole.endIndex...].filter { $0 != "." && $0 != "," }
    guard mantissa.count == pattern.count else { return number.printed(as: "%.\(decimals.count)E") }
    // Each comma at the end stands for a thousand. Halves round up, as they do in a spreadsheet.
    let scaled = number / pow(1000, Double(mantissa.reversed().prefix { $0 == "," }.count)) * (1 + 1e-15)
    let parts = scaled.printed(as: "%.\(decimals.count)f").split(separator: ".")
    var front = String(parts[0])
    var back = parts.dropFirst().joined()
    while back.count > decimals.count(where: { $0 == "0" }), back.last == "0" { back.removeLast() }
    front = String(repeating: "0", count: max(0, whole.count { $0 == "0" } - front.count)) + front
    if whole.reversed().drop(while: { $0 == "," }).contains(",") {
      front = String(front.enumerated().flatMap { $0 > 0 && (front.count - $0) % 3 == 0 ? [",", $1] : [$1] })
    }
    return front + (back.isEmpty ? "" : "." + back)
  }
}
