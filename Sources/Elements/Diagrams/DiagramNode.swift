import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// A node of a diagram: any view, or a card with words.
struct DiagramNode: InPlaceBehavior, TaggingElement {
  static let id: Parameter<String> = Parameter(
    "id", .string, stage: .structure, "Its name in edges and groups, and its tag.")
  private static let view: Parameter<[ViewTemplate]?> = Parameter(
    "view", .optional(.views), "What it shows, at its ideal size. Without one it is a card.")
  private static let label: Parameter<String?> = Parameter(
    "label", .optional(.string), stage: .structure, "The card's words; its id unless given.")
  private static let tint: Parameter<Color> = Parameter("tint", .color, default: "blue", "The card's colour.")

  var declaration: Declaration {
    Declaration(
      .view, "node", "", example: "", parameters: [Self.id, Self.view, Self.label, Self.tint], traits: [.showsText])
  }

  var tagParameter: any AnyParameter { Self.id }

  func role(_ arguments: Arguments) -> Role { .tag(arguments[Self.id]) }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    guard arguments[Self.view] == nil else { return nil }
    var settings = context.inherited[TextSettings.key]
    settings.alignment = settings.alignment ?? 0.5
    return try Paragraph(arguments[Self.label] ?? arguments[Self.id], settings: settings, in: context)
  }

  func generatedViews(from content: (any Sendable)?) -> [GeneratedView] {
    [GeneratedView(Text.entry, content: content, key: Digest())]
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let inner = OverlapLayout(alignment: .center).size(of: box.children, in: offer(to: box))
    let em = Self.em(of: box.node)
    return Size(width: inner.width + 2 * (0.9 * em).rounded(), height: inner.height + 2 * (0.55 * em).rounded())
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.children.map { $0.placement(in: size, at: .center, proposal: offer(to: box)) }
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let em = Self.em(of: view.placed.node)
    guard em > 0 else { return RenderNode(grouping: children) }
    let line = StrokeStyle(width: max(1, em / 14))
    let outline = Path(view.rect.inset(by: line.width / 2), cornerRadius: 0.45 * em, style: .continuous)
    return .group(
      [.fill(outline, .color(view[Self.tint].opacity(0.14))), .stroke(outline, line, .color(view[Self.tint]))]
        + children)
  }

  /// A card's words wrap.
  private func offer(to box: LayoutBox) -> Proposal {
    Proposal(width: box.node.content == nil ? nil : 12 * Self.em(of: box.node))
  }

  /// 0 unless it is a card.
  private static func em(of node: ViewNode) -> Double { (node.content as? Paragraph)?.spans[0].font.size ?? 0 }
}
