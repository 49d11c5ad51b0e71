import FlipbookCore
import FlipbookExpression
import FlipbookRenderTree
import FlipbookScene

/// What an element may ask of the pass that draws it.
package protocol Painting: AnyObject {
  var sceneContext: SceneContext { get }
  var evaluation: Evaluation { get }
  /// From the space of the leaf that is being drawn to the canvas, in points. Perspective is left out.
  var toCanvas: Affine { get }
  var pictureAccess: PictureAccess { get }

  /// Returns what takes the place of a picture that is not decoded, when pictures are only identified.
  func standIn(for digest: Digest, in rect: Rect, isFootage: Bool) -> RenderNode

  /// Applies modifiers to a piece of the view that is being drawn, as if the piece were a view that fills `rect`.
  /// `content` draws it, moved by the given shift.
  func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, inheriting inherited: Inherited,
    content: @escaping (_ shift: Point, Inherited) throws -> RenderNode
  ) throws -> RenderNode
}

/// What a pass does about the photos and clips that are not in memory.
package enum PictureAccess: Sendable {
  case decode
  /// Decodes photos, so that a later frame finds them ready, and leaves clips out.
  case prefetch
  /// Throws if a photo is damaged, and leaves both out.
  case verify
  /// Draws a stand-in with a digest of what would be decoded, so that the picture's digest tells frames apart.
  case identify
}
