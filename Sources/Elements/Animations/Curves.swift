import FlipbookAnimation
import FlipbookCore
import FlipbookScene

struct CurveAnimation: AnimationElement {
  static let duration: Parameter<Double> = Parameter(
    "duration", .time(in: .notNegative), default: "0.35s", stage: .structure, "Its length.")

  static let all: [any Element] = [
    CurveAnimation("linear", .linear, "At one speed."),
    CurveAnimation("easeIn", .easeIn, "Starts slowly."),
    CurveAnimation("easeOut", .easeOut, "Ends slowly."),
    CurveAnimation("easeInOut", .easeInOut, "Starts and ends slowly."),
    CurveAnimation("circularEaseIn", .circularEaseIn, "Starts slowly and ends abruptly, along a quarter circle."),
    CurveAnimation("circularEaseOut", .circularEaseOut, "Starts abruptly and ends slowly, along a quarter circle."),
    CurveAnimation("circularEaseInOut", .circularEaseInOut, "Slow at both ends and abrupt in the middle."),
  ]

  let declaration: Declaration
  private let curve: UnitCurve

  private init(_ name: String, _ curve: UnitCurve, _ summary: String) {
    declaration = Declaration(.animation, name, summary, example: "\(name): 0.8s", parameters: [Self.duration])
    self.curve = curve
  }

  func timing(from arguments: Arguments) -> Animation.Timing { .curve(curve, duration: arguments[Self.duration]) }
}

struct TimingCurve: AnimationElement {
  private static let points: Parameter<[Double]> = Parameter(
    "points",
    Form(.tuple([.value(.number, range: 0...1), .value(.number), .value(.number, range: 0...1), .value(.number)])) {
      $0.vector.map { $0.clamped(to: .unbounded) }
    },
    stage: .structure, "`[x1, y1, x2, y2]`; y may leave 0...1 to overshoot.")

  var declaration: Declaration {
    Declaration(
      .animation, "timingCurve", "A cubic Bézier curve, as in CSS.",
      example: "timingCurve: {points: [0.2, 0, 0, 1], duration: 0.8s}",
      parameters: [Self.points, CurveAnimation.duration])
  }

  func timing(from arguments: Arguments) -> Animation.Timing {
    let numbers = arguments[Self.points]
    func control(_ index: Int) -> Point { Point(x: numbers[index].clamped(to: 0...1), y: numbers[index + 1]) }
    return .curve(.bezier(control(0), control(2)), duration: arguments[CurveAnimation.duration])
  }
}

struct FixedAnimation: AnimationElement {
  static let all: [any Element] = [
    FixedAnimation(
      declaration: Declaration(.animation, "default", "A spring of 0.5 s without bounce.", example: "default"),
      timing: Animation.default.timing),
    FixedAnimation(
      declaration: Declaration(.animation, "none", "The change shows at once.", example: "none"), timing: .none),
  ]

  let declaration: Declaration
  let timing: Animation.Timing

  func timing(from arguments: Arguments) -> Animation.Timing { timing }
}
