import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookMotion
import FlipbookPaint
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

/// One frame with its views marked, and what its picture does not say about them.
struct AnnotatedFrame: Sendable {
  /// A view without children, whether or not it is in the picture.
  struct Leaf: Sendable {
    let view: PlacedView
    let template: ElementTemplate
    let flags: ViewFlags
    /// What it draws, before the modifiers around it.
    let drawing: RenderNode?
  }

  /// What holds for a view because of itself or anything around it.
  struct ViewFlags: Sendable {
    /// It is arriving, leaving or cross-fading.
    var isInTransition: Bool = false
    var isScrolled: Bool = false
    /// A modifier changes with state or the clock.
    var isDriven: Bool = false
    /// A modifier always hides it, as `hidden` does.
    var isHidden: Bool = false
    /// A `scaledToFill` beside it that makes their container larger than the canvas.
    var overflowCause: SourceSpan?
  }

  /// In points.
  let tree: RenderNode
  private(set) var leaves: [Leaf] = []

  init(of evaluator: SceneEvaluator, at time: Fraction) throws {
    let frame = try evaluator.resolve(at: time)
    let painter = FramePainter(frame.sceneContext, frame.evaluation, marksViews: true)
    tree = try TimedError.catching(at: time) { try painter.paint(frame.root) }
    addLeaves(of: frame.root, in: ViewFlags(), frame, drawings: painter.drawnLeaves)
  }

  private mutating func addLeaves(
    of view: ResolvedView, in outer: ViewFlags, _ frame: ResolvedFrame, drawings: [Digest: RenderNode]
  ) {
    guard !view.surroundings.isDecoration else {
      for child in view.children { addLeaves(of: child, in: outer, frame, drawings: drawings) }
      return
    }
    let use = view.use
    if case .texture = use.role { return }
    var own = outer
    if !own.isInTransition { own.isInTransition = view.surroundings.isLeaving || frame.isInTransition(view) }
    if case .viewport = use.role { own.isScrolled = true }
    if case .camera = use.role { own.isScrolled = true }
    if let template = use.template, template.entry.declaration.kind == .modifier {
      if template.arguments.contains(where: { !$0.dependencies.isDisjoint(with: [.state, .clock]) }) {
        own.isDriven = true
      }
      if template.arguments.isEmpty, view.opacity == 0 { own.isHidden = true }
    } else if let template = use.template, !template.holdsViews, view.placed.children.isEmpty {
      leaves.append(Leaf(view: view.placed, template: template, flags: own, drawing: drawings[view.id]))
    }
    if view.placed.children.count > 1, let cause = view.placed.overflowCause(beyond: frame.sceneContext.canvas.size) {
      own.overflowCause = cause
    }
    for child in view.children { addLeaves(of: child, in: own, frame, drawings: drawings) }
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
