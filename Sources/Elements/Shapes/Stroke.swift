import FlipbookRenderTree
import FlipbookScene

struct Stroke: Sendable {
  static let style: Parameter<Style?> = Parameter("style", .optional(.style), "The foreground style unless given.")
  static let lineWidth: Parameter<Double> = Parameter(
    "lineWidth", .number(in: .notNegative), default: "1", "In points.")
  fileprivate static let lineCap: Parameter<StrokeStyle.Cap> = Parameter(
    "lineCap", .choice, default: "butt", "How lines end.")
  fileprivate static let lineJoin: Parameter<StrokeStyle.Join> = Parameter(
    "lineJoin", .choice, default: "miter", "How corners look.")
  fileprivate static let miterLimit: Parameter<Double> = Parameter(
    "miterLimit", .number(in: .notNegative), default: "10", "A mitre longer than this many line widths is bevelled.")
  static let dash: Parameter<[Double]?> = Parameter(
    "dash", .optional(.list(.number(in: .notNegative))), "Lengths on and off in turn.")
  static let dashPhase: Parameter<Double> = Parameter(
    "dashPhase", .number, default: "0", "How far into the dashes it starts.")

  let style: Style?
  let line: StrokeStyle

  fileprivate init(_ arguments: Arguments) {
    var line = StrokeStyle(width: arguments[Self.lineWidth])
    line.cap = arguments[Self.lineCap]
    line.join = arguments[Self.lineJoin]
    line.miterLimit = arguments[Self.miterLimit]
    line.dash = arguments[Self.dash] ?? []
    line.dashPhase = arguments[Self.dashPhase]
    style = arguments[Self.style]
    self.line = line
  }
}

extension Form<Stroke> {
  static var stroke: Form {
    Form<Arguments>.record([
      Stroke.style, Stroke.lineWidth, Stroke.lineCap, Stroke.lineJoin, Stroke.miterLimit, Stroke.dash, Stroke.dashPhase,
    ])
    .map { Stroke($0) }
  }
}
