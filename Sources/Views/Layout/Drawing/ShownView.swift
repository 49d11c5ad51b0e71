import FlipbookCore
import FlipbookExpression
import FlipbookMedia
import FlipbookRenderTree
import FlipbookScene

/// A node at one moment, with its rectangle and its arguments in flight.
package struct ShownView {
  package let placed: PlacedView
  package let rect: Rect
  package let arguments: Arguments
  package let inherited: Inherited
  package let presenter: any Presenting

  package init(_ placed: PlacedView, rect: Rect, arguments: Arguments, inherited: Inherited, presenter: any Presenting)
  {
    (self.placed, self.rect, self.arguments, self.inherited, self.presenter) = (
      placed, rect, arguments, inherited, presenter
    )
  }

  package subscript<Content>(parameter: Parameter<Content>) -> Content { arguments[parameter] }

  package var scope: Scope { placed.node.use.scope }
  package var canvas: Canvas { presenter.setting.canvas }
}

/// What an element may ask of the pass that draws it.
package protocol Presenting: AnyObject {
  var setting: Setting { get }
  var evaluation: Evaluation { get }
  /// From the space of the leaf that is being drawn to the canvas, in points. Perspective is left out.
  var transform: Affine { get }
  /// False if nobody will look at the picture.
  var decodesClips: Bool { get }

  func notePlaying(_ cue: MediaCue, volume: Double, in view: Digest)

  /// Applies modifiers to a piece of the view that is being drawn, as if the piece were a view that fills `rect`.
  /// `content` draws it, moved by the given shift.
  func decorate(
    _ rect: Rect, with modifiers: [ElementTemplate], in scope: Scope, inheriting inherited: Inherited,
    content: @escaping (_ shift: Point, Inherited) throws -> RenderNode
  ) throws -> RenderNode
}

/// A transition that makes one picture of a leaving view and an arriving one.
package protocol PairTransition: Element {
  /// `progress` runs from 0, all old, to 1, all new.
  func draw(
    _ arguments: Arguments, from old: RenderNode, to new: RenderNode, progress: Double, in rect: Rect,
    _ setting: Setting
  ) throws
    -> RenderNode
}

/// The appearance of a leaf that a digest of its arguments stands for.
package struct Fingerprint: Appearance {
  package let digest: Digest

  package init(_ digest: Digest) { self.digest = digest }

  package var stretches: Bool { true }
}

extension RenderNode {
  /// Leaves out what is empty, and needs no group for one node.
  package init(grouping nodes: [RenderNode]) {
    if nodes.count == 1 {
      self = nodes[0]
    } else {
      let drawn = nodes.filter { !$0.isEmpty }
      self = drawn.count == 1 ? drawn[0] : .group(drawn)
    }
  }

  package func faded(to opacity: Double) -> RenderNode {
    opacity >= 1 || isEmpty ? self : opacity > 0 ? .opacity(opacity, self) : .empty
  }

  package func transformed(by transform: Affine) -> RenderNode {
    transform == .identity || isEmpty ? self : .transform(transform, self)
  }
}
