import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// The parameters that every animation takes, a user's too.
package enum AnimationOptions {
  static let delay: Parameter<Double?> = Parameter(
    "delay", .optional(.time(in: .notNegative)), stage: .structure, "How long the start value is held first.")
  static let speed: Parameter<Double?> = Parameter(
    "speed", .optional(.number(in: .positive)), stage: .structure, "Multiplies time, after the delay.")
  static let repeatCount: Parameter<Double?> = Parameter(
    "repeat", .optional(legs), stage: .structure, "How many legs it plays, or `forever`.")
  static let autoreverses: Parameter<Bool?> = Parameter(
    "autoreverses", .optional(.bool), stage: .structure, "Whether every second leg runs backwards; true unless given.")
  static let pause: Parameter<Double?> = Parameter(
    "pause", .optional(.time(in: .notNegative)), stage: .structure, "How long a repeat rests after each leg.")

  package static let parameters: [ParameterDescriptor] = [
    delay.descriptor, speed.descriptor, repeatCount.descriptor, autoreverses.descriptor, pause.descriptor,
  ]

  private static let legs: Form<Double> = Form(.either(.value(.number, range: 1...1e9), .value(.choice(["forever"])))) {
    $0.number.map { max(1, $0.rounded()) } ?? .infinity
  }

  fileprivate static func apply(_ arguments: Arguments, to base: Animation) -> Value {
    var animation = base
    animation.delay = arguments[delay] ?? base.delay
    animation.speed = arguments[speed] ?? base.speed
    animation.repeatCount = arguments[repeatCount] ?? base.repeatCount
    animation.autoreverses = arguments[autoreverses] ?? base.autoreverses
    animation.pause = arguments[pause] ?? base.pause
    return Value(wrapping: animation)
  }
}

extension Checker {
  func animation(_ node: Node, in names: Names) throws -> Term {
    try animation(elementSyntax(node, kind: .animation), in: names)
  }

  /// A timeline entry, a `show` or a slide that names no animation uses `default`.
  func eventAnimation(_ node: Node?, at span: SourceSpan, in names: Names) throws -> Term {
    try node.map { try animation($0, in: names) }
      ?? animation(ElementSyntax(name: "default", span: span, value: nil), in: names)
  }

  func animation(_ syntax: ElementSyntax, in names: Names) throws -> Term {
    switch try resolve(.animation, syntax, in: names) {
    case .definition(let definition):
      let base = try expand(definition, at: syntax.span) { try animation(definition.node, in: names.shared) }
      let options = try arguments(syntax, for: AnimationOptions.parameters, in: names)
      return Term(.any, at: syntax.span, of: options + [base]) { values in
        AnimationOptions.apply(
          Arguments(AnimationOptions.parameters, values: values), to: values.last?.unwrapped() ?? .none)
      }
    case .element(let entry):
      guard let element = entry.element as? any AnimationElement else { throw AlreadyReported() }
      let parameters = entry.declaration.parameters + AnimationOptions.parameters
      let term = Term(.any, at: syntax.span, of: try arguments(syntax, for: parameters, in: names)) { values in
        let arguments = Arguments(parameters, values: values)
        return AnimationOptions.apply(arguments, to: Animation(try element.timing(from: arguments)))
      }
      if term.constant?.unwrapped(as: Animation.self)?.neverSettles == true, isReachable {
        reportEndlessSpring(at: syntax.span)
      }
      return try guarded(term, range: nil)
    }
  }

  private func reportEndlessSpring(at span: SourceSpan) {
    let hasEnd = settings?.hasDuration == true
    report(
      Diagnostic(
        hasEnd ? .warning : .error, rule: "endless-spring",
        "this spring has no damping, so it never settles" + (hasEnd ? "" : " and the scene has no end"),
        hint: "give it some damping" + (hasEnd ? ", or a bounce below 1" : ", or set `canvas.duration`"), at: span))
  }
}
