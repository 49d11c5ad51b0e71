import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct TextOnPath: ViewBehavior {
  private struct Words: Appearance {
    let block: TextBlock

    var digest: Digest { block.digest }
    var stretches: Bool { true }
  }

  private static let text: Parameter<String> = Parameter("text", .string, stage: .structure, "The words, on one line.")
  private static let shape: Parameter<ViewShape> = Parameter(
    "shape", .shape, default: "circle", "Its outline is the baseline.")
  private static let at: Parameter<Double> = Parameter(
    "at", .number, default: "0.5",
    "Where the text lies, as a share of the outline's length. The top of a circle is 0.75.")
  private static let alignment: Parameter<Double> = Parameter(
    "alignment", .choice([("leading", 0.0), ("center", 0.5), ("trailing", 1)]), default: "center",
    "The part of the text that lies there.")
  private static let isReversed: Parameter<Bool> = Parameter(
    "reversed", .bool, default: "false", "Whether it reads against the outline, as at the bottom of a circle.")

  var declaration: Declaration {
    Declaration(
      .view, "textOnPath", "A line of text along the outline of a shape, which fills the room offered.",
      example: "{textOnPath: {text: Round and round, at: 0.75}, modifiers: [{padding: 14}]}",
      parameters: [Self.text, Self.shape, Self.at, Self.alignment, Self.isReversed], traits: [.showsText])
  }

  func textLength(_ arguments: Arguments) -> Int { arguments[Self.text].utf8.count }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    Words(
      block: try Paragraph(arguments[Self.text], settings: context.inherited[TextSettings.key], in: context).block(
        in: Proposal()))
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let path = MeasuredPath(try view[Self.shape].path(in: view.rect))
    guard let block = (view.placed.appearance as? Words)?.block, path.length > 0 else { return .empty }
    var painter = TextPainter(block, view: view)
    let start = painter.origin + Point(x: block.size.width * view[Self.alignment], y: block.baselines[0])
    let way: Double = view[Self.isReversed] ? -1 : 1
    let distance = view[Self.at] * path.length
    painter.bend = { middle in
      guard let (point, direction) = path.place(at: distance + way * (middle.x - start.x)) else { return .identity }
      let ahead = direction * way
      let onPath = Affine(a: ahead.x, b: ahead.y, c: -ahead.y, d: ahead.x, tx: point.x, ty: point.y)
      return Affine.translation(-Point(x: middle.x, y: start.y)).then(onPath)
    }
    return try painter.draw()
  }
}
