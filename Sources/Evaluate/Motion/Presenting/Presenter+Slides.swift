import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

// A slide that is being replaced stays whole where the next will cover it, so that no background shows between two
// opaque slides. Everywhere else it fades.
extension Presenter {
  /// `nodes` are what the siblings draw, with their transitions.
  func fadingReplacedSlides(among nodes: [RenderNode], of siblings: [Sibling], _ context: Context) throws
    -> [RenderNode]
  {
    guard siblings.count > 1, activeAudio == nil, siblings[0].view.subview.traits.values.slide != nil else {
      return nodes
    }
    var shown = [nodes[0]]
    for (index, arriving) in nodes.enumerated().dropFirst() {
      let old = siblings[index - 1].view
      let new = siblings[index].view
      guard let slide = old.subview.traits.values.slide, slide.fadesOut,
        case let progress = slide.replacement(at: evaluation.time), progress > 0
      else {
        shown.append(arriving)
        continue
      }
      let rect = shownRects(of: new, motion(of: new), context).drawn
      let (whole, isPlainFade) = try atRest(new, drawnAs: arriving, progress: progress, context)
      let earlier = RenderNode(grouping: shown)
      func readsBackdrop(_ slide: RenderNode) -> Bool {
        slide.readsBackdrop && !slide.isOpaque(throughout: rect, guess: true)
      }
      if whole.isOpaque(throughout: rect), fillsCanvas(rect, context) {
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

  /// What a slide draws without its transition, and whether that transition only fades it.
  private func atRest(_ slide: PlacedView, drawnAs node: RenderNode, progress: Double, _ context: Context) throws
    -> (RenderNode, isPlainFade: Bool)
  {
    // As under its transition, so that the two can be compared.
    var context = context
    context.mayCull = false
    context.matchOffsets.merge(motion(of: slide)?.match?.offsets ?? [:]) { $1 }
    let whole = try unobserved { try present(slide, context) }
    guard case .opacity(let opacity, let content) = node.withoutMarks else { return (whole, false) }
    return (whole, abs(opacity - progress) < 1e-9 && content.digest == whole.digest)
  }

  private func fillsCanvas(_ rect: Rect, _ context: Context) -> Bool {
    context.transform.b == 0 && context.transform.c == 0
      && context.transform.bounds(of: rect).encloses(Rect(origin: .zero, size: sceneContext.canvas.size))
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
