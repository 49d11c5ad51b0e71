import FlipbookCore
import FlipbookRenderTree
import FlipbookResolve

// A slide that is being replaced stays whole where the next will cover it, so that no background shows between two
// opaque slides. Everywhere else it fades.
extension FramePainter {
  /// `nodes` are what the siblings draw, with their transitions.
  func fadingReplacedSlides(among nodes: [RenderNode], _ replacements: [Int: ChildBlends.Replacement]) throws
    -> [RenderNode]
  {
    var shown: [RenderNode] = []
    for (index, arriving) in nodes.enumerated() {
      guard let replacement = replacements[index] else {
        shown.append(arriving)
        continue
      }
      let rect = replacement.rect
      let progress = replacement.progress
      let whole = try paintUnmarked(replacement.atRest)
      let isPlainFade = Self.isFade(arriving, of: whole, to: progress)
      let earlier = RenderNode(grouping: shown)
      func readsBackdrop(_ slide: RenderNode) -> Bool {
        slide.readsBackdrop && !slide.isOpaque(throughout: rect, guess: true)
      }
      if whole.isOpaque(throughout: rect), replacement.fillsCanvas {
        shown.append(arriving)
      } else if readsBackdrop(earlier) || readsBackdrop(whole) {
        // The two cannot be mixed apart from the canvas, so the new one is painted over the fading old one.
        let covers = whole.isOpaque(throughout: rect, guess: true)
        let faded = arriving.replacing {
          if case .opacity(_, let content) = $0 { content.fadedInParts(to: progress) } else { nil }
        }
        shown = [covers ? earlier : earlier.fadedInParts(to: 1 - progress), isPlainFade && !covers ? faded : arriving]
      } else if isPlainFade {
        shown = [.isolated(.group([earlier.faded(to: 1 - progress), .blend(.plusLighter, arriving)]))]
      } else {
        shown = [Self.replace(earlier, by: arriving, becoming: whole, progress: progress, around: rect)]
      }
    }
    return shown
  }

  /// Whether `node` is `whole` at that opacity, and nothing else.
  private static func isFade(_ node: RenderNode, of whole: RenderNode, to progress: Double) -> Bool {
    guard case .opacity(let opacity, let content) = node.withoutMarks else { return false }
    return abs(opacity - progress) < 1e-9 && content.digest == whole.digest
  }

  /// The old picture is weighted by 1 − a − progress × (1 − A), where a is the new one's alpha now and A its alpha at
  /// rest. That is 1 − a under an opaque slide, as if it were painted over, and it ends at 0 under any slide.
  private static func replace(
    _ old: RenderNode, by new: RenderNode, becoming whole: RenderNode, progress: Double, around rect: Rect
  ) -> RenderNode {
    let everywhere = RenderNode.fill(Path(rect.inset(by: -100_000)), .color(.black))
    let gaps = RenderNode.isolated(.group([everywhere, .blend(.destinationOut, whole)]))
    let taken = RenderNode.isolated(.group([new.withoutMarks, .blend(.plusLighter, gaps.faded(to: progress))]))
    return .isolated(.group([old, .blend(.destinationOut, taken), .blend(.plusLighter, new)]))
  }
}
