import CData
import FlipbookCore
import FlipbookPlatform

// ICU is loaded only for what English and ASCII digits do not settle.

extension InstalledLibrary {
  package static let icu: Self = Self(
    "sorting names, and months in other languages", files: ["libicui18n.so.\(ICUVersion)"], in: "libicu\(ICUVersion)")
}

extension LoadedLibrary {
  fileprivate func icuFunction<Function>(_ name: String) throws(Diagnostic) -> Function {
    try function("\(name)_\(ICUVersion)")
  }
}

/// The order of a dictionary, by Unicode's collation algorithm. Threads may share a collator.
package struct DictionaryOrder: @unchecked Sendable {
  private static let shared: Result<DictionaryOrder, Diagnostic> = Result(catching: DictionaryOrder.init)

  private let collator: OpaquePointer?
  private let compare: ICUCompare

  package static func precedes(_ a: String, _ b: String) throws(Diagnostic) -> Bool {
    let order = try shared.get()
    var status: Int32 = 0
    return order.compare(order.collator, a, Int32(a.utf8.count), b, Int32(b.utf8.count), &status) == ICULess
  }

  private init() throws(Diagnostic) {
    let library = try LoadedLibrary(.icu)
    let open: ICUOpenCollator = try library.icuFunction("ucol_open")
    var status: Int32 = 0
    collator = open("", &status)
    compare = try library.icuFunction("ucol_strcollUTF8")
  }
}

/// What a language calls the months, and the days of the week from Sunday on.
struct CalendarNames: Sendable {
  static let english: CalendarNames = CalendarNames(
    months: "January February March April May June July August September October November December",
    weekdays: "Sunday Monday Tuesday Wednesday Thursday Friday Saturday")

  /// Many languages inflect a month in a date, and not where it stands alone.
  let months: [String]
  let loneMonths: [String]
  let shortMonths: [String]
  let weekdays: [String]
  let shortWeekdays: [String]

  private init(months: String, weekdays: String) {
    self.months = months.split(separator: " ").map(String.init)
    self.weekdays = weekdays.split(separator: " ").map(String.init)
    loneMonths = self.months
    shortMonths = self.months.map { String($0.prefix(3)) }
    shortWeekdays = self.weekdays.map { String($0.prefix(3)) }
  }

  /// `language` is a tag such as `de` or `pt-BR`.
  init(language: String) throws(Diagnostic) {
    let library = try LoadedLibrary(.icu)
    let open: ICUOpenDateFormat = try library.icuFunction("udat_open")
    let symbol: ICUGetDateSymbol = try library.icuFunction("udat_getSymbols")
    let close: ICUCloseDateFormat = try library.icuFunction("udat_close")
    var status: Int32 = 0
    let format = open(
      ICUNoStyle, ICULongStyle, language + "@calendar=gregorian", Array("UTC".utf16), 3, nil, 0, &status)
    defer { close(format) }
    guard format != nil, !language.isEmpty, status != ICUUsingDefault else {
      throw Diagnostic(
        rule: "bad-format", "`\(language)` is no language that has names for months",
        hint: "write a tag such as 'de' or 'pt-BR'")
    }
    func names(_ kind: Int32, _ indices: ClosedRange<Int32>) -> [String] {
      indices.map { index in
        var units = [UInt16](repeating: 0, count: 64)
        var status: Int32 = 0
        let count = symbol(format, kind, index, &units, 64, &status)
        return String(decoding: units.prefix(max(0, Int(count))), as: UTF16.self)
      }
    }
    months = names(ICUMonths, 0...11)
    loneMonths = names(ICULoneMonths, 0...11)
    shortMonths = names(ICUShortMonths, 0...11)
    weekdays = names(ICUWeekdays, 1...7)
    shortWeekdays = names(ICUShortWeekdays, 1...7)
  }
}

/// What a language writes before the decimals, and between thousands.
package struct NumberMarks: Sendable {
  package private(set) var decimal: String = "."
  package private(set) var grouping: String = ","

  /// `nil` is English. The marks are those that go with Latin digits.
  package init(language: String?) throws(Diagnostic) {
    guard let language else { return }
    let library = try LoadedLibrary(.icu)
    let open: ICUOpenNumberFormat = try library.icuFunction("unum_open")
    let symbol: ICUGetNumberSymbol = try library.icuFunction("unum_getSymbol")
    let close: ICUCloseNumberFormat = try library.icuFunction("unum_close")
    var status: Int32 = 0
    guard let format = open(ICUDecimalStyle, nil, 0, language + "@numbers=latn", nil, &status) else { return }
    defer { close(format) }
    func mark(_ kind: Int32) -> String {
      var units = [UInt16](repeating: 0, count: 8)
      var status: Int32 = 0
      let count = symbol(format, kind, &units, 8, &status)
      return String(decoding: units.prefix(max(0, Int(count))), as: UTF16.self)
    }
    decimal = mark(ICUDecimalMark)
    grouping = mark(ICUGroupingMark)
  }
}
