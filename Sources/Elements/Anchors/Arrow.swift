import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Arrow: Annotation {
  enum Heads: String, CaseIterable, Sendable {
    case end, start, both, none
  }

  /// Its label, which cross-fades.
  private struct Words: Appearance {
    let block: TextBlock?

    var digest: Digest { block?.digest ?? Digest() }
    var stretches: Bool { true }
  }

  private static let from: Parameter<Anchor> = Parameter(
    "from", .anchor, "A tag, or a point in the container.", reading: .tag)
  private static let to: Parameter<Anchor> = Parameter("to", .anchor, "The same.", reading: .tag)
  static let bend: Parameter<Double> = Parameter(
    "bend", .number(in: -10...10), default: "0", "How far it bows to the left of its way, as a share of its length.")
  static let elbow: Parameter<Bool> = Parameter(
    "elbow", .bool, default: "false", "Whether it runs in right angles instead.")
  static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to draw it.")
  static let heads: Parameter<Heads> = Parameter("heads", .choice, default: "end", "Which ends have one.")
  static let label: Parameter<String?> = Parameter(
    "label", .optional(.string), stage: .structure,
    "Words in a break at its middle, or beside a short arrow, in the inherited font.")
  static let lineWidth: Parameter<Double?> = Parameter(
    "lineWidth", .optional(.number(in: .notNegative)),
    "In points. It suits the canvas unless given, and the heads follow it.")
  static let gap: Parameter<Double?> = Parameter(
    "gap", .optional(.number(in: .notNegative)), "From each view's edge; three line widths unless given.")

  var declaration: Declaration {
    Declaration(
      .view, "arrow", "An arrow from the edge of one tagged view to that of another. It takes no room.",
      example: """
        hstack:
          spacing: 50
          children:
            - {circle: teal, modifiers: [{frame: {width: 40}}, {tag: a}]}
            - arrow: {from: a, to: b, bend: 0.2, label: next}
            - {roundedRectangle: {cornerRadius: 8, fill: orange}, modifiers: [{frame: {width: 40, height: 40}}, {tag: b}]}
        """,
      parameters: [
        Self.from, Self.to, Self.bend, Self.elbow, Self.progress, Self.heads, Self.label, Stroke.style, Self.lineWidth,
        Stroke.dash, Stroke.dashPhase, Self.gap,
      ], traits: [.showsText])
  }

  func derive(_ arguments: inout WrittenArguments) {
    arguments.findAnchor(Self.from)
    arguments.findAnchor(Self.to)
  }

  func textLength(_ arguments: Arguments) -> Int { arguments[Self.label]?.utf8.count ?? 0 }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    guard let words = arguments[Self.label], !words.isEmpty else { return Words(block: nil) }
    var settings = context.inherited[TextSettings.key]
    settings.alignment = settings.alignment ?? 0.5
    settings.font.enlargeDefault(to: (7 * context.sceneContext.canvas.lineWidth).rounded())
    return Words(block: try Paragraph(words, settings: settings, in: context).block(in: Proposal()))
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let width = view[Self.lineWidth] ?? view.canvas.lineWidth
    let course = ArrowLine(from: view[Self.from], to: view[Self.to], gap: view[Self.gap] ?? 3 * width)
    let whole = view[Self.elbow] ? course.inRightAngles(cornerRadius: 4 * width) : course.curved(by: view[Self.bend])
    let measured = MeasuredPath(whole)
    let drawn = measured.length * view[Self.progress]
    guard drawn > 0, width > 0, let (middle, way) = measured.place(at: measured.length / 2) else { return .empty }
    let box = whole.controlBounds.inset(by: -3 * width)
    var node = try Self.line(
      along: whole, measured, upTo: drawn, width: width, view,
      paint: view.paint(view[Stroke.style] ?? view.foreground, in: box))
    if let block = (view.placed.appearance as? Words)?.block {
      var rect = Rect(center: middle, size: block.size)
      let covered = abs(way.x) * rect.width + abs(way.y) * rect.height
      let isBeside = covered + 16 * width > measured.length
      if isBeside { rect = course.place(rect, beside: way, clearance: 2 * width) }
      // The line parts for the label once the head has passed it.
      let beyond = (measured.length + (isBeside ? 0 : covered)) / 2 + 7 * width
      let start = min(beyond, 0.85 * measured.length)
      let shown = ((drawn - start) / (measured.length - start)).clamped(to: 0...1)
      let room = Rect(
        center: middle, size: Size(width: (rect.width + 4 * width) * shown, height: (rect.height + width) * shown))
      node = .group([
        isBeside
          ? node
          : .clip(Path(Path(box.union(room).inset(by: -1)).segments + Path(room).segments, fillRule: .evenOdd), node),
        try TextPainter(block, view: view.moved(to: rect)).draw().faded(to: shown),
      ])
    }
    return node.faded(to: min(course.from.opacity, course.to.opacity))
  }

  /// The shaft with its heads.
  static func line(
    along whole: Path, _ measured: MeasuredPath, upTo drawn: Double, width: Double, _ view: ShownView, paint: Paint
  ) -> RenderNode {
    let heads = view[Self.heads]
    let (hasStart, hasEnd) = (heads == .start || heads == .both, heads == .end || heads == .both)
    // Heads grow with the line until there is room for them.
    let size = min(5 * width, drawn / (heads == .both ? 2.5 : 1.25))
    func head(at tip: Double, base: Double) -> [Path.Segment] {
      guard let point = measured.place(at: tip)?.point, let back = measured.place(at: base)?.point else { return [] }
      let side = Point(x: point.y - back.y, y: back.x - point.x) * 0.45
      return [.move(point), .line(back + side), .line(point + (back - point) * 0.85), .line(back - side), .close]
    }
    let outline = (hasStart ? head(at: 0, base: size) : []) + (hasEnd ? head(at: drawn, base: drawn - size) : [])
    var style = StrokeStyle(width: min(width, size / 2))
    (style.cap, style.join) = (.round, .round)
    (style.dash, style.dashPhase) = (view[Stroke.dash] ?? [], view[Stroke.dashPhase])
    let shaft = whole.trimmed(
      from: (hasStart ? 0.7 * size : 0) / measured.length, to: (drawn - (hasEnd ? 0.7 * size : 0)) / measured.length)
    func both(_ paint: Paint) -> RenderNode { .group([.stroke(shaft, style, paint), .fill(Path(outline), paint)]) }
    // Where a head lies over the line, a translucent paint would show twice.
    guard paint.isOpaque != true else { return both(paint) }
    return .mask(both(.color(.black)), content: .fill(Path(whole.controlBounds.inset(by: -3 * width)), paint))
  }
}
