import FlipbookExpression

struct Asymmetric: Element {
  private static let insertion: Parameter<Transition> = Parameter(
    "insertion", .transition, "Played when the view arrives.")
  private static let removal: Parameter<Transition> = Parameter("removal", .transition, "Played when it leaves.")

  var declaration: Declaration {
    Declaration(
      .transition, "asymmetric", "One transition to arrive and another to leave.",
      example: "asymmetric: {insertion: scale, removal: [opacity, {move: bottom}]}",
      parameters: [Self.insertion, Self.removal])
  }

  static func transition(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> Transition {
    let parameters = [insertion.descriptor, removal.descriptor]
    let values = try checker.arguments(syntax, for: parameters, in: names).map { $0.constant ?? .none }
    let arguments = Arguments(parameters, values: values)
    var transition = arguments[insertion].combined(with: arguments[removal])
    (transition.insertion, transition.removal) = (arguments[insertion].insertion, arguments[removal].removal)
    return transition
  }
}
