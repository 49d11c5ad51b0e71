import FlipbookCore
import FlipbookRenderTree

extension RenderNode {
  /// Joins neighbours that are drawn alike, so that units which are in place give the very pixels of plain text.
  static func merging(_ nodes: [RenderNode]) -> RenderNode {
    var merged = [RenderNode]()
    var bitmaps = [RenderNode]()
    // Gathered outside the node, since adding to an array inside one copies it each time.
    var glyphs = [PlacedGlyph]()
    var segments = [Path.Segment]()
    func finishLast() {
      guard !glyphs.isEmpty || !segments.isEmpty else { return }
      switch merged[merged.count - 1] {
      case .glyphs(let first, let paint):
        merged[merged.count - 1] = .glyphs(GlyphRun(first.layout.glyphs + glyphs, at: first.origin), paint)
      case .stroke(var path, let line, let paint):
        path.segments += segments
        merged[merged.count - 1] = .stroke(path, line, paint)
      default: break
      }
      glyphs = []
      segments = []
    }
    func add(_ node: RenderNode) {
      switch (node, merged.last) {
      case (.image, _): bitmaps.append(node)
      case (.glyphs(let more, let next), .glyphs(let first, let paint))
      where paint == next && more.origin == first.origin: glyphs += more.layout.glyphs
      case (.stroke(let more, let nextLine, let next), .stroke(_, let line, let paint))
      where line == nextLine && paint == next:
        segments += more.segments
      default:
        finishLast()
        merged.append(node)
      }
    }
    for node in nodes { if case .group(let members) = node { members.forEach(add) } else { add(node) } }
    finishLast()
    return RenderNode(grouping: merged + bitmaps)
  }
}
