import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct TextStroke: ViewBehavior {
  static let key: Inherited.Key<(style: Style?, width: Double)?> = Inherited.Key(default: nil)

  var declaration: Declaration {
    Declaration(
      .modifier, "textStroke", "Outlines the text inside. The line straddles the letters' edges, beneath their fill.",
      example: "textStroke: {style: yellow, lineWidth: 6}", parameters: [Stroke.style, Stroke.lineWidth],
      traits: [.actsOnText, .isInherited])
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    inherited[Self.key] = arguments[Stroke.lineWidth] > 0 ? (arguments[Stroke.style], arguments[Stroke.lineWidth]) : nil
  }
}
