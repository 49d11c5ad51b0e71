import FlipbookCore
import FlipbookExpression
import FlipbookLocale
import FlipbookScene

/// The keys of `xAxis` and `yAxis`.
enum AxisOptions {
  enum Kind: String, CaseIterable, Sendable {
    case linear, log, date, category
  }

  static let isShown: Parameter<Bool?> = Parameter(
    "shown", .optional(.bool), stage: .structure, "`false` hides it and its grid lines.")
  static let title: Parameter<String?> = Parameter("title", .optional(.string), stage: .structure, "What it measures.")
  static let kind: Parameter<Kind?> = Parameter(
    "type", .optional(.choice), stage: .structure, "It follows the data unless given.")
  static let domain: Parameter<Column?> = Parameter(
    column: "domain", options: .listOnly, "`[from, to]`, or the categories in order. Marks are cut off beyond it.")
  static let includes: Parameter<Column?> = Parameter(
    column: "includes", options: .listOnly, "Values that it reaches, whatever the data.")
  static let format: Parameter<String?> = Parameter(
    "format", .optional(.string), stage: .structure, "As for the function `format`."
  ) { format, _ in
    if !format.text.isEmpty { _ = try Value.number(2000).formatted(by: format.text) }
  }
  static let prefix: Parameter<String?> = Parameter(
    "prefix", .optional(.string), stage: .structure, "Goes before each number.")
  static let suffix: Parameter<String?> = Parameter(
    "suffix", .optional(.string), stage: .structure, "Goes after each number.")
  static let ticks: Parameter<Int?> = Parameter(
    "ticks", .optional(.count(in: 1...100)), stage: .structure, "The most steps between its labels.")
  static let grid: Parameter<Bool?> = Parameter(
    "grid", .optional(.bool), stage: .structure, "Whether it has grid lines.")
  static let repeats: Parameter<Bool?> = Parameter(
    "repeats", .optional(.bool), stage: .structure,
    "Whether each row gets a place of its own, in order, even if its name came before. Dates keep their times.")

  static let all: [any AnyParameter] = [
    isShown, title, kind, domain, includes, format, prefix, suffix, ticks, grid, repeats,
  ]
}

/// All that the data says about one axis, before it has a length.
struct Dimension: Sendable {
  let options: Arguments
  let kind: Column.Kind
  let language: String?
  private(set) var names: [String] = []
  private(set) var places: [String: Int] = [:]
  /// With `top`, how many categories there is room for. The others lie beyond the end.
  var room: Int?
  /// `domain` as it was given.
  private(set) var given: (from: Double, to: Double)?
  private(set) var low: Double = .infinity
  private(set) var high: Double = -.infinity
  /// Whether it ends with the data, and not at the next round number.
  var isTight: Bool = false
  /// The least between ticks, by which a race fades from one set of them to the next.
  var step: Double?
  /// Where bars stand on an axis of numbers or dates.
  var stops: [Double] = []
  var spelling: NumberSpelling
  /// No step between ticks is shorter, as for whole numbers.
  private(set) var finestStep: Double = 0

  var isLog: Bool { options[AxisOptions.kind] == .log }
  var isShown: Bool { options[AxisOptions.isShown] ?? true }
  var hasDomain: Bool { options[AxisOptions.domain] != nil }

