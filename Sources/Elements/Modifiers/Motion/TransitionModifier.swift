import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct TransitionModifier: ViewBehavior {
  private static let transition: Parameter<Transition> = Parameter(
    "kind", .transition, "A transition, or a list of them to combine.")

  var declaration: Declaration {
    Declaration(
      .modifier, "transition", "How the view arrives and leaves, when it is the outermost view that does.",
      example: "transition: [opacity, {move: bottom}]", parameters: [Self.transition])
  }

  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) {
    traits.setTransition(arguments[Self.transition], in: scope)
  }
}
