import FlipbookCore
import FlipbookExpression
import FlipbookRenderTree
import FlipbookScene

/// A transition that makes one picture of a leaving view and an arriving one.
package protocol PairTransition: Element {
  /// `progress` runs from 0, all old, to 1, all new.
  func draw(
    _ arguments: Arguments, from old: RenderNode, to new: RenderNode, progress: Double, in rect: Rect,
    _ sceneContext: SceneContext
  ) throws
    -> RenderNode
}
