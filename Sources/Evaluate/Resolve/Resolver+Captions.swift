import FlipbookCore
import FlipbookLayout

extension Resolver {
  /// Moves a caption, with its modifiers, as far below the top of its container as the scene puts it above the bottom.
  /// A container that only hugs it counts for nothing, and the canvas takes its place.
  func lift(of caption: PlacedView, in container: PlacedView, _ context: Context) -> LayoutRects {
    var leaf = caption
    while let content = leaf.children.first { leaf = content }
    let text = leaf.rects.drawn
    let own = container.rects.drawn
    let canvas = context.surroundings.toCanvas.inverse?.bounds(of: Rect(origin: .zero, size: sceneContext.canvas.size))
    let room =
      own.height > max(2 * text.height, (canvas?.height ?? 0) / 3)
      ? own : canvas?.offset(by: -context.surroundings.shift.drawn.origin) ?? own
    let mirrored = room.minY + (room.maxY - text.maxY)
    // One that the scene leaves in the middle has no margin to mirror.
    let top = abs(text.center.y - room.center.y) < room.height / 8 ? room.minY + room.height / 12 : mirrored
    return LayoutRects(
      shift: Point(x: 0, y: (min(0, top - text.minY) * sceneContext.canvas.scale).rounded() / sceneContext.canvas.scale)
    )
  }
}
