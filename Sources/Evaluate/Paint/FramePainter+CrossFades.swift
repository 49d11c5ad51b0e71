import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

extension FramePainter {
  /// Draws a leaf with its earlier contents. The pictures are added, so that what they share does not dim.
  func draw(_ fade: ResolvedView.FadingContent, into shown: ShownView) throws -> RenderNode {
    let contents = try fade.contents(endingWith: shown.placed).map {
      WeightedContent(try earlier($0.view, like: shown, anchor: fade.anchor), weight: $0.weight, pull: $0.pull)
    }
    if let whole = try shown.placed.use.behavior.blend(contents) { return whole }
    let size = Self.sharedSize(of: shown.placed, leaving: fade.leaving)
    func draw(_ content: WeightedContent) throws -> RenderNode {
      let view = content.view
      let drawn = content.weight > 0 ? try view.placed.use.behavior.draw(view, children: []) : .empty
      guard let size, let own = view.placed.appearance?.scaleInvariantKey?.size else { return drawn }
      return drawn.transformed(by: Affine.scale(x: size / own, y: size / own).about(view.rect.point(at: fade.anchor)))
    }
    let nodes = try (contents.count > 1 ? shown.placed.use.behavior.morph(contents) : nil) ?? contents.map(draw)
    let layers = zip(nodes, contents).filter { $1.weight > 0 }.map { $0.faded(to: $1.weight) }
    return fade.visibleLeaving.isEmpty
      ? RenderNode(grouping: layers) : .isolated(.group(layers.map { .blend(.plusLighter, $0) }))
  }

  /// The size in flight, if the contents are one thing at different sizes.
  private static func sharedSize(of current: PlacedView, leaving: [(view: PlacedView, weight: Double)]) -> Double? {
    guard let target = current.appearance?.scaleInvariantKey,
      leaving.contains(where: { $0.view.appearance?.scaleInvariantKey?.size != target.size })
    else { return nil }
    var size = target.size
    for (view, weight) in leaving {
      guard let other = view.appearance?.scaleInvariantKey, other.digest == target.digest else { return nil }
      size += (other.size - target.size) * weight
    }
    return max(0, size)
  }

  /// Earlier content is painted with the arguments that are in flight now, as far as those lead on from its own.
  private func earlier(_ view: PlacedView, like shown: ShownView, anchor: Point) throws -> ShownView {
    let use = view.use
    var arguments = use.arguments
    for (index, parameter) in (use.template?.parameters ?? []).enumerated() where parameter.stage == .paint {
      let isLate = use.lateArguments.contains(index)
      if use.template === shown.placed.use.template {
        let now = shown.arguments.values[index]
        if isLate || now.hasShape(of: arguments.values[index]) { arguments.values[index] = now }
      } else if isLate, let term = use.template?.arguments[index], !term.dependencies.contains(.anchors) {
        evaluation.geometry = current?.geometry ?? evaluation.geometry
        arguments.values[index] = try term.value(in: use.scope, evaluation)
      }
    }
    let keepsSize = view.appearance?.stretches == false
    let rect = keepsSize ? shown.rect.aligning(view.rects.drawn.size, at: anchor) : shown.rect
    return ShownView(view, rect: rect, arguments: arguments, inherited: shown.inherited, painter: self)
  }
}
