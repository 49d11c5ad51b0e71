import FlipbookLayout
import FlipbookScene

struct Opacity: InPlaceBehavior {
  private static let amount: Parameter<Double> = Parameter("amount", .number(in: 0...1), "0 is invisible.")

  var declaration: Declaration {
    Declaration(
      .modifier, "opacity", "Fades the view as one picture.", example: "opacity: 50%", parameters: [Self.amount])
  }

  var onlyPaints: Bool { true }
  var onlyPlaces: Bool { true }

  func opacity(_ arguments: Arguments) -> Double { arguments[Self.amount] }
}

struct Hidden: InPlaceBehavior {
  var declaration: Declaration {
    Declaration(.modifier, "hidden", "Keeps the view's room, but draws nothing.", example: "hidden")
  }

  func opacity(_ arguments: Arguments) -> Double { 0 }
}
