import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// One entry of a chart's `marks`, with its columns.
struct Mark: Sendable {
  enum Kind: String, CaseIterable, Sendable {
    case bar, line, area, point, rule, rectangle, sector, text, function

    var isCurve: Bool { self == .line || self == .area || self == .function }
  }

  enum Layout: String, CaseIterable, Sendable {
    case stacked, grouped, normalized, overlaid
  }

  /// The values of `x` at which a function is worked out.
  private struct Samples: LoadedRows, Digested {
    let rows: [Value]

    var digest: Digest { Value.list([rows[0], rows[rows.count - 1]]).hashed(into: Digest()) }
  }

  static let data: Parameter<Value?> = Parameter(
    "data", .optional(Form(.value(.list(.any))) { $0 }), stage: .structure,
    "Rows, which expressions read as `item` and `index`.", reading: .rows(RowSource()))
  static let x: Parameter<Column?> = Parameter(column: "x", "Numbers, dates or categories.")
  static let y: Parameter<Column?> = Parameter(column: "y", "The same.")
  static let xEnd: Parameter<Column?> = Parameter(column: "xEnd", "Where it ends, if it spans a range.")
  static let yEnd: Parameter<Column?> = Parameter(column: "yEnd", "The same.")
  static let series: Parameter<Column?> = Parameter(
    names: "series", options: .keepsOrder, "Rows with one name share a colour and an entry in the legend.")
  static let style: Parameter<Column?> = Parameter(colors: "style", "In place of its series' colour.")
  static let key: Parameter<Column?> = Parameter(names: "key", "Tells which row is which when the data changes.")
  static let label: Parameter<Column?> = Parameter(names: "label", "Words beside it.")
  static let tag: Parameter<Column?> = Parameter(
    names: "tag", options: .tags, "A name for arrows, highlights and the camera. An empty one tags nothing.")
  static let size: Parameter<Column?> = Parameter(
    column: "size", "A number from each row sets its area. One number for all is its diameter.")
  static let value: Parameter<Column?> = Parameter(
    column: "value", "A number that its colour stands for, or a sector's amount.")
  static let over: Parameter<Column?> = Parameter(
    column: "over", "Each row's date. The chart's `progress` then plays a race through them.")
  static let layout: Parameter<Layout?> = Parameter(
    "layout", .optional(.choice), stage: .structure, "How several series share a place; `stacked` unless given.")
  static let top: Parameter<Int?> = Parameter(
    "top", .optional(.count(in: 0...1e6)), stage: .structure, "Unless 0, shows only this many of the largest, in order."
  )
  static let values: Parameter<Bool?> = Parameter(
    "values", .optional(.bool), stage: .structure,
    "Whether its numbers are written beside it. They are, where there is room.")
  static let smooth: Parameter<Bool?> = Parameter(
    "smooth", .optional(.bool), stage: .structure, "Whether it curves. It never overshoots a value.")
  static let fill: Parameter<Bool?> = Parameter(
    "fill", .optional(.bool), stage: .structure, "Whether a tint fades away beneath it.")
  static let sorted: Parameter<Bool?> = Parameter(
    "sorted", .optional(.bool), stage: .structure, "`false` joins the rows in their own order, and not by `x`.")
  static let lineWidth: Parameter<Double?> = Parameter(
    "lineWidth", .optional(.number(in: 0...1e4)), stage: .structure, "In points.")
  static let dash: Parameter<[Double]?> = Parameter(
    "dash", .optional(.list(.number(in: .notNegative))), stage: .structure, "Lengths on and off in turn.")
  static let cornerRadius: Parameter<Double?> = Parameter(
    "cornerRadius", .optional(.number(in: .notNegative)), stage: .structure, "In points.")
  static let innerRadius: Parameter<Double?> = Parameter(
    "innerRadius", .optional(.number(in: 0...0.99)), stage: .structure,
    "As a share of the outer one; 0.62 unless given, and 0 for a pie.")
  static let opacity: Parameter<Double?> = Parameter(
    "opacity", .optional(.number(in: 0...1)), stage: .structure, "From 0 to 1.")
  private static let formula: Parameter<Column?> = Parameter(
    "y", .any, RowReading { try Column(samplesOf: $0) }, "An expression of `x`.")
  private static let domain: Parameter<Samples?> = Parameter(
    "domain", Form(.value(.point)) { $0.unwrapped() }, default: "[-10, 10]", stage: .structure, "`[from, to]` for `x`.",
    reading: .rows(
      RowSource(as: "x") { ends, _ in
        let ends = ends.point ?? .zero
        guard ends.length.isFinite else {
          throw Diagnostic(rule: "not-finite", "this `domain` has no end", hint: "write `[from, to]`")
        }
        return Samples(rows: (0...1200).map { .number(mix(ends.x, ends.y, Double($0) / 1200)) })
      }))

