import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct MapView: InPlaceBehavior {
  private static let regions: Parameter<Regions?> = Parameter(
    "regions", Form(.file) { $0.unwrapped() }, default: "world", stage: .structure,
    "`world`, or a GeoJSON file. In the keys that follow, `item` has a region's properties.",
    reading: .rows(
      RowSource(words: ["world"]) { name, assets in
        name.text == "world" ? Regions.world : try Regions(geoJSON: assets.json(at: name.text), path: name.text)
      }))
  private static let fill: Parameter<Column?> = Parameter(
    colors: "fill", "Each region's colour, unless `choropleth` gives it one.")
  private static let label: Parameter<Column?> = Parameter(
    names: "label", "Words in each region. Of many, only those that fit show.")
  private static let choropleth: Parameter<Arguments?> = Parameter(
    "choropleth", .optional(.record(Choropleth.parameters)), stage: .structure, "Colours the regions by a table.")
  private static let points: Parameter<[Arguments]?> = Parameter(
    "points", .optional(.list(.record(MapContent.pinParameters))), stage: .structure, "Dots, with their labels.")
  private static let routes: Parameter<[Arguments]?> = Parameter(
    "routes", .optional(.list(.record(MapContent.routeParameters))), stage: .structure, "Lines along great circles.")
  private static let projection: Parameter<Projection.Kind> = Parameter(
    "projection", .choice, default: "equalEarth", stage: .structure, "Only Equal Earth keeps areas in proportion.")
  private static let focus: Parameter<Column?> = Parameter(
    names: "focus", options: .listOnly,
    "A region, or a list of them, to fit in the view. It flies there when this changes. Empty text shows all.")
  private static let hasLegend: Parameter<Bool> = Parameter(
    "legend", .bool, default: "true", stage: .structure, "Whether a choropleth has one.")
  static let center: Parameter<Point?> = Parameter(
    "center", .optional(.point), "`[longitude, latitude]`. Move it to turn the globe."
  ) { point, _ in try Places.check(point.point ?? .zero) }
  static let zoom: Parameter<Double> = Parameter(
    "zoom", .number(in: 0.01...1e6), default: "1", "Enlarges what would show without it.")
  static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to draw the routes in.")
  static let border: Parameter<Color?> = Parameter("border", .optional(.color), "Of the lines between regions.")
  static let ocean: Parameter<Color?> = Parameter("ocean", .optional(.color), "Of all that is no region.")
  static let graticule: Parameter<Bool?> = Parameter(
    "graticule", .optional(.bool), stage: .structure, "Whether meridians and parallels show. They do on the globe.")

  private static let fixed: [any AnyParameter] = [
    regions, fill, label, Mark.tag, choropleth, points, routes, projection, focus, Chart.colors, hasLegend, graticule,
  ]

  var declaration: Declaration {
    Declaration(
      .view, "map",
      "The world or your own regions, with colours from data, dots and routes. It fills the space it is offered.",
      example: #"map: {fill: "orange if item.continent == 'Africa' else gray", routes: [{from: Brazil, to: India}]}"#,
      parameters: Self.fixed + [Self.center, Self.zoom, Self.progress, Self.border, Self.ocean], traits: [.showsText])
  }

  var tagsParts: Bool { true }
  var movesContent: Bool { true }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    guard let regions = arguments[Self.regions] else { return nil }
    let (labels, scheme) = (LabelMaker(in: context), context.sceneContext.canvas.colorScheme)
    var map = MapContent(
      regions: regions, kind: arguments[Self.projection], labels: labels,
      digest: arguments.contentDigest(ofFirst: Self.fixed.count).adding(labels.digest))
    for column in [Self.fill, Self.label, Mark.tag].compactMap({ arguments[$0] })
    where column.isPerRow && column.values.count != regions.shapes.count {
      throw Diagnostic(
        rule: "wrong-type", "this has \(column.values.count) values for \(regions.shapes.count) regions",
        hint: "write an expression of `item`", at: column.span)
    }
    let choropleth = try context.blaming(Self.choropleth) {
      try arguments[Self.choropleth].map {
        try Choropleth(
          $0, regions: regions, palette: Palette(arguments[Chart.colors], in: scheme), language: labels.language)
      }
    }
    if let warning = choropleth?.warning { context.sceneContext.warn(warning) }
    let fills = arguments[Self.fill]
    map.fills = regions.shapes.indices.map { choropleth?.colors[$0] ?? fills?.color(at: $0) }
    (map.names, map.tags, map.choropleth) = (
      arguments[Self.label], arguments[Mark.tag], arguments[Self.hasLegend] ? choropleth : nil
    )
    map.focus =
      try arguments[Self.focus].map { column in try column.names.map { try regions.require($0, at: column.span) } }
      ?? []
    let accent = Palette(nil, in: scheme)[3]
    try context.blaming(Self.points) {
      for entry in arguments[Self.points] ?? [] { try map.addPins(entry, color: accent) }
    }
    try context.blaming(Self.routes) {
      for entry in arguments[Self.routes] ?? [] { try map.addRoutes(entry, color: accent) }
    }
    return map
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { proposal.filled(ideal: Size(width: 480, height: 240)) }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    box.appearance(filling: size(of: box, in: proposal), MapSheet.init)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try blend([WeightedContent(view, weight: 1, pull: 1)]) ?? .empty
  }

  func blend(_ contents: [WeightedContent]) throws -> RenderNode? {
    guard let view = contents.last?.view,
      let frame = MapFrame(contents.map { ($0.view.placed.appearance, $0.weight, $0.pull) }, view.arguments)
    else { return nil }
    var painter = MapPainter(frame, in: view)
    return try painter.draw().placed(from: frame.size, in: view.rect)
  }
}
