import FlipbookAnimation
import FlipbookCore
import FlipbookScene

/// A spring in any of SwiftUI's three descriptions.
struct SpringAnimation: AnimationElement {
  fileprivate static let duration: Parameter<Double?> = option(
    "duration", .time(in: .positive), "Its pace: the period it would have undamped.")
  fileprivate static let extraBounce: Parameter<Double?> = option(
    "extraBounce", .number(in: -1...1), "Added to its own bounce.")
  private static let bounce: Parameter<Double?> = option(
    "bounce", .number(in: -1...1), "0 does not overshoot, and below 0 it creeps.")
  private static let response: Parameter<Double?> = option(
    "response", .time(in: .positive), "Like `duration`, with `dampingFraction`.")
  private static let dampingFraction: Parameter<Double?> = option(
    "dampingFraction", .number(in: 0...1e6), "1 does not overshoot.")
  private static let mass: Parameter<Double?> = option("mass", .number(in: .positive), "1 unless given.")
  private static let stiffness: Parameter<Double?> = option("stiffness", .number(in: .positive), "100 unless given.")
  private static let damping: Parameter<Double?> = option(
    "damping", .number(in: .notNegative), "10 unless given; at most critical.")
  private static let initialVelocity: Parameter<Double> = Parameter(
    "initialVelocity", .number, default: "0", stage: .structure, "In whole distances a second.")
  private static let descriptions: [[Parameter<Double?>]] = [
    [duration, bounce, extraBounce], [response, dampingFraction], [mass, stiffness, damping],
  ]

  static let all: [any Element] = [
    SpringAnimation(
      "spring",
      "Takes over the position and velocity of a spring that it interrupts. Lasts 0.5 s without bounce unless told otherwise.",
      duration: 0.5, bounce: 0, dampingFraction: 0.825),
    SpringAnimation(
      "interactiveSpring", "A quick spring: 0.15 s, with a bounce of 0.15.", duration: 0.15, bounce: 0.15,
      dampingFraction: 0.86),
    SpringAnimation(
      "interpolatingSpring", "A spring that plays on top of what it interrupts, as a curve does.", duration: 0.5,
      bounce: 0,
      dampingFraction: 0.825, interpolates: true),
  ]

  let declaration: Declaration
  private let standard: (duration: Double, bounce: Double, dampingFraction: Double)
  private let interpolates: Bool

  private init(
    _ name: String, _ summary: String, duration: Double, bounce: Double, dampingFraction: Double,
    interpolates: Bool = false
  ) {
    let parameters: [any AnyParameter] = Self.descriptions.flatMap { $0 }
    declaration = Declaration(
      .animation, name, summary, example: "\(name): {duration: 0.6s, bounce: 0.3}",
      parameters: parameters + (interpolates ? [Self.initialVelocity] : []))
    standard = (duration, bounce, dampingFraction)
    self.interpolates = interpolates
  }

  func timing(from arguments: Arguments) throws -> Animation.Timing {
    let used = Self.descriptions.map { $0.first { arguments[$0] != nil }?.descriptor.name }
    if case let names = used.compactMap({ $0 }), names.count > 1 {
      throw Diagnostic(
        rule: "conflicting-keys", "`\(names[0])` and `\(names[1])` belong to different descriptions of a spring",
        hint: "use `duration` and `bounce`; or `response` and `dampingFraction`; or `mass`, `stiffness` and `damping`")
    }
    var spring = Spring(
      duration: arguments[Self.duration] ?? standard.duration,
      bounce: (arguments[Self.bounce] ?? standard.bounce) + (arguments[Self.extraBounce] ?? 0))
    if used[1] != nil {
      spring = Spring(
        response: arguments[Self.response] ?? standard.duration,
        dampingFraction: arguments[Self.dampingFraction] ?? standard.dampingFraction)
    } else if used[2] != nil {
      spring = Spring(
        mass: arguments[Self.mass] ?? 1, stiffness: arguments[Self.stiffness] ?? 100,
        damping: arguments[Self.damping] ?? 10)
    }
    guard interpolates else { return .spring(spring) }
    spring.dampingRatio = min(spring.dampingRatio, 1)
    return .interpolatingSpring(spring, initialVelocity: arguments[Self.initialVelocity])
  }

  private static func option(_ name: String, _ form: Form<Double>, _ summary: String) -> Parameter<Double?> {
    Parameter(name, .optional(form), stage: .structure, summary)
  }
}

struct SpringPreset: AnimationElement {
  static let all: [any Element] = [
    SpringPreset(name: "smooth", bounce: 0), SpringPreset(name: "snappy", bounce: 0.15),
    SpringPreset(name: "bouncy", bounce: 0.3),
  ]

  let name: String
  let bounce: Double

  var declaration: Declaration {
    Declaration(
      .animation, name, "A spring with a bounce of \(bounce.plainText), of 0.5 s unless told otherwise.",
      example: "\(name): 0.6s",
      parameters: [SpringAnimation.duration, SpringAnimation.extraBounce])
  }

  func timing(from arguments: Arguments) -> Animation.Timing {
    .spring(
      Spring(
        duration: arguments[SpringAnimation.duration] ?? 0.5,
        bounce: bounce + (arguments[SpringAnimation.extraBounce] ?? 0)))
  }
}