  /// One for each kind.
  static let entries: [Parameter<Arguments?>] = Kind.allCases.map { kind in
    let (own, summary): ([any AnyParameter], String) =
      switch kind {
      case .bar:
        (
          [y, x, xEnd, yEnd, key, layout, top, over, values, cornerRadius],
          "Upright, or sideways if `y` holds the categories."
        )
      case .line: ([y, x, smooth, fill, sorted, values, lineWidth, dash], "One for each series.")
      case .area: ([y, x, yEnd, layout, smooth, values, lineWidth], "From zero to `y`, or from `y` to `yEnd`.")
      case .point: ([y, x, size, value, label, key], "A dot for each row.")
      case .rule: ([y, x, xEnd, yEnd, label, key, lineWidth, dash], "A straight line at `x` or at `y`.")
      case .rectangle:
        (
          [x, y, xEnd, yEnd, value, label, key, values, cornerRadius],
          "A cell of a heat map, or a band from `x` to `xEnd`."
        )
      case .sector: ([value, key, innerRadius, values], "A share of a ring or a pie.")
      case .text: ([label, x, y, key], "Words at a place.")
      case .function: ([formula, domain, values, lineWidth, dash], "The graph of a function.")
      }
    let shared: [any AnyParameter] = [series, style, opacity, tag] + (kind == .function ? [] : [data])
    return Parameter(kind.rawValue, .optional(.record(own + shared)), stage: .structure, summary)
  }

  let kind: Kind
  let arguments: Arguments
  var x: Column?
  var y: Column?
  var xEnd: Column?
  var yEnd: Column?
  var series: Column?
  var style: Column?
  var tag: Column?
  var key: Column?
  var count: Int
  /// Whether `top` has been applied already.
  var isRanked: Bool = false

  subscript<Content>(parameter: Parameter<Content>) -> Content { arguments[parameter] }

  var layout: Layout { self[Self.layout] ?? .stacked }

  init(_ kind: Kind, _ arguments: Arguments) throws(Diagnostic) {
    self.kind = kind
    self.arguments = arguments
    (x, xEnd, yEnd) = (arguments[Self.x], arguments[Self.xEnd], arguments[Self.yEnd])
    y = arguments[Self.y] ?? arguments[Self.formula]
    (series, style, tag) = (arguments[Self.series], arguments[Self.style], arguments[Self.tag])
    key = arguments[Self.key]
    if let samples = arguments[Self.domain] { x = Column(.number, values: samples.rows.map { $0.number ?? .nan }) }
    let columns: [Column] = arguments.values.compactMap { $0.unwrapped() }
    count = (kind == .function ? x : columns.first(where: \.isPerRow))?.values.count ?? 1
    if let other = columns.first(where: { [count] in $0.isPerRow && $0.values.count != count }) {
      throw Diagnostic(
        rule: "wrong-type", "this has \(other.values.count) values, and the rest of its `\(kind)` has \(count)",
        hint: "give one for each row, or one for all", at: other.span)
    }
    let missing: String? =
      switch kind {
      case .sector: arguments[Self.value] == nil ? "`value`" : nil
      case .rule, .rectangle: x == nil && y == nil ? "`x` or `y`" : nil
      case .text: x == nil || y == nil || arguments[Self.label] == nil ? "`x`, `y` and `label`" : nil
      default: y == nil ? "`y`" : nil
      }
    if let missing {
      throw Diagnostic(
        rule: "missing-key", "`\(kind)` needs \(missing)", hint: "write an expression such as `item.value`",
        at: columns.first?.span)
    }
    if x == nil, ![.sector, .rule, .rectangle].contains(kind) {
      x = Column(.number, values: (0..<count).map { Double($0 + 1) })
    }
  }

  /// An entry may hold several kinds.
  static func all(in entries: [Arguments]) throws -> [Mark] {
    try entries.flatMap { entry in
      try zip(Kind.allCases, Self.entries).compactMap { kind, parameter in
        try entry[parameter].map { try Mark(kind, $0) }
      }
    }
  }
}
