import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A box around some nodes of a diagram, which gives it its rectangle.
struct DiagramGroup: InPlaceBehavior, TaggingElement {
  private struct Content: Sendable {
    let label: Paragraph?
    let em: Double
  }

  static let id: Parameter<String> = Parameter(
    "id", .string, stage: .structure, "Its name in other groups, and its tag.")
  static let members: Parameter<[String]> = Parameter(
    "nodes", .list(.string), stage: .structure, "The ids of its nodes, and of the groups inside it.")
  private static let label: Parameter<String?> = Parameter(
    "label", .optional(.string), stage: .structure, "Words at its top.")
  private static let tint: Parameter<Color> = Parameter("tint", .color, default: "gray", "Its colour.")

  var declaration: Declaration {
    Declaration(
      .view, "group", "", example: "", parameters: [Self.id, Self.members, Self.label, Self.tint], traits: [.showsText])
  }

  var tagParameter: any AnyParameter { Self.id }

  func role(_ arguments: Arguments) -> Role { .tag(arguments[Self.id]) }
  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) { traits.values.zIndex = -2 }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    try context.blaming(Self.members) { for id in arguments[Self.members] { try context.requireNode(id) } }
    var settings = context.inherited[TextSettings.key]
    let em = settings.font.resolved.font.size
    settings.font.resize(to: 0.8 * em)
    return Content(label: try arguments[Self.label].map { try Paragraph($0, settings: settings, in: context) }, em: em)
  }

  func generatedViews(from content: (any Sendable)?) -> [GeneratedView] {
    (content as? Content)?.label.map { [GeneratedView(Text.entry, content: $0, key: Digest())] } ?? []
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size { proposal.filled() }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    let em = (box.node.content as? Content)?.em ?? 0
    return box.children.map { _ in Placement(origin: Point(x: 0.7 * em, y: 0.4 * em), proposal: Proposal()) }
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let em = (view.placed.node.content as? Content)?.em ?? 0
    let outline = Path(view.rect, cornerRadius: 0.8 * em, style: .continuous)
    let tint = view[Self.tint]
    return .group(
      [
        .fill(outline, .color(tint.opacity(0.1))),
        .stroke(outline, StrokeStyle(width: max(1, em / 24)), .color(tint.opacity(0.4))),
      ] + children)
  }
}
