import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Highlight: Annotation {
  private enum Kind: String, CaseIterable, Sendable {
    case box, underline, circle, spotlight
  }

  private static let around: Parameter<Anchor> = Parameter("around", .anchor, "A tag.", reading: .tag)
  private static let kind: Parameter<Kind> = Parameter(
    "kind", .choice, default: "box", "A `spotlight` dims all else that lies behind it.")
  private static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to draw it.")
  private static let style: Parameter<Style?> = Parameter(
    "style", .optional(.style), "Orange unless given, or for a spotlight a translucent black.")
  private static let lineWidth: Parameter<Double?> = Parameter(
    "lineWidth", .optional(.number(in: .notNegative)), "In points. It suits the canvas unless given.")
  private static let padding: Parameter<Double?> = Parameter(
    "padding", .optional(.number), "From the view's edge; three line widths unless given, or one for an underline.")

  var declaration: Declaration {
    Declaration(
      .view, "highlight", "Marks a tagged view with a box, an underline, a circle or a spotlight. It takes no room.",
      example:
        "zstack: [{text: Look here, modifiers: [{font: title}, {tag: words}]}, {highlight: {around: words, kind: circle}}]",
      parameters: [Self.around, Self.kind, Self.progress, Self.style, Self.lineWidth, Self.padding])
  }

  func derive(_ arguments: inout WrittenArguments) { arguments.findAnchor(Self.around) }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let (anchor, kind, progress) = (view[Self.around], view[Self.kind], view[Self.progress])
    var line = StrokeStyle(width: view[Self.lineWidth] ?? view.canvas.lineWidth)
    (line.cap, line.join) = (.round, .round)
    let padding = view[Self.padding] ?? line.width * (kind == .underline ? 1 : 3)
    let rect = anchor.rect.inset(by: -padding)
    let box = Path(
      rect, cornerRadius: anchor.cornerRadius + max(0, padding),
      style: anchor.cornerRadius * 2 < min(anchor.rect.width, anchor.rect.height) - 0.01 ? .continuous : .circular)
    guard kind != .spotlight else {
      let reach = 8 * (view.canvas.size.width + view.canvas.size.height)
      let around = Path(Path(rect.inset(by: -reach)).segments + box.segments, fillRule: .evenOdd)
      let paint = try view.paint(view[Self.style] ?? .color(Color.black.opacity(0.65)), in: rect)
      return RenderNode.fill(around, paint).faded(to: progress * anchor.opacity)
    }
    let path =
      switch kind {
      case .underline:
        Path([.move(Point(x: anchor.rect.minX, y: rect.maxY)), .line(Point(x: anchor.rect.maxX, y: rect.maxY))])
      case .circle: Self.ellipse(around: anchor, padding: padding)
      case .box, .spotlight: box
      }
    let orange = Color(named: "orange", in: view.canvas.colorScheme) ?? .black
    let paint = try view.paint(view[Self.style] ?? .color(orange), in: rect)
    return RenderNode.stroke(path.trimmed(from: 0, to: progress), line, paint).faded(to: anchor.opacity)
  }

  /// It clears the view's corners, and a long line of text is not left inside a far longer loop.
  private static func ellipse(around anchor: Anchor, padding: Double) -> Path {
    let size = anchor.rect.size
    let roundness = min(1, 2 * anchor.cornerRadius / max(size.width, size.height, 1e-9))
    let lean = (size.width - size.height) / max(size.width + size.height, 1e-9)
    func side(_ length: Double, share: Double) -> Double {
      length * FlipbookCore.mix(1 / share.squareRoot(), 1, roundness) + padding
    }
    let outer = Size(
      width: side(size.width, share: 0.5 + 0.25 * lean), height: side(size.height, share: 0.5 - 0.25 * lean))
    return Path(ellipseIn: Rect(center: anchor.rect.center, size: outer).inset(by: -padding * roundness / 2))
  }
}
