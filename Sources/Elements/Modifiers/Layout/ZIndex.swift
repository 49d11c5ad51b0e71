import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct ZIndex: ViewBehavior {
  private static let value: Parameter<Double> = Parameter(
    "value", .number, stage: .structure, "Views have 0 unless they say otherwise.")

  var declaration: Declaration {
    Declaration(
      .modifier, "zIndex", "A container paints its children of higher index in front.", example: "zIndex: 1",
      parameters: [Self.value])
  }

  func annotate(_ arguments: Arguments, in scope: Scope, traits: inout Traits) {
    traits.values.zIndex = traits.values.zIndex ?? arguments[Self.value]
  }
}
