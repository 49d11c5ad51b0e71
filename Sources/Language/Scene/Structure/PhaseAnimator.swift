import FlipbookCore
import FlipbookExpression

struct PhaseAnimator: StructuralView {
  private static let phases: Parameter<Value> = Parameter(
    "phases", .custom("list"), stage: .constant, "It starts in the first, and goes from the last back to the first.")
  private static let view: Parameter<[ViewTemplate]> = Parameter("view", .views, "What it shows. It reads `phase`.")
  private static let animation: Parameter<Value> = Parameter(
    "animation", .custom("animation"), default: "default", stage: .constant,
    "How a phase is reached. It can read that `phase`.")
  private static let hold: Parameter<Double> = Parameter(
    "hold", .time(in: .notNegative), default: "0s", stage: .constant,
    "How long it rests in a phase. It can read that `phase`.")
  private static let start: Parameter<Double> = Parameter(
    "start", .time(in: .notNegative), default: "0s", stage: .constant,
    "When it first moves, or how long after a trigger.")
  private static let trigger: Parameter<Value?> = Parameter(
    "trigger", .optional(.anyValue), stage: .state, "With it, the phases play each time that this changes.")
  private static let laps: Parameter<Int?> = Parameter(
    "laps", .optional(.count(in: 1...1e6)), stage: .constant, "Once for each trigger, or else for ever, unless given.")

  var declaration: Declaration {
    Declaration(
      .view, "phaseAnimator", "Animates a view through a list of phases, each when the one before has been reached.",
      example: """
        phaseAnimator:
          phases: [{side: 40, tint: teal}, {side: 100, tint: orange}]
          animation: {bouncy: 0.5s}
          view: {circle: phase.tint, modifiers: [{frame: {width: phase.side}}]}
        """,
      parameters: [Self.phases, Self.view, Self.animation, Self.hold, Self.start, Self.trigger, Self.laps])
  }

  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content {
    let given = try checker.bind(syntax, to: declaration.parameters.map(\.name), mappingIsAlwaysList: true)
    let span = syntax.span
    func argument(_ parameter: some AnyParameter, in names: Names) throws -> Term {
      try checker.argument(given[parameter.descriptor.name], for: parameter.descriptor, of: syntax, in: names)
    }
    guard let list = given["phases"] else { throw checker.missing("phases", of: syntax) }
    let phases = try checker.term(list, as: .value(.list(.any)), in: names)
    try checker.require(.constant, of: phases, named: "phases")
    func binding(phaseAt place: Term) throws -> Names {
      Names(in: names, ["phase": .term(try phases.item(at: place, span: list.span))])
    }
    let place = StateVariable(checker.localStorage(at: span), initial: Term(.number(0), at: span), at: span)
    let next = Variable()
    let nextPlace = Term(next, type: .number, dependencies: [], at: span)
    let ahead = try binding(phaseAt: nextPlace)
    let animation = try checker.eventAnimation(given["animation"], at: span, in: ahead)
    try checker.require(.constant, of: animation, named: "animation")
    let start = try argument(Self.start, in: names)
    let cycle = PhaseCycle(
      phases: phases, start: start, hold: try argument(Self.hold, in: ahead), laps: try argument(Self.laps, in: names),
      trigger: given["trigger"] == nil ? nil : try argument(Self.trigger, in: names),
      entry: TimelineEntry(
        time: start, isRelative: false, assignments: [(place, nextPlace)], animation: animation, loop: nil,
        isAutomatic: true), next: next)
    let views: [ViewTemplate] = try argument(Self.view, in: binding(phaseAt: place.term)).constant?.unwrapped() ?? []
    return .views([ViewTemplate(.views(views), phases: cycle, at: span)])
  }
}
