import FlipbookCore

/// Python's format for dates, such as `%-d %B %Y`.
package struct DateFormat: Sendable {
  private enum Piece: Sendable {
    case text(Character)
    case field(Character, isPadded: Bool)
  }

  private static let letters: String = "YymdejqBbAaHIMSp"

  private var pieces: [Piece] = []
  private let names: CalendarNames

  /// Whether a format is meant for a date: one for a number has `%` only at its end, or as its fill.
  package static func isMeant(by spec: String) -> Bool {
    zip(spec, spec.dropFirst()).contains { $0 == "%" && ($1.isLetter || $1 == "-") }
  }

  package init(_ spec: String, language: String? = nil) throws(Diagnostic) {
    names = try language.map(CalendarNames.init) ?? .english
    var rest = spec[...]
    while let character = rest.popFirst() {
      guard character == "%", rest.first != "%" else {
        if character == "%" { rest.removeFirst() }
        pieces.append(.text(character))
        continue
      }
      let isPadded = rest.first != "-"
      guard let letter = rest.dropFirst(isPadded ? 0 : 1).first, Self.letters.contains(letter) else {
        throw Diagnostic(
          rule: "bad-format", "`\(spec)` is not a date format", hint: "write one like '%-d %B %Y' or '%Y-%m-%d %H:%M'")
      }
      rest = rest.dropFirst(isPadded ? 1 : 2)
      pieces.append(.field(letter, isPadded: isPadded && letter != "e"))
    }
  }

  package func text(of date: CalendarDate) -> String {
    let (year, month, day, weekday, time) = date.fields
    let hasDay = pieces.contains { if case .field(let letter, _) = $0 { "de".contains(letter) } else { false } }
    return pieces.map { piece in
      guard case .field(let letter, let isPadded) = piece else {
        return if case .text(let character) = piece { String(character) } else { "" }
      }
      func digits(_ number: Int, width: Int = 2) -> String {
        String(repeating: "0", count: isPadded ? max(0, width - String(number).count) : 0) + String(number)
      }
      return switch letter {
      case "Y": digits(year, width: 4)
      case "y": digits(year % 100)
      case "m": digits(month)
      case "d", "e": digits(day)
      case "j": digits(Self.dayOfYear(year, month, day), width: 3)
      case "q": String((month + 2) / 3)
      case "B": (hasDay ? names.months : names.loneMonths)[month - 1]
      case "b": names.shortMonths[month - 1]
      case "A": names.weekdays[weekday]
      case "a": names.shortWeekdays[weekday]
      case "H": digits(time / 3600)
      case "I": digits((time / 3600 + 11) % 12 + 1)
      case "M": digits(time / 60 % 60)
      case "S": digits(time % 60)
      default: time < 43_200 ? "AM" : "PM"
      }
    }.joined()
  }

  private static func dayOfYear(_ year: Int, _ month: Int, _ day: Int) -> Int {
    let leapDay = month > 2 && CalendarDate(year: year, month: 2, day: 29) != nil ? 1 : 0
    return [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334][month - 1] + leapDay + day
  }
}
