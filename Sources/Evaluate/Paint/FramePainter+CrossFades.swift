import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookResolve
import FlipbookScene

extension FramePainter {
  /// Draws a leaf with its earlier contents. The pictures are added, so that what they share does not dim.
  func draw(_ fade: ResolvedView.FadingContent, into shown: ShownView) throws -> RenderNode {
    let size = Self.sharedSize(of: shown.placed, leaving: fade.leaving)
    func draw(_ view: PlacedView) throws -> RenderNode {
      let keepsSize = view.appearance?.stretches == false
      let rect = keepsSize ? shown.rect.aligning(view.rects.drawn.size, at: fade.anchor) : shown.rect
      let drawn = try self.draw(view, in: rect, like: shown)
      guard let size, let own = view.appearance?.scaleInvariantKey?.size else { return drawn }
      return drawn.transformed(by: Affine.scale(x: size / own, y: size / own).about(rect.point(at: fade.anchor)))
    }
    let visible = fade.visibleLeaving
    let layers = try visible.map { try draw($0.view).faded(to: $0.weight) }
    let current = try draw(shown.placed).faded(to: visible.reduce(1) { $0 - $1.weight })
    return layers.isEmpty ? current : .isolated(.group((layers + [current]).map { .blend(.plusLighter, $0) }))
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

  /// Earlier content is painted with the arguments that are in flight now.
  private func draw(_ view: PlacedView, in rect: Rect, like shown: ShownView) throws -> RenderNode {
    var arguments = view.use.arguments
    for (index, parameter) in (view.use.template?.parameters ?? []).enumerated() where parameter.stage == .paint {
      arguments.values[index] = shown.arguments.values[index]
    }
    return try view.node.behavior.draw(
      ShownView(view, rect: rect, arguments: arguments, inherited: shown.inherited, painter: self), children: [])
  }
}
