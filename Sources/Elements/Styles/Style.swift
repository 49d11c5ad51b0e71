import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

protocol StyleElement: Element {
  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) throws -> Paint
}

/// What fills a shape or text.
enum Style: Sendable {
  case color(Color)
  case element(any StyleElement, Arguments)

  /// `nil` for a value that is not a style.
  init?(_ value: Value) {
    if let color = value.color {
      self = .color(color)
    } else if let nested = ElementValue(value), let element = nested.element as? any StyleElement {
      self = .element(element, nested.arguments)
    } else {
      return nil
    }
  }
}

extension Form<Style> {
  static var style: Form { Form(.style) { Style($0) ?? .color(.clear) } }
}

extension ShownView {
  /// The style, laid over this view's rectangle unless another is given.
  func paint(_ style: Style, in area: Rect? = nil) throws -> Paint {
    switch style {
    case .color(let color): .color(color)
    case .element(let element, let arguments): try element.paint(arguments, in: area ?? rect, painter.sceneContext)
    }
  }
}

/// A style as a view, which fills all it is offered.
struct StyleView: InPlaceBehavior {
  private let style: any StyleElement

  init(_ style: any StyleElement) { self.style = style }

  var declaration: Declaration { style.declaration.redeclared(as: .view) }

  func validate(_ arguments: Arguments) throws { try style.validate(arguments) }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    .fill(Path(view.rect), try view.paint(.element(style, view.arguments)))
  }

}
