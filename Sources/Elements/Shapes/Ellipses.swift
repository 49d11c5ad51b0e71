import FlipbookCore
import FlipbookLayout
import FlipbookScene

struct Circle: ShapeElement {
  private static let diameter: Parameter<Double?> = Parameter(
    "diameter", .optional(.number(in: .notNegative)),
    "Draws it centred at this size, and still takes all the room offered. In a stack, give it a `frame` instead.")

  var declaration: Declaration {
    Declaration(.shape, "circle", "The largest circle that fits.", example: "circle", parameters: [Self.diameter])
  }

  func size(_ arguments: Arguments, in proposal: Proposal) -> Size {
    let side = [proposal.width, proposal.height].compactMap { $0 }.min() ?? 10
    return Size(width: side, height: side)
  }

  func breadth(_ arguments: Arguments, in rect: Rect) -> Double {
    arguments[Self.diameter] ?? min(rect.width, rect.height)
  }

  func cornerRadius(_ arguments: Arguments) -> Double { .infinity }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path {
    let side = breadth(arguments, in: rect)
    return Path(ellipseIn: Rect(center: rect.center, size: Size(width: side, height: side)).inset(by: inset))
  }
}

struct Ellipse: ShapeElement {
  var declaration: Declaration {
    Declaration(.shape, "ellipse", "An ellipse that touches all four sides.", example: "ellipse")
  }

  func cornerRadius(_ arguments: Arguments) -> Double { .infinity }

  func path(_ arguments: Arguments, in rect: Rect, inset: Double) -> Path { Path(ellipseIn: rect.inset(by: inset)) }
}
