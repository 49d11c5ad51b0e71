import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// One frame with its views marked, and what its picture does not say about them.
package struct AnnotatedFrame: Sendable {
  /// A view without children, whether or not it is in the picture.
  package struct Leaf: Sendable {
    package let view: PlacedView
    package let template: ElementTemplate
    package let flags: ViewFlags
    /// What it draws, before the modifiers around it.
    package let drawing: RenderNode?
  }

  /// What holds for a view because of itself or anything around it.
  package struct ViewFlags: Sendable {
    /// It is arriving, leaving or cross-fading.
    package var isInTransition: Bool = false
    package var isScrolled: Bool = false
    /// A modifier changes with state or the clock.
    package var isDriven: Bool = false
    /// A modifier always hides it, as `hidden` does.
    package var isHidden: Bool = false
    /// A `scaledToFill` beside it that makes their container larger than the canvas.
    package var overflowCause: SourceSpan?
  }

  /// In points.
  package let tree: RenderNode
  package private(set) var leaves: [Leaf] = []

  fileprivate init(tree: RenderNode, root: PlacedView, _ presenter: Presenter) {
    self.tree = tree
    addLeaves(of: root, in: ViewFlags(), presenter)
  }

  private mutating func addLeaves(of view: PlacedView, in outer: ViewFlags, _ presenter: Presenter) {
    let use = view.node.use
    let motion = presenter.motion(of: view)
    let time = presenter.evaluation.time
    if case .texture = use.role { return }
    var own = outer
    if motion?.isInTransition(at: time) == true || view.isChangingSlides(at: time) { own.isInTransition = true }
    if case .viewport = use.role { own.isScrolled = true }
    if let template = use.template, template.entry.declaration.kind == .modifier {
      if template.arguments.contains(where: { !$0.dependencies.isDisjoint(with: [.state, .clock]) }) {
        own.isDriven = true
      }
      if template.arguments.isEmpty, use.behavior.opacity(use.arguments) == 0 { own.isHidden = true }
    } else if let template = use.template, !template.holdsViews {
      leaves.append(
        Leaf(view: view, template: template, flags: own, drawing: presenter.drawnLeaves[view.node.id]))
    }
    if view.children.count > 1, let cause = view.overflowCause(beyond: presenter.sceneContext.canvas.size) {
      own.overflowCause = cause
    }
    for child in view.children where !child.subview.traits.isHidden { addLeaves(of: child, in: own, presenter) }
    own.isInTransition = true
    for removed in motion?.removedViews ?? [] where !removed.isGone(at: time) {
      addLeaves(of: removed.view, in: own, presenter)
    }
  }
}

extension ViewMotion {
  fileprivate func isInTransition(at time: Double) -> Bool {
    [transition, arrival].contains { $0?.isAllButOver(at: time) == false }
      || crossFade?.leaving.contains { abs($0.weight.value(at: time).first ?? 0) > 0.005 } == true
  }
}

extension PlacedView {
  fileprivate func isChangingSlides(at time: Double) -> Bool {
    guard !subview.traits.isPlain else { return false }
    return (subview.traits.values.plays ?? []).contains { play in
      time >= play.start - 1e-9 && (!play.isInserting || play.animation.shareLeft(after: time - play.start) > 0.005)
    }
  }
}

extension Animation {
  /// How far from its target it will still be. A spring that swings through its target is not there yet.
  package func shareLeft(after elapsed: Double) -> Double {
    let rest = duration() - elapsed
    guard rest > 0 else { return 0 }
    return [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4].map { abs(1 - progress(at: elapsed + $0 * min(rest, 5))) }.max() ?? 0
  }
}

extension SceneEvaluator {
  package func annotatedFrame(at time: Fraction) throws -> AnnotatedFrame {
    let (tree, root, presenter) = try present(at: time, marksViews: true, decodesClips: true)
    return AnnotatedFrame(tree: tree, root: root, presenter)
  }

  func layout(at time: Fraction) throws -> (root: PlacedView, animations: ActiveAnimations) {
    let count = sceneContext.scene.schedule.eventCount(at: time)
    let animations = try animationStore.animations(afterEventCount: count)
    let evaluation = layouts.evaluation(at: time, animatedValues: AnimatedValueReader(animations, at: time.value))
    return (try layouts.layout(afterEventCount: count, evaluation), animations)
  }
}

extension PlacedView {
  /// The fill that this view owes its size to, if it is larger than the canvas.
  fileprivate func overflowCause(beyond canvas: Size) -> SourceSpan? {
    guard rects.exact.width > canvas.width + 0.5 || rects.exact.height > canvas.height + 0.5 else { return nil }
    if let template = node.use.template,
      template.written.name == "scaledToFill" || node.use.arguments.values.contains(.string("fill"))
    {
      return template.written.span.authored
    }
    return children.lazy.compactMap { $0.overflowCause(beyond: canvas) }.first
  }
}
