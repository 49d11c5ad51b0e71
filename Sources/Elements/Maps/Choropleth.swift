import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A table joined to a map's regions, with a colour for each value.
struct Choropleth: Sendable {
  /// The rows' names for their regions, with where each was written.
  private struct Names: Digested, Sendable {
    let all: [(name: String, place: String?)]
    let span: SourceSpan

    var digest: Digest { all.reduce(Digest()) { $0.adding($1.name) } }
  }

  private static let value: Parameter<Column?> = Parameter(
    column: "value", "A number for a ramp of colours, or a category. An empty cell leaves its region plain.")
  private static let region: Parameter<Names?> = Parameter(
    "region", Form<Names??>.optional(Form(.value(.any)) { $0.unwrapped() }).map { $0 ?? nil }, stage: .structure,
    "Each row's ISO code or name. Without it and `data`, the rows are the regions' own.",
    reading: .eachRow(
      RowReading { rows in
        Names(all: try (0..<rows.count).map { (try rows.value($0).text, rows.place(ofRow: $0)) }, span: rows.span)
      }))
  static let parameters: [any AnyParameter] = [
    value, region, Mark.data, AxisOptions.title, AxisOptions.kind, AxisOptions.domain, AxisOptions.format,
    AxisOptions.prefix, AxisOptions.suffix,
  ]

  /// By region.
  private(set) var colors: [Color?]
  private(set) var ramp: (colors: ColorRamp, spelling: NumberSpelling)?
  private(set) var entries: [Legend.Entry] = []
  private(set) var warning: Diagnostic?
  let title: String?

  init(_ arguments: Arguments, regions: Regions, palette: Palette, language: String?) throws {
    colors = Array(repeating: nil, count: regions.shapes.count)
    title = arguments[AxisOptions.title]
    let names = arguments[Self.region]
    guard let written = arguments[Self.value], names != nil || arguments[Mark.data] == nil,
      !written.isPerRow || written.values.count == names?.all.count ?? colors.count
    else {
      throw Diagnostic(
        rule: "missing-key", "`choropleth` needs a `region` and a `value` for each row",
        hint: "write `{data: rows, region: item.country, value: item.share}`")
    }
    var dimension = try Dimension(arguments, columns: [written], isShare: false, language: language)
    if dimension.kind == .date { try written.requireNumbers() }
    let values = try dimension.admit(written)
    let rows = try names.map { try join($0, to: regions) } ?? colors.indices.map { ($0, $0) }
    let shown = rows.filter { !values[$0.row].isNaN }
    guard dimension.kind != .category else {
      entries = dimension.names.enumerated().map { Legend.Entry(name: $1, color: palette[$0]) }
      for (row, region) in shown { colors[region] = entries[Int(values[row])].color }
      return
    }
    for (row, _) in shown { dimension.include(values[row]) }
    let ends = dimension.given ?? (dimension.low, dimension.high)
    guard !shown.isEmpty else { return }
    let scale = palette.ramp(over: min(ends.from, ends.to)...max(ends.from, ends.to), isLog: dimension.isLog)
    let levels = scale.colors
    for (row, region) in shown { colors[region] = levels[scale.level(of: values[row])] }
    ramp = (scale, dimension.spelling)
  }

  private mutating func join(_ names: Names, to regions: Regions) throws(Diagnostic) -> [(row: Int, region: Int)] {
    func source(_ row: Int) -> String {
      "`\(names.all[row].name.prefix(40))` " + (names.all[row].place.map { "at \($0)" } ?? "in row \(row + 1)")
    }
    var (rows, unmatched) = ([Int: Int](), [Int]())
    for (row, own) in names.all.enumerated() {
      guard let region = regions.place(named: own.name) else {
        unmatched.append(row)
        continue
      }
      guard let earlier = rows.updateValue(row, forKey: region) else { continue }
      throw Diagnostic(
        rule: "duplicate-item", "\(source(earlier)) and \(source(row)) are the same region",
        hint: "keep one row for each, as in `[r for r in rows if r.year == year]`", at: names.span)
    }
    if let first = unmatched.first {
      let listed =
        unmatched.prefix(8).map(source).joined(separator: ", ")
        + (unmatched.count > 8 ? " and \(unmatched.count - 8) more" : "")
      warning = Diagnostic(
        .warning, rule: "unmatched-row", "no region matches \(listed)", hint: regions.hint(for: names.all[first].name),
        at: names.span)
    }
    return rows.map { ($1, $0) }
  }
}
