import FlipbookCore
import FlipbookLayout
import FlipbookScene

protocol ShapeElement: Element {
  /// Outlines run clockwise from where SwiftUI's start, which `trim` counts from.
  func path(_ arguments: Arguments, in rect: Rect, inset: Double) throws -> Path
  func size(_ arguments: Arguments, in proposal: Proposal) -> Size
  /// The width of the narrowest part, where borders from opposite edges meet.
  func breadth(_ arguments: Arguments, in rect: Rect) -> Double
  /// Differs between outlines that cannot be interpolated.
  func outlineAppearance(_ arguments: Arguments) -> DigestAppearance?
  /// That of the rounded rectangle that is nearest to it. It may be infinite.
  func cornerRadius(_ arguments: Arguments) -> Double
  /// Whether outlines that cannot be interpolated morph without being asked to.
  var alwaysMorphs: Bool { get }
  /// Whether `fill` comes before the shape's own parameters when it is a view.
  var leadsWithFill: Bool { get }
}

extension ShapeElement {
  func size(_ arguments: Arguments, in proposal: Proposal) -> Size { proposal.filled() }
  func breadth(_ arguments: Arguments, in rect: Rect) -> Double { min(rect.width, rect.height) }
  func outlineAppearance(_ arguments: Arguments) -> DigestAppearance? { nil }
  func cornerRadius(_ arguments: Arguments) -> Double { 0 }
  var alwaysMorphs: Bool { false }
  var leadsWithFill: Bool { true }
}

/// A shape as an argument, such as a clip's.
struct ViewShape: Sendable {
  private let element: any ShapeElement
  private let arguments: Arguments

  init(_ element: any ShapeElement = Rectangle(), arguments: Arguments = Arguments()) {
    self.element = element
    self.arguments = arguments
  }

  var cornerRadius: Double { element.cornerRadius(arguments) }

  func path(in rect: Rect) throws -> Path { try element.path(arguments, in: rect, inset: 0) }
}

extension Form<ViewShape> {
  static var shape: Form {
    Form(.shape) { value in
      guard let nested = ElementValue(value), let element = nested.element as? any ShapeElement else {
        return ViewShape()
      }
      return ViewShape(element, arguments: nested.arguments)
    }
  }
}
