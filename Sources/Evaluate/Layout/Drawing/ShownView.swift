import FlipbookCore
import FlipbookExpression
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
    self.placed = placed
    self.rect = rect
    self.arguments = arguments
    self.inherited = inherited
    self.presenter = presenter
  }

  package subscript<Content>(parameter: Parameter<Content>) -> Content { arguments[parameter] }

  package var scope: Scope { placed.node.use.scope }
  package var canvas: Canvas { presenter.sceneContext.canvas }
}
