import FlipbookCore
import FlipbookExpression
import FlipbookLocale
import FlipbookScene

/// What one of a mark's expressions gives for all rows, as plain numbers.
struct Column: TagList, Digested, Sendable {
  enum Kind: Sendable {
    /// Dates are days since 1970, and categories are places in `names`.
    case number, date, category
  }

  var kind: Kind = .category
  /// NaN is a gap.
  var values: [Double] = []
  var names: [String] = []
  /// In place of `names`, for a column of colours.
  var colors: [Color] = []
  var isPerRow: Bool = true
  var span: SourceSpan?
  var digest: Digest = Digest()
  var unit: NumberSpelling.Unit = NumberSpelling.Unit()
  /// Set if its cells have several units.
  var unitClash: Diagnostic?
  /// The names that it has had in earlier states.
  var order: [String] = []
  /// Why it is no column of numbers or of dates.
  var fault: Diagnostic?
  /// Whether most of it is numbers or dates, so that the rest is likely a slip.
  var isFaulty: Bool = false
  /// The least number, and where it was written.
  var least: (value: Double, source: String)?
  /// As the first rows were typed, in case numbers or dates are wanted as names.
  private var spellings: [Double: String] = [:]

  subscript(row: Int) -> Double { values[isPerRow ? row : 0] }

  func name(at row: Int) -> String? { self[row].isNaN ? nil : names[Int(self[row])] }

  func color(at row: Int) -> Color? { self[row].isNaN ? nil : colors[Int(self[row])] }

  var isEmpty: Bool { values.allSatisfy(\.isNaN) }

  init(_ kind: Kind, values: [Double], names: [String] = []) {
    self.kind = kind
    self.values = values
    self.names = names
    seal()
  }

  /// Numbers or dates if all its values are, and otherwise categories.
  init(_ rows: RowValues) throws {
    self.init(like: rows)
    var (counts, firstWord, lowest) = ((numbers: 0, dates: 0, words: 0), Int?.none, Int?.none)
    var (firstNumber, firstDate, clockOffset) = (Int?.none, Int?.none, 0.0)
    values.reserveCapacity(rows.count)
    for row in 0..<rows.count {
      let value = try rows.finiteValue(row)
      if let number = value.number {
        if counts.numbers == 0 { firstNumber = row }
        if let text = value.cell?.text, !text.utf8.allSatisfy({ (44...57).contains($0) }),
          case let own = NumberSpelling.Unit(of: text), !own.isEmpty
        {
          if unit.isEmpty {
            unit = own
          } else if unitClash == nil {
            unitClash = try unit.clash(with: own, in: rows.source(at: row))?.located(at: rows.span)
          }
        }
        counts.numbers += 1
        if lowest.map({ number < values[$0] }) ?? true { lowest = row }
        values.append(number)
      } else if let date = value.date ?? Self.date(spelling: value) {
        if counts.dates == 0 { (firstDate, clockOffset) = (row, date.clockOffset) }
        counts.dates += 1
        values.append(date.instant + clockOffset)
      } else {
        if !Self.isGap(value) { (counts.words, firstWord) = (counts.words + 1, firstWord ?? row) }
        values.append(.nan)
      }
      if row < 2000, value.cell != nil || value.string != nil, !values[row].isNaN {
        spellings[values[row]] = value.text
      }
    }
    kind = counts.dates > counts.numbers ? .date : .number
    if let odd = [firstWord, kind == .date ? firstNumber : firstDate].compactMap(\.self).min() {
      let (value, isDate) = (try rows.value(odd), kind == .date)
      self = try Column(namesOf: rows)
      fault = try rows.mismatch(at: odd, expecting: isDate || value.isDate && value.date == nil ? .date : .number)
      isFaulty = counts.numbers + counts.dates > counts.words || value.cell?.isAmbiguous == true
      return
    }
    least = try lowest.map { (values[$0], try rows.source(at: $0)) }
    seal()
  }

  init(namesOf rows: RowValues) throws {
    self.init(like: rows)
    var places: [String: Double] = [:]
    values = try (0..<rows.count).map { row in
      let value = try rows.finiteValue(row)
      let name = value.bool == false ? "" : value.text
      if let place = name.isEmpty ? .nan : places[name] { return place }
      places[name] = Double(names.count)
      names.append(name)
      return Double(names.count - 1)
    }
    seal()
  }

  init(colorsOf rows: RowValues) throws {
    self.init(like: rows)
    var places: [Color: Double] = [:]
    values = try (0..<rows.count).map { row in
      let value = try rows.finiteValue(row)
      guard !Self.isGap(value), let color = try value.converted(to: .color, in: rows.colorScheme).color else {
        return .nan
      }
      if let place = places[color] { return place }
      places[color] = Double(colors.count)
      colors.append(color)
      return Double(colors.count - 1)
    }
    seal()
  }

  /// Where a function has no value, as the logarithm of -1, there is a gap.
  init(samplesOf rows: RowValues) throws {
    self.init(like: rows)
    let results = (0..<rows.count).map { row in Result { try rows.value(row).converted(to: .number, in: .light) } }
    kind = .number
    values = results.map { (try? $0.get().number).flatMap { $0.isFinite ? $0 : nil } ?? .nan }
    if isEmpty {
      _ = try results.first?.get()
      throw Diagnostic(
        rule: "not-finite", "this function has no value anywhere in its `domain`", hint: "choose another `domain`",
        at: span)
    }
    seal()
  }

