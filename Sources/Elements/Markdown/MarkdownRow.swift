import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// One block of a document, with the room above it, its bullet and the bars of its quotes.
struct MarkdownRow: InPlaceBehavior {
  struct Content: Sendable {
    /// Among the document's blocks.
    let place: Int
    let fontSize: Double
    let gap: Double
    let tint: Color
    var indent: Double = 0
    /// Where each bar stands, and whether it comes down from the block before.
    var bars: [(x: Double, goesOn: Bool)] = []
    /// With where each ends.
    var markers: [(view: GeneratedView, end: Double)] = []
    /// `nil` for a rule.
    var body: GeneratedView?
    /// The share of the spare width that goes before the body.
    var alignment: Double = 0
    /// Set for a picture, which shrinks to fit.
    var pictureSize: Size?
  }

  static let entry: Registry.Entry = Registry.Entry(MarkdownRow())

  var declaration: Declaration { Declaration(.view, "markdown", "", example: "") }

  func generatedViews(from content: (any Sendable)?) -> [GeneratedView] {
    guard let row = content as? Content else { return [] }
    return [row.body].compactMap(\.self) + row.markers.map(\.view)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    guard let row = box.node.content as? Content else { return .zero }
    let body = row.body == nil ? Size(width: 0, height: row.fontSize / 2) : box.child.size(in: offer(row, in: proposal))
    return Size(width: proposal.width ?? row.indent + body.width, height: row.gap + body.height)
  }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    guard let row = box.node.content as? Content else { return [] }
    let offer = offer(row, in: proposal)
    let body = box.children.prefix(row.body == nil ? 0 : 1)
    let baseline = body.first?.baselines(in: offer)?.first ?? row.fontSize
    return body.map {
      Placement(
        origin: Point(
          x: row.indent + max(0, size.width - row.indent - $0.size(in: offer).width) * row.alignment, y: row.gap),
        proposal: offer)
    }
      + zip(box.children.dropFirst(body.count), row.markers).map { marker, own in
        let rise = marker.baselines(in: Proposal())?.first ?? 0
        return Placement(
          origin: Point(x: own.end - marker.size(in: Proposal()).width, y: row.gap + baseline - rise),
          proposal: Proposal())
      }
  }

  private func offer(_ row: Content, in proposal: Proposal) -> Proposal {
    let room = proposal.width.map { max(0, $0 - row.indent) }
    guard let picture = row.pictureSize else { return Proposal(width: room) }
    let scale = min(1, (room ?? .infinity) / max(picture.width, 1e-9))
    return Proposal(width: picture.width * scale, height: picture.height * scale)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard let row = view.placed.node.content as? Content else { return .empty }
    let rect = view.rect
    var nodes = row.bars.map { x, goesOn in
      let bar = Rect(
        minX: rect.minX + x, minY: rect.minY + (goesOn ? 0 : row.gap), maxX: rect.minX + x + 0.16 * row.fontSize,
        maxY: rect.maxY)
      return RenderNode.fill(Path(bar), .color(row.tint))
    }
    if row.body == nil {
      let line = Rect(
        x: rect.minX + row.indent, y: (rect.maxY - row.fontSize / 4).rounded(), width: max(0, rect.width - row.indent),
        height: row.fontSize / 16)
      nodes.append(RenderNode.fill(Path(line), try view.paint(view.foreground)).faded(to: 0.2))
    }
    let shown = (view.inherited[Markdown.revealed] - Double(row.place)).clamped(to: 0...1)
    let rise = Affine.translation(Point(x: 0, y: (1 - shown) * (1 - shown) * 0.6 * row.fontSize))
    return RenderNode(grouping: nodes + [RenderNode(grouping: children).transformed(by: rise)]).faded(to: shown)
  }
}
