import FlipbookExpression

struct Asymmetric: StructuralTransition {
  private static let insertion: Parameter<Transition> = Parameter(
    "insertion", .transition, "Played when the view arrives.")
  private static let removal: Parameter<Transition> = Parameter("removal", .transition, "Played when it leaves.")

  var declaration: Declaration {
    Declaration(
      .transition, "asymmetric", "One transition to arrive and another to leave.",
      example: "asymmetric: {insertion: scale, removal: [opacity, {move: bottom}]}",
      parameters: [Self.insertion, Self.removal])
  }

  func transition(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> Transition {
    let parameters = declaration.parameters
    let values = try checker.arguments(syntax, for: parameters, in: names).map { $0.constant ?? .none }
    let arguments = Arguments(parameters, values: values)
    let arriving = arguments[Self.insertion]
    let leaving = arguments[Self.removal]
    var transition = arriving.combined(with: leaving)
    transition.insertion = arriving.insertion
    transition.removal = leaving.removal
    return transition
  }
}
