import FlipbookCore
import FlipbookRenderTree
import FlipbookScene

// A picture that differs from the real one in one view shows what that view does to it.
extension RenderNode {
  var firstWrittenSpan: SourceSpan? {
    if case .marked(let mark, _) = self, !mark.span.isBuiltIn { return mark.span }
    return children.lazy.compactMap(\.firstWrittenSpan).first
  }

  func without(_ leaf: Digest) -> RenderNode { changing(leaf) { _ in .empty } }

  /// With the leaf's glyphs in another colour. Their strokes and shadows stay.
  func recoloring(_ leaf: Digest, _ color: Color) -> RenderNode {
    changing(leaf) {
      $0.replacing { if case .glyphs(let glyphs, _) = $0 { .glyphs(glyphs, .color(color)) } else { nil } }
    }
  }

  /// Particles cost as much in a thumbnail as in a whole frame, where they look like a fade.
  var withParticlesFaded: RenderNode {
    replacing {
      guard case .particles(let field, let content) = $0 else { return nil }
      return .opacity((1 - field.progress).clamped(to: 0...1), content.withParticlesFaded)
    }
  }

  private func changing(_ leaf: Digest, _ change: (RenderNode) -> RenderNode) -> RenderNode {
    replacing { if case .marked(let mark, let content) = $0, mark.id == leaf { change(content) } else { nil } }
  }
}
