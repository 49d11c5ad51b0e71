import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookScene

struct TextRenderer: ViewBehavior {
  enum Unit: String, CaseIterable, Sendable {
    case glyph, word, line
  }

  /// A renderer at one moment, as the text inside sees it.
  struct Stagger: Sendable {
    let unit: Unit
    let attribute: String?
    let modifiers: [ElementTemplate]?
    /// Of the whole, from 0 to 1.
    let progress: Double
    /// The share of the whole that one unit takes.
    fileprivate let unitShare: Double
    fileprivate let outerScope: Scope

    func progress(ofUnit index: Int, count: Int) -> Double {
      let start = (1 - unitShare) * Double(index) / Double(max(1, count - 1))
      if progress <= 0 || progress >= 1 { return progress }
      return unitShare > 0 ? ((progress - start) / unitShare).clamped(to: 0...1) : progress >= start ? 1 : 0
    }

    func scope(ofUnit index: Int, count: Int) -> Scope {
      outerScope.binding(TextRenderer.unitCount, to: .number(Double(count)))
        .binding(TextRenderer.unitIndex, to: .number(Double(index)))
        .binding(TextRenderer.unitProgress, to: .number(progress(ofUnit: index, count: count)))
    }
  }

  static let key: Inherited.Key<Stagger?> = Inherited.Key(default: nil)

  private static let unitProgress: Variable = Variable()
  private static let unitIndex: Variable = Variable()
  private static let unitCount: Variable = Variable()
  private static let unit: Parameter<Unit> = Parameter(
    "by", .choice, default: "glyph", "What moves as one. A glyph is a whole cluster.")
  private static let start: Parameter<Double> = Parameter("start", .time, default: "0s", "When the first unit starts.")
  private static let elementDuration: Parameter<Double> = Parameter(
    "elementDuration", .time(in: .notNegative), default: "0.4s", "How long one unit takes.")
  private static let totalDuration: Parameter<Double> = Parameter(
    "totalDuration", .time(in: .positive), default: "0.9s", "From the first unit's start to the last one's end.")
  private static let progress: Parameter<Double?> = Parameter(
    "progress", .optional(.number(in: 0...1)), "Drives the whole in place of the clock.")
  private static let attribute: Parameter<String?> = Parameter(
    "attribute", .optional(.string), "Only spans with this attribute get the modifiers, and the rest fades.")
  private static let modifiers: Parameter<[ElementTemplate]?> = Parameter(
    "modifiers",
    .optional(
      .modifiers(binding: [
        ("progress", unitProgress, .number), ("index", unitIndex, .number), ("count", unitCount, .number),
      ])),
    "Applied to each unit, with its own `progress` (0 not yet shown, 1 in place), `index`, `count` and `size`. Without them, units fade in."
  )

  var declaration: Declaration {
    Declaration(
      .modifier, "textRenderer", "Animates the text inside by glyph, word or line, one after another.",
      example: "textRenderer: {by: glyph, modifiers: [{offset: {y: 20 * (1 - progress)}}, {opacity: progress}]}",
      parameters: [
        Self.unit, Self.start, Self.elementDuration, Self.totalDuration, Self.progress, Self.attribute, Self.modifiers,
      ], traits: [.actsOnText])
  }

  func role(_ arguments: Arguments) -> Role { .blending }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    let start = arguments[Self.start]
    let total = arguments[Self.totalDuration]
    if arguments[Self.progress] == nil { evaluation.noteMotion(until: scope.sceneTime(start + total)) }
    let time = evaluation.time(changingDuring: scope.sceneTime(start)...scope.sceneTime(start + total))
    let byClock = ((scope.localTime(time) - start) / total).clamped(to: 0...1)
    inherited[Self.key] = Stagger(
      unit: arguments[Self.unit], attribute: arguments[Self.attribute].flatMap { $0.isEmpty ? nil : $0 },
      modifiers: arguments[Self.modifiers],
      progress: arguments[Self.progress] ?? (byClock > 1 - 1e-9 ? 1 : byClock),
      unitShare: min(1, arguments[Self.elementDuration] / total),
      outerScope: scope)
  }
}
