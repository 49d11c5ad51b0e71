import FlipbookCore

/// The numbers, month and time in the text of a date, before their order is known.
struct DateParts {
  typealias Number = (value: Int, digits: Int)

  /// Words that may stand in a date and say nothing.
  private static let fillers: Set<String> = ["st", "nd", "rd", "th", "er", "of", "de", "del", "at", "t", "г", "r", "º"]
  /// A month's number, or 0 for a day of the week.
  private static let englishWords: [String: Int] = words(of: [.english]).merging(["sept": 9]) { $1 }
  private static let otherWords: [String: Int] = words(
    of: "de fr es it pt nl sv da nb fi pl cs ru uk tr ro hu el id".split(separator: " ").compactMap {
      try? CalendarNames(language: String($0))
    })

  /// Hours ahead of UTC. Names that mean several places, such as IST, are left out.
  private static let zones: [String: Int] = [
    "": 0, "z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "jst": 9, "est": -5, "edt": -4, "cst": -6,
    "cdt": -5,
    "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
  ]

  private(set) var numbers: [Number] = []
  private(set) var month: Int?
  /// The different marks that follow a number or the month, up to the last of those.
  private(set) var separators: [Unicode.Scalar] = []
  /// In seconds: since midnight, and ahead of UTC.
  private(set) var time: Double = 0
  private(set) var offset: Double = 0
  private var rest: Substring.UnicodeScalarView

  init?(_ text: String) {
    guard Self.mayBeDate(text) else { return nil }
    rest = text[...].unicodeScalars
    var hasTime: Bool = false
    var separator: Unicode.Scalar? = nil
    while let next = rest.first {
      let count = numbers.count + (month == nil ? 0 : 1)
      if let number = takeNumber() {
        if rest.first == ":" {
          guard !hasTime, count >= 3, takeTime(hour: number.value) else { return nil }
          hasTime = true
          continue
        }
        numbers.append(number)
      } else if "-/.年月년월日일, \u{A0}\u{202F}".unicodeScalars.contains(next) {
        if "-/.".unicodeScalars.contains(next) { separator = next } else if next.value > 0x3000 { separator = "年" }
        rest.removeFirst()
        continue
      } else {
        let word = takeWord()
        guard !Self.fillers.contains(word) else { continue }
        guard let meaning = Self.englishWords[word] ?? Self.otherWords[word] else { return nil }
        // `mar` is a Tuesday and a month.
        if meaning > 0, month != nil, numbers.count > 1 { return nil }
        if meaning > 0 { month = meaning }
      }
      if let separator, count > 0, !separators.contains(separator) { separators.append(separator) }
      separator = nil
    }
  }

  /// Whether it is like `15-Jan` or `January 15`.
  static func isDayWithoutYear(_ text: String) -> Bool {
    guard text.utf8.count <= 12, case let words = text.split(whereSeparator: { $0 == " " || $0 == "-" }),
      words.count == 2
    else { return false }
    return words.contains { Int($0).map((1...31).contains) == true }
      && words.contains { englishWords[$0.lowercased()] ?? 0 > 0 }
  }

  /// A quick test that spares most cells the rest: a date has a year, or two marks between its fields.
  private static func mayBeDate(_ text: String) -> Bool {
    var run = 0
    var runs = 0
    var hasYear = false
    var hasHyphen = false
    for byte in text.utf8 {
      if (48...57).contains(byte) {
        run += 1
        if run == 1 { runs += 1 }
      } else {
        hasYear = hasYear || run == 4
        hasHyphen = hasHyphen || byte == 45
        run = 0
      }
    }
    return runs > 1 || hasYear || run == 4 || (hasHyphen && run == 2)
  }

  private static func words(of languages: [CalendarNames]) -> [String: Int] {
    let months = languages.flatMap { [$0.months, $0.loneMonths, $0.shortMonths] }.flatMap { zip($0, 1...) }
    let weekdays = languages.flatMap { $0.weekdays + $0.shortWeekdays }.map { ($0, 0) }
    return Dictionary((months + weekdays).map { ($0.lowercased().filter(\.isLetter), $1) }) { first, _ in first }
      .filter { $0.key.count > 1 }
  }

  private mutating func takeNumber() -> Number? {
    var number: Number = (0, 0)
    while let digit = rest.first, ("0"..."9").contains(digit), number.digits < 12 {
      number = (10 * number.value + Int(digit.value - 48), number.digits + 1)
      rest.removeFirst()
    }
    return number.digits > 0 ? number : nil
  }

  /// In small letters, and empty if no letter follows.
  private mutating func takeWord() -> String {
    let word = rest.prefix {
      $0.isASCII ? ("a"..."z").contains(Unicode.Scalar(UInt8($0.value | 32))) : $0.properties.isAlphabetic
    }
    rest = rest[word.endIndex...]
    return String(word).lowercased()
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard rest.first == scalar else { return false }
    rest.removeFirst()
    return true
  }

  /// From the first colon on. Returns whether it is a time.
  private mutating func takeTime(hour: Int) -> Bool {
    guard take(":"), let minute = takeNumber()?.value, case let second = take(":") ? takeNumber()?.value ?? 60 : 0,
      hour < 24, minute < 60, second < 60
    else { return false }
    let fraction = take(".") ? takeNumber().map { Double($0.value) / pow(10, Double($0.digits)) } ?? 0 : 0
    rest = String(scalars: rest.filter { $0 != "." }).dropFirst(0).unicodeScalars.drop { $0.properties.isWhitespace }
    var word = takeWord()
    time =
      Double(3600 * (word == "am" ? hour % 12 : word == "pm" ? hour % 12 + 12 : hour) + 60 * minute + second) + fraction
    if word == "am" || word == "pm" {
      rest = rest.drop { $0.properties.isWhitespace }
      word = takeWord()
    }
    guard let hours = Self.zones[word] else { return false }
    offset = Double(3600 * hours)
    guard case let sign = take("+") ? 1 : take("-") ? -1 : 0, sign != 0 else { return true }
    guard let zone = takeNumber() else { return false }
    let minutes =
      zone.digits > 2
      ? 60 * (zone.value / 100) + zone.value % 100 : 60 * zone.value + (take(":") ? takeNumber()?.value ?? 0 : 0)
    offset = Double(60 * sign * minutes)
    return minutes < 1440
  }
}
