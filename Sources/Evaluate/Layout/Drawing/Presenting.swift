import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookRenderTree
import FlipbookScene

/// What an element may ask of the pass that draws it.
package protocol Presenting: AnyObject {
  var sceneContext: SceneContext { get }
  var evaluation: Evaluation { get }
  /// From the space of the leaf that is being drawn to the canvas, in points. Perspective is left out.
  var transform: Affine { get }
  /// False if nobody will look at the picture.
  var decodesClips: Bool { get }

  /// The scope for the modifiers of a node whose role is `blending`.
  func blendingScope(of view: PlacedView) -> Scope

  func notePlaying(_ cue: MediaCue, volume: Double, in view: Digest)

  /// Applies modifiers to a piece of the view that is being drawn, as if the piece were a view that fills `rect`.
  /// `content` draws it, moved by the given shift.
  func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, inheriting inherited: Inherited,
    content: @escaping (_ shift: Point, Inherited) throws -> RenderNode
  ) throws -> RenderNode
}
