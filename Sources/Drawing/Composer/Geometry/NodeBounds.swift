import FlipbookCore
import FlipbookRenderTree

extension RenderNode {
  /// Holds all that the node paints, in its own space, and perhaps more.
  var paintedBounds: Rect {
    switch self {
    case .group(let children): return children.reduce(.zero) { $0.union($1.paintedBounds) }
    case .fill(let path, _): return path.controlBounds
    case .stroke(let path, let style, _): return path.controlBounds.inset(by: -style.reach)
    case .glyphs(let glyphs, _): return glyphs.reduce(.zero) { $0.union($1.placement.bounds(of: $1.outline.bounds)) }
    case .image(_, let rect): return Rect(enclosing: rect.corners)
    case .transform(let map, let content): return map.bounds(of: content.paintedBounds)
    case .perspective(let map, let content):
      let corners = content.paintedBounds.corners
      let isInFront = corners.allSatisfy { map.w.value(at: $0) > 0 }
      return isInFront ? Rect(enclosing: corners.map(map.apply)) : Rect.zero.inset(by: -1e9)
    case .clip(let path, let content): return path.controlBounds.intersection(content.paintedBounds)
    case .mask(let mask, let content): return mask.paintedBounds.intersection(content.paintedBounds)
    case .opacity(_, let content), .blend(_, let content), .isolated(let content), .colorMatrix(_, let content):
      return content.paintedBounds
    case .blur(let sigma, let content): return content.paintedBounds.inset(by: -BlurAxis.tail * max(0, sigma))
    case .shadow(let shadow, let content):
      let bounds = content.paintedBounds
      return bounds.union(bounds.inset(by: -BlurAxis.tail * max(0, shadow.sigma)).offset(by: shadow.offset))
    case .effect(_, _, let content), .transition(_, _, _, let content), .particles(_, let content):
      return content.paintedBounds
    }
  }
}

extension StrokeStyle {
  /// The farthest that the stroke gets from its path.
  var reach: Double { width / 2 * (join == .miter ? max(1.5, min(miterLimit, 1000)) : 1.5) }
}

extension PlacedGlyph {
  var placement: Affine { Affine(a: size, b: 0, c: 0, d: size, tx: origin.x, ty: origin.y) }
}