  init(_ options: Arguments, columns: [Column], isShare: Bool, language: String?) throws {
    self.options = options
    self.language = language
    let filled = columns.filter { !$0.isEmpty }
    let first = filled.first(where: \.isPerRow) ?? filled.first ?? options[AxisOptions.domain]
    switch options[AxisOptions.kind] {
    case .linear, .log: kind = .number
    case .date: kind = .date
    case .category: kind = .category
    case nil:
      let repeats = options[AxisOptions.repeats] == true
      if !repeats, let fault = filled.first(where: \.isFaulty)?.fault { throw fault }
      kind = repeats && first?.kind != .date ? .category : first?.kind ?? .number
    }
    let format = options[AxisOptions.format].flatMap { $0.isEmpty ? nil : $0 }
    if let format, kind != .category, DateFormat.isMeant(by: format) != (kind == .date) {
      throw Diagnostic(
        rule: "bad-format", "`\(format)` is no format for this axis of \(kind == .date ? "dates" : "numbers")",
        hint: "write one like \(kind == .date ? "'%b %Y'" : "',.1f'")")
    }
    spelling = try NumberSpelling(
      unit: isShare ? NumberSpelling.Unit(of: "1%") : filled.first { !$0.unit.isEmpty }?.unit ?? NumberSpelling.Unit(),
      format: kind == .number ? format : nil,
      prefix: options[AxisOptions.prefix], suffix: options[AxisOptions.suffix], language: language)
    let measured = kind == .number && !isShare ? filled.filter { !$0.unit.isEmpty } : []
    for column in measured.dropFirst() {
      if let clash = measured[0].unit.clash(with: column.unit, in: "this column") {
        throw column.span.map(clash.located) ?? clash
      }
    }
    // A band or a rule at a half does not make years fractions.
    let sample = (filled.contains(where: \.isPerRow) ? filled.filter(\.isPerRow) : filled).flatMap {
      $0.values.spread(atMost: 2000)
    }.filter(\.isFinite)
    if kind == .date { finestStep = CalendarStep(fitting: sample).length }
    if kind == .number, !isShare, !sample.isEmpty, sample.allSatisfy({ $0 == $0.rounded() }) { finestStep = 1 }
    if !isShare { spelling.fitDecimals(to: sample) }
    if let domain = options[AxisOptions.domain] { try adopt(domain) }
    if kind != .category, let extra = options[AxisOptions.includes] {
      for value in try admit(extra).values { include(value) }
    }
  }

  /// The column in this axis's terms. Its categories are added, unless `domain` lists them.
  mutating func admit(_ column: Column) throws -> Column {
    guard kind == .category else { return try continuous(column) }
    var own = column.asCategories(repeats: options[AxisOptions.repeats] == true)
    let known = own.names.map { name in (places[name] ?? (hasDomain ? nil : add(name))).map(Double.init) ?? .nan }
    own.values = own.values.map { $0.isNaN ? $0 : known[Int($0)] }
    return own
  }

  mutating func include(_ value: Double) {
    guard value.isFinite, value > 0 || !isLog else { return }
    low = min(low, value)
    high = max(high, value)
  }

  /// Whole numbers along a line or beneath bars that lie in this range are taken for years.
  mutating func noteYears() {
    spelling.areYears = kind == .number && finestStep == 1 && spelling.isPlain && low >= 1000 && high < 3000
  }

  /// Returns each old place's new one.
  mutating func reorder(as order: [Int], room: Int) -> [Double] {
    let old = names
    (names, places, self.room) = ([], [:], room)
    for place in order { _ = add(old[place]) }
    return old.map { places[$0].map(Double.init) ?? .nan }
  }

  private mutating func add(_ name: String) -> Int {
    places[name] = names.count
    names.append(name)
    return names.count - 1
  }

  private mutating func adopt(_ domain: Column) throws {
    guard kind != .category else {
      for name in domain.asCategories(repeats: options[AxisOptions.repeats] == true).names { _ = add(name) }
      return
    }
    let ends = try continuous(domain).values
    guard ends.count == 2, ends.allSatisfy(\.isFinite), ends[0] != ends[1] else {
      throw Diagnostic(
        rule: "wrong-type", "this `domain` is not two different \(kind == .date ? "dates" : "numbers")",
        hint: "write `[from, to]`", at: domain.span)
    }
    given = (ends[0], ends[1])
  }

  private func continuous(_ column: Column) throws -> Column {
    guard kind == .date else {
      try column.requireNumbers(notBelow: isLog ? .leastNormalMagnitude : nil, for: "a logarithmic axis")
      return column
    }
    if let fault = column.fault { throw fault }
    guard column.kind == .number else { return column }
    var own = column
    own.values = try column.values.map { number in
      guard let days = number.isNaN ? number : CalendarDate(number: number)?.instant else {
        throw Diagnostic(
          rule: "wrong-type", "`\(number.plainText)` is no date, as the rest of its axis is",
          hint: "write it like `2024-01-31`", at: column.span)
      }
      return days
    }
    return own
  }
}
