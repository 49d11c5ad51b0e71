import FlipbookLayout
import FlipbookScene

struct LayoutPriority: InPlaceBehavior {
  private static let value: Parameter<Double> = Parameter(
    "value", .number, stage: .layout, "Views have 0 unless they say otherwise.")

  var declaration: Declaration {
    Declaration(
      .modifier, "layoutPriority", "A stack serves its children of higher priority first.",
      example: "layoutPriority: 1", parameters: [Self.value])
  }

  func priority(of box: LayoutBox) -> Double { box[Self.value] }
}
