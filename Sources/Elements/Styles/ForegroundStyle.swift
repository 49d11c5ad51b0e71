import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct ForegroundStyle: InPlaceBehavior {
  static let key: Inherited.Key<Style?> = Inherited.Key(default: nil)
  private static let style: Parameter<Style> = Parameter(
    "style", .style, "A gradient is laid over each view on its own.")

  var declaration: Declaration {
    Declaration(
      .modifier, "foregroundStyle", "The style of the text, symbols and unfilled shapes inside.",
      example: "foregroundStyle: {linearGradient: [indigo, pink]}", parameters: [Self.style], traits: [.isInherited])
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    inherited[Self.key] = arguments[Self.style]
  }
}

extension ShownView {
  var foreground: Style { inherited.foreground(on: canvas) }
}

extension Inherited {
  func foreground(on canvas: Canvas) -> Style {
    self[ForegroundStyle.key] ?? .color(canvas.colorScheme == .light ? .black : .white)
  }
}
