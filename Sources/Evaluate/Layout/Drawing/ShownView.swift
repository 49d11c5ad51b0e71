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

  package var scope: Scope { placed.use.scope }
  package var canvas: Canvas { painter.sceneContext.canvas }
}