  private init(like rows: RowValues) {
    isPerRow = rows.isPerRow
    span = rows.span
    order = rows.order
  }

  func picking(_ rows: [Int]) -> Column {
    var own = self
    if isPerRow { own.values = rows.map { values[$0] } }
    return own
  }

  /// With `repeats`, a name that comes again is told apart by what follows a NUL in it.
  func asCategories(repeats: Bool) -> Column {
    guard kind != .category || repeats else { return self }
    var (own, places, counts) = (self, [String: Double](), [String: Int]())
    (own.kind, own.names) = (.category, [])
    own.values = values.map { value in
      guard !value.isNaN else { return value }
      var name =
        kind == .category
        ? names[Int(value)]
        : spellings[value] ?? (kind == .date ? CalendarDate(days: value)?.text : nil) ?? value.plainText
      if repeats {
        counts[name, default: 0] += 1
        name += "\0\(counts[name] ?? 0)"
      }
      if let place = places[name] { return place }
      places[name] = Double(own.names.count)
      own.names.append(name)
      return Double(own.names.count - 1)
    }
    return own
  }

  /// Throws unless it holds numbers, and none below `floor` if that is given.
  func requireNumbers(notBelow floor: Double? = nil, for purpose: String = "") throws(Diagnostic) {
    guard kind == .number || isEmpty else {
      throw fault
        ?? Diagnostic(
          rule: "wrong-type", "expected numbers, found dates", hint: "choose a field that holds numbers", at: span)
    }
    if let unitClash { throw unitClash }
    guard let floor, let least, least.value < floor else { return }
    throw Diagnostic(
      rule: "out-of-range", "\(least.source) is \(least.value < 0 ? "negative" : "zero"), which \(purpose) cannot show",
      hint: "leave such rows out, as in `[r for r in rows if r.value > 0]`", at: span)
  }

  private mutating func seal() {
    var sum = Digest().adding(kind == .number ? 0 : kind == .date ? 1 : 2).adding(isPerRow ? 1 : 0)
    for value in values { sum = sum.adding(bits: value.bitPattern) }
    for name in names + [unit.prefix, unit.suffix] + order + spellings.values.sorted() { sum = sum.adding(name) }
    digest = colors.reduce(sum) { Value.color($1).hashed(into: $0) }
  }

  private static func isGap(_ value: Value) -> Bool {
    value == .none || value.cell?.isGap == true
      || value.string.map { $0.isEmpty || Cell.missingNumbers.contains($0.lowercased()) } == true
  }

  /// Text that starts with its year, as dates in a scene or in JSON do.
  private static func date(spelling value: Value) -> CalendarDate? {
    guard let text = value.string, text.utf8.count >= 7, Int(text.prefix(4)) != nil else { return nil }
    return try? value.asDate()
  }
}

extension RowValues {
  fileprivate func finiteValue(_ row: Int) throws -> Value {
    let own = try value(row)
    guard !own.isFinite else { return own }
    throw Diagnostic(
      rule: "not-finite", "\(try source(at: row)) cannot be drawn",
      hint: "look for a division by zero; empty text leaves a gap", at: span)
  }

  /// Such as "`12` at sales.csv:4, in the column `units`".
  func source(at row: Int) throws -> String {
    let own = try value(row)
    return "`\(own.text.prefix(40))`"
      + ((own.cell?.place ?? place(ofRow: row)).map { " at \($0)" } ?? (isPerRow ? " in row \(row + 1)" : ""))
      + columnName(of: own, at: row)
  }

  /// Plain words do not know their file, but the numbers beside them do.
  func place(ofRow row: Int) -> String? {
    row < rows.count ? rows[row].record?.values.lazy.compactMap(\.cell).first?.place : nil
  }

  fileprivate func mismatch(at row: Int, expecting type: ValueType) throws -> Diagnostic {
    let own = try value(row)
    let hint = "correct it, or empty it to leave a gap; if these are names, give the axis `type: category`"
    if var error = own.cell?.isAmbiguous == true ? own.cell?.mismatch(type) : nil {
      error.message += columnName(of: own, at: row)
      return error.located(at: span)
    }
    return Diagnostic(rule: "wrong-type", "expected \(type.noun), found \(try source(at: row))", hint: hint, at: span)
  }

  private func columnName(of value: Value, at row: Int) -> String {
    guard row < rows.count, let record = rows[row].record, let place = record.values.firstIndex(of: value) else {
      return ""
    }
    return ", in the column `\(record.names[place].prefix(40))`"
  }
}

extension Parameter<Column?> {
  /// Numbers, dates or categories.
  init(column name: String, options: RowReading.Options = [], _ summary: String) {
    self.init(name, .any, RowReading(options) { try Column($0) }, summary)
  }

  init(names name: String, options: RowReading.Options = [], _ summary: String) {
    self.init(name, .any, RowReading(options.union(.words)) { try Column(namesOf: $0) }, summary)
  }

  init(colors name: String, _ summary: String) {
    self.init(name, .color, RowReading { try Column(colorsOf: $0) }, summary)
  }

  init(_ name: String, _ type: ValueType, _ reading: RowReading, _ summary: String) {
    let form = Form<Column>(.value(type)) { $0.unwrapped() ?? Column(.number, values: []) }
    self.init(name, .optional(form), stage: .structure, summary, reading: .eachRow(reading))
  }
}
