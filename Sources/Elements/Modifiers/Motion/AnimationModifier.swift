import FlipbookAnimation
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct AnimationModifier: InPlaceBehavior {
  private static let curve: Parameter<Animation> = Parameter(
    "curve", .animation, stage: .state, "An animation; `none` snaps.")
  private static let value: Parameter<Value?> = Parameter(
    "value", .optional(.anyValue), stage: .state,
    "It applies when this changes. Without it, it applies to every change.")

  var declaration: Declaration {
    Declaration(
      .modifier, "animation", "Overrides the timeline's animation for the view that it wraps.",
      example: "animation: {curve: bouncy}", parameters: [Self.curve, Self.value])
  }

  func role(_ arguments: Arguments) -> Role {
    .animation(arguments[Self.curve], trigger: arguments[Self.value] ?? .none)
  }
}
