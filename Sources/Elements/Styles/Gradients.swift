import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// The gradients differ only in their geometry. All blend in Oklab.
protocol GradientStyle: StyleElement {
  func geometry(_ arguments: Arguments, in rect: Rect) -> Gradient.Geometry
}

private enum Shared {
  static let colors: Parameter<[Color]?> = Parameter("colors", .optional(.list(.color)), "Evenly spaced colours.")
  static let stops: Parameter<[(Color, Double)]?> = Parameter(
    "stops", .optional(.list(.pair(.color, .number))), "Colours with their places, as `[[red, 0], [blue, 1]]`.")
  static let center: Parameter<Point> = Parameter("center", .point, default: "center", "A unit point.")
}

extension GradientStyle {
  func paint(_ arguments: Arguments, in rect: Rect, _ setting: SceneContext) throws -> Paint {
    .gradient(Gradient(geometry: geometry(arguments, in: rect), stops: try stops(arguments)))
  }

  func validate(_ arguments: Arguments) throws { _ = try stops(arguments) }

  private func stops(_ arguments: Arguments) throws -> [Gradient.Stop] {
    let colors = arguments[Shared.colors]
    let placed = arguments[Shared.stops]
    let steps = Double(max(1, (colors?.count ?? 0) - 1))
    let stops: [(Color, Double)] = placed ?? (colors ?? []).enumerated().map { ($1, Double($0) / steps) }
    guard !stops.isEmpty, colors == nil || placed == nil else {
      throw Diagnostic(
        rule: "missing-key", "a gradient needs either `colors` or `stops`, with at least one colour",
        hint: "write `colors: [teal, indigo]`")
    }
    return stops.map { Gradient.Stop(color: $0, location: $1.clamped(to: 0...1)) }.sorted { $0.location < $1.location }
  }
}

struct LinearGradient: GradientStyle {
  private static let start: Parameter<Point> = Parameter(
    "start", .point, default: "top", "The unit point of the first colour.")
  private static let end: Parameter<Point> = Parameter(
    "end", .point, default: "bottom", "The unit point of the last colour.")

  var declaration: Declaration {
    Declaration(
      .style, "linearGradient", "Colours that change along a line.",
      example: "linearGradient: {colors: [indigo, pink], start: topLeading, end: bottomTrailing}",
      parameters: [Shared.colors, Shared.stops, Self.start, Self.end])
  }

  func geometry(_ arguments: Arguments, in rect: Rect) -> Gradient.Geometry {
    .linear(start: rect.point(at: arguments[Self.start]), end: rect.point(at: arguments[Self.end]))
  }
}

struct RadialGradient: GradientStyle {
  private static let startRadius: Parameter<Double> = Parameter(
    "startRadius", .number(in: .notNegative), default: "0", "In points.")
  private static let endRadius: Parameter<Double?> = Parameter(
    "endRadius", .optional(.number(in: .notNegative)), "In points; half the longer side unless given.")

  var declaration: Declaration {
    Declaration(
      .style, "radialGradient", "Colours that change outward from a centre.",
      example: "radialGradient: [yellow, orange, pink]",
      parameters: [Shared.colors, Shared.stops, Shared.center, Self.startRadius, Self.endRadius])
  }

  func geometry(_ arguments: Arguments, in rect: Rect) -> Gradient.Geometry {
    .radial(
      center: rect.point(at: arguments[Shared.center]), startRadius: arguments[Self.startRadius],
      endRadius: arguments[Self.endRadius] ?? max(rect.width, rect.height) / 2)
  }
}

struct AngularGradient: GradientStyle {
  private static let angle: Parameter<Double> = Parameter(
    "angle", .angle, default: "0", "Where it starts; 0 points to the right.")

  var declaration: Declaration {
    Declaration(
      .style, "angularGradient", "Colours that change clockwise around a centre.",
      example: "angularGradient: [teal, indigo, pink, teal]",
      parameters: [Shared.colors, Shared.stops, Shared.center, Self.angle])
  }

  func geometry(_ arguments: Arguments, in rect: Rect) -> Gradient.Geometry {
    .angular(center: rect.point(at: arguments[Shared.center]), startDegrees: arguments[Self.angle])
  }
}
