import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

/// Lowers a resolved frame to the render tree, in points.
package final class FramePainter: Painting {
  package let sceneContext: SceneContext
  package let evaluation: Evaluation
  package let pictureAccess: PictureAccess
  /// What each leaf draws before the modifiers around it, also where an opacity of 0 then drops it. Only marking fills it.
  package private(set) var drawnLeaves: [Digest: RenderNode] = [:]
  private var hasStandIns: Bool = false
  private var hasFootage: Bool = false
  private var marksViews: Bool
  /// The view that is drawing itself.
  private(set) var current: ResolvedView?
  /// Draws the piece of a leaf that a `Placeholder` stands for.
  private var placeholder: ((ResolvedView) throws -> RenderNode)?

  package init(
    _ sceneContext: SceneContext, _ evaluation: Evaluation, marksViews: Bool = false,
    pictureAccess: PictureAccess = .decode
  ) {
    self.sceneContext = sceneContext
    self.evaluation = evaluation
    self.marksViews = marksViews
    self.pictureAccess = pictureAccess
  }

  package var toCanvas: Affine { current?.surroundings.toCanvas ?? .identity }

  package func paintedFrame(_ root: ResolvedView) throws -> PaintedFrame {
    let tree = try paint(root)
    return PaintedFrame(tree: tree, layout: root.placed, hasStandIns: hasStandIns, hasFootage: hasFootage)
  }

  package func standIn(for digest: Digest, in rect: Rect, isFootage: Bool) -> RenderNode {
    hasStandIns = true
    hasFootage = hasFootage || isFootage
    // It is clear, so nothing is left out of the tree for being behind it.
    return .image(Bitmap(width: 1, height: 1, pixels: [0, 0, 0, 0], origin: digest), rect)
  }

  package func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, inheriting inherited: Inherited,
    content: @escaping (Point, Inherited) throws -> RenderNode
  ) throws -> RenderNode {
    guard let leaf = current else { preconditionFailure("only a view that is being drawn has pieces") }
    let outer = placeholder
    defer {
      current = leaf
      placeholder = outer
    }
    var surroundings = leaf.surroundings
    surroundings.inherited = inherited
    let decorated = try Resolver(sceneContext, evaluation, animations: ActiveAnimations())
      .decorate(rect, with: modifiers, in: scope, surroundings: surroundings)
    placeholder = {
      try content(Placeholder.shift(from: rect.origin, to: $0.rects.drawn.origin), $0.surroundings.inherited)
    }
    return try paintUnmarked(decorated)
  }

  /// Paints something that tools should not take for a view of its own.
  func paintUnmarked(_ view: ResolvedView) throws -> RenderNode {
    let marked = marksViews
    marksViews = false
    defer { marksViews = marked }
    return try paint(view)
  }

  package func paint(_ view: ResolvedView) throws -> RenderNode {
    guard !view.isAbsent else { return .empty }
    let use = view.placed.use
    if let placeholder, use.template == nil, use.behavior is Placeholder { return try placeholder(view) }
    var children = view.children.isEmpty ? view.paintedChildren : try view.children.map(paint)
    if let blends = view.blends {
      try join(blends.pairs, of: &children)
      children = try fadingReplacedSlides(among: children, blends.replacements)
    }
    current = view
    do {
      var node = use.onlyPlaces && children.count == 1 ? children.removeLast() : try draw(view, children: children)
      if view.transform != .identity { node = node.transformed(by: view.transform) }
      if view.opacity < 1 || view.opacity.isNaN { node = node.faded(to: view.opacity) }
      guard marksViews, !node.isEmpty, let template = use.template else { return node }
      if view.placed.children.isEmpty { drawnLeaves[view.id] = node }
      let mark = ViewMark(
        id: view.id, name: template.entry.declaration.name, span: template.span.authored, written: template.written,
        frame: view.rects.drawn)
      return .marked(mark, node)
    } catch let error as Diagnostic {
      throw use.template.map { error.located(at: $0.written.span) } ?? error
    }
  }

  private func draw(_ view: ResolvedView, children: [RenderNode]) throws -> RenderNode {
    let shown = ShownView(
      view.placed, rect: view.rects.drawn, arguments: view.arguments, inherited: view.surroundings.inherited,
      painter: self)
    return try view.crossFade.map { try draw($0, into: shown) }
      ?? view.placed.use.behavior.draw(shown, children: children)
  }

  private func join(_ pairs: [ChildBlends.Pair], of nodes: inout [RenderNode]) throws {
    for pair in pairs {
      let joined = try pair.transition.draw(
        pair.arguments, from: pair.old.map { nodes[$0] } ?? .empty, to: pair.new.map { nodes[$0] } ?? .empty,
        progress: pair.progress, in: pair.rect, sceneContext)
      if let old = pair.old { nodes[old] = .empty }
      if let index = pair.new ?? pair.old { nodes[index] = joined }
    }
  }
}
