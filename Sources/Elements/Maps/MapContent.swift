import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// All that a map shows in one state, before it has a size.
struct MapContent: Sendable {
  struct Pin: Sendable {
    let key: Digest
    let place: Point
    /// In points if `isFixed`, and otherwise in ems.
    let radius: Double
    let isFixed: Bool
    let color: Color
    let label: String?
    let tag: String?
  }

  struct Route: Sendable {
    let key: Digest
    let from: Point
    let to: Point
    let progress: Double
    let color: Color
    let options: Arguments
  }

  private static let at: Parameter<Places?> = Parameter(
    places: "at", "`[longitude, latitude]`, or a region's name or code.")
  private static let from: Parameter<Places?> = Parameter(
    places: "from", "`[longitude, latitude]`, or a region's name or code.")
  private static let to: Parameter<Places?> = Parameter(places: "to", "The same.")
  private static let progress: Parameter<Column?> = Parameter(column: "progress", "From 0 to 1, in place of the map's.")
  static let pinParameters: [any AnyParameter] = [
    at, Mark.label, Mark.size, Mark.style, Mark.key, Mark.tag, Mark.data, ParameterDescriptor.repetition,
  ]
  static let routeParameters: [any AnyParameter] = [
    from, to, progress, Mark.style, Mark.lineWidth, Mark.dash, Mark.data, ParameterDescriptor.repetition,
  ]

  let regions: Regions
  let kind: Projection.Kind
  let labels: LabelMaker
  let digest: Digest
  /// By region; `nil` is plain land.
  var fills: [Color?] = []
  var names: Column?
  var tags: Column?
  var choropleth: Choropleth?
  var focus: [Int] = []
  var pins: [Pin] = []
  var routes: [Route] = []

  mutating func addPins(_ entry: Arguments, color: Color) throws {
    guard let places = entry[Self.at] else { return }
    let sizes = entry[Mark.size]
    try sizes?.requireNumbers(notBelow: 0, for: "a dot's size")
    let (count, largest) = (try Self.rowCount(of: entry), sizes?.values.reduce(0) { $1 > $0 ? $1 : $0 } ?? 0)
    for row in 0..<count where sizes?[row].isNaN != true {
      guard let place = try places.point(at: row, among: regions) else { continue }
      let label = entry[Mark.label]?.name(at: row)
      let radius =
        sizes.map { $0.isPerRow ? 1.3 * ($0[row] / max(largest, 1e-300)).squareRoot() : min($0[0], 1e4) / 2 } ?? 0.24
      pins.append(
        Pin(
          key: (entry[Mark.key]?.name(at: row) ?? label).map(Digest().adding) ?? Digest().adding(place), place: place,
          radius: radius * (sizes?.isPerRow == false ? 1 : Plot.crowding(of: count)), isFixed: sizes?.isPerRow == false,
          color: entry[Mark.style]?.color(at: row) ?? color.opacity(sizes?.isPerRow == true ? 0.75 : 1), label: label,
          tag: entry[Mark.tag]?.name(at: row)))
    }
  }

  mutating func addRoutes(_ entry: Arguments, color: Color) throws {
    try entry[Self.progress]?.requireNumbers()
    for row in 0..<(try Self.rowCount(of: entry)) {
      guard let from = try entry[Self.from]?.point(at: row, among: regions),
        let to = try entry[Self.to]?.point(at: row, among: regions)
      else { continue }
      routes.append(
        Route(
          key: Digest().adding(from).adding(to), from: from, to: to, progress: entry[Self.progress]?[row] ?? .nan,
          color: entry[Mark.style]?.color(at: row) ?? color, options: entry))
    }
  }

  private static func rowCount(of entry: Arguments) throws(Diagnostic) -> Int {
    let counts = entry.values.compactMap { value in
      value.unwrapped(as: Places.self).flatMap { $0.isPerRow ? $0.count : nil }
        ?? value.unwrapped(as: Column.self).flatMap { $0.isPerRow ? $0.values.count : nil }
    }
    guard Set(counts).count <= 1 else {
      throw Diagnostic(
        rule: "wrong-type", "these lists have different lengths", hint: "give one value for each row, or one for all")
    }
    return counts.first ?? 1
  }
}
