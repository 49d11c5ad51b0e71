import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// A node at one moment, with its rectangle and its arguments in flight.
package struct ShownView {
  package let placed: PlacedView
  package let rect: Rect
  package let arguments: Arguments
  package let inherited: Inherited
  package let painter: any Painting

  package init(_ placed: PlacedView, rect: Rect, arguments: Arguments, inherited: Inherited, painter: any Painting) {
    self.placed = placed
    self.rect = rect
    self.arguments = arguments
    self.inherited = inherited
    self.painter = painter
  }

  package subscript<Content>(parameter: Parameter<Content>) -> Content { arguments[parameter] }

  /// The same view in another rectangle, for drawing a part of it.
  package func moved(to rect: Rect) -> ShownView {
    ShownView(placed, rect: rect, arguments: arguments, inherited: inherited, painter: painter)
  }

  package var scope: Scope { placed.use.scope }
  package var canvas: Canvas { painter.sceneContext.canvas }
}

/// One of the contents of a leaf that is changing.
package struct WeightedContent {
  package let view: ShownView
  /// How much of it shows. Those of all contents add up to 1.
  package let weight: Double
  /// The same before it is clamped, so that a spring can overshoot.
  package let pull: Double

  package init(_ view: ShownView, weight: Double, pull: Double) {
    self.view = view
    self.weight = weight
    self.pull = pull
  }
}
