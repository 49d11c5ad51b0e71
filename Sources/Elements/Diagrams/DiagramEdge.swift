import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// An arrow of a diagram. It takes the course that the diagram gives it, and its ends stay on the nodes as they move.
struct DiagramEdge: Annotation {
  struct Content: Sendable {
    let label: TextBlock?
    let em: Double
  }

  /// From the top left of the diagram.
  struct Route: Lettering {
    let path: Path
    let label: TextBlock?
    let labelCenter: Point
    let axis: Axis

    var digest: Digest { path.digest.adding(label?.digest ?? Digest()).adding(labelCenter) }
    var stretches: Bool { true }
    var words: String { label?.words ?? "" }
    var isTruncated: Bool { false }
    var breaksWord: Bool { false }
    var isBold: Bool { label?.isBold == true }
  }

  static let from: Parameter<String> = Parameter("from", .string, stage: .structure, "A node's id.")
  static let to: Parameter<String> = Parameter(
    "to", .string, stage: .structure, "The same. It is there while both nodes are.")
  private static let start: Parameter<Anchor?> = Parameter("start", .optional(.anchor), "", reading: .derived)
  private static let end: Parameter<Anchor?> = Parameter("end", .optional(.anchor), "", reading: .derived)

  var declaration: Declaration {
    Declaration(
      .view, "edge", "", example: "",
      parameters: [
        Self.from, Self.to, Arrow.bend, Arrow.elbow, Arrow.progress, Arrow.heads, Arrow.label, Stroke.style,
        Arrow.lineWidth,
        Stroke.dash, Stroke.dashPhase, Arrow.gap, Self.start, Self.end,
      ], traits: [.showsText])
  }

  func derive(_ arguments: inout WrittenArguments) {
    arguments.findAnchor(Self.start, namedBy: Self.from)
    arguments.findAnchor(Self.end, namedBy: Self.to)
  }

  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) { traits.values.zIndex = -1 }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    // In a table of people and their managers, the first has none.
    for end in [Self.from, Self.to] where !arguments[end].isEmpty {
      try context.blaming(end) { try context.requireNode(arguments[end]) }
    }
    var settings = context.inherited[TextSettings.key]
    let em = settings.font.resolved.font.size
    settings.font.resize(to: 0.8 * em)
    settings.alignment = settings.alignment ?? 0.5
    let words = arguments[Arrow.label].flatMap { $0.isEmpty ? nil : $0 }
    return Content(
      label: try words.map { try Paragraph($0, settings: settings, in: context).block(in: Proposal()) }, em: em)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try blend([WeightedContent(view, weight: 1, pull: 1)]) ?? .empty
  }

  func blend(_ contents: [WeightedContent]) throws -> RenderNode? {
    let routes = contents.compactMap { own in
      (own.view.placed.appearance as? Route).map { (route: $0, weight: own.weight) }
    }
    guard let view = contents.last?.view, let last = routes.last?.route, let from = view[Self.start],
      let to = view[Self.end],
      let content = view.placed.node.content as? Content
    else { return .empty }
    let width = view[Arrow.lineWidth] ?? max(1, content.em / 12)
    let course = ArrowLine(from: from, to: to, gap: view[Arrow.gap] ?? 2 * width)
    let planned = Self.mean(of: routes)
    let points = planned.points
    let shifts = (start: from.rect.center - points[0], end: to.rect.center - points[points.count - 1])
    let pinned = points.enumerated().map {
      $1 + shifts.start + (shifts.end - shifts.start) * (Double($0) / Double(points.count - 1))
    }
    let isFree = view[Arrow.elbow] || view[Arrow.bend] != 0
    let whole =
      !isFree
      ? course.following(Path(commands: planned.commands, points: pinned))
      : view[Arrow.elbow]
        ? course.inRightAngles(cornerRadius: 4 * width, along: last.axis) : course.curved(by: view[Arrow.bend])
    let measured = MeasuredPath(whole)
    let progress = view[Arrow.progress]
    guard progress > 0, width > 0, let (middle, way) = measured.place(at: measured.length / 2) else { return .empty }
    let paint = try view.paint(
      view[Stroke.style] ?? quietForeground(of: view), in: whole.controlBounds.inset(by: -3 * width))
    var nodes = [Arrow.line(along: whole, measured, upTo: measured.length * progress, width: width, view, paint: paint)]
    let total = routes.reduce(0) { $0 + ($1.route.label == nil ? 0 : $1.weight) }
    let center = routes.reduce((shifts.start + shifts.end) * 0.5) {
      $0 + $1.route.labelCenter * ($1.route.label == nil ? 0 : $1.weight / total)
    }
    for (place, own) in routes.enumerated() {
      guard let label = own.route.label, total > 0,
        !routes[(place + 1)...].contains(where: { $0.route.words == label.words })
      else { continue }
      let rect =
        isFree
        ? course.place(Rect(center: middle, size: label.size), beside: way, clearance: 2 * width)
        : Rect(center: center, size: label.size)
      let share = routes.reduce(0) { $0 + ($1.route.words == label.words ? $1.weight : 0) }
      nodes.append(try TextPainter(label, view: view.moved(to: rect)).draw().faded(to: share * (2 * progress - 1)))
    }
    return RenderNode(grouping: nodes).faded(to: min(from.opacity, to.opacity))
  }

  private func quietForeground(of view: ShownView) -> Style {
    guard case .color(let color) = view.foreground else { return view.foreground }
    return .color(color.mixed(with: Color(hex: 0x808088, alpha: color.alpha), by: 0.6))
  }

  /// Courses of any shapes are mixed point by point, at equal shares of their lengths.
  private static func mean(of routes: [(route: Route, weight: Double)]) -> Path {
    guard routes.count > 1 else { return routes[0].route.path }
    let paths = routes.map { MeasuredPath($0.route.path) }
    let count = Int(saturating: paths[paths.count - 1].length / 4).clamped(to: 8...256)
    let points = (0...count).map { step in
      zip(paths, routes).reduce(Point.zero) {
        $0 + ($1.0.place(at: $1.0.length * Double(step) / Double(count))?.point ?? .zero) * $1.1.weight
      }
    }
    return Path(commands: "M" + String(repeating: "L", count: count), points: points)
  }
}
