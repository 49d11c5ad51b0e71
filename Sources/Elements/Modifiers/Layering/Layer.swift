import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// `background` and `overlay`. Content made of views is the second child.
struct Layer: InPlaceBehavior {
  private static let content: Parameter<Style?> = Parameter(
    "content", Form(.viewsOrStyle) { Style($0) }, "A view, a list of views or a style.")
  private static let shape: Parameter<ViewShape?> = Parameter(
    "in", .optional(.shape), "The shape that a style fills, or that clips views.")

  static let background: Layer = Layer(isInFront: false)
  static let overlay: Layer = Layer(isInFront: true)

  private let isInFront: Bool

  var declaration: Declaration {
    Declaration(
      .modifier, isInFront ? "overlay" : "background",
      "Puts content \(isInFront ? "in front of" : "behind") the view, and offers it the view's size.",
      example: isInFront
        ? "overlay: {content: {symbol: star.fill}, alignment: topTrailing}"
        : "background: {content: indigo, in: capsule}",
      parameters: [Self.content, ZStack.alignment, Self.shape])
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? { box.child.baselines(in: proposal) }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.layeredPlacements(size: size, in: proposal, at: box[ZStack.alignment])
  }

  func cornerRadius(_ arguments: Arguments) -> Double? { arguments[Self.shape]?.cornerRadius }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let outline = try view[Self.shape]?.path(in: view.rect)
    let layer: RenderNode =
      if let style = view[Self.content] {
        .fill(outline ?? Path(view.rect), try view.paint(style))
      } else {
        outline.map { .clip($0, children[1]) } ?? children[1]
      }
    return RenderNode(grouping: isInFront ? [children[0], layer] : [layer, children[0]])
  }
}

extension LayoutBox {
  /// The wrapped view as it is, and any other child lined up with it.
  func layeredPlacements(size: Size, in proposal: Proposal, at alignment: Alignment) -> [Placement] {
    [Placement(origin: .zero, proposal: proposal)]
      + children.dropFirst().map {
        let isOnBaseline = alignment.vertical == .firstBaseline || alignment.vertical == .lastBaseline
        return $0.placement(
          in: size, at: alignment, proposal: Proposal(size),
          baselines: isOnBaseline ? child.baselines(in: proposal) : nil)
      }
  }
}
