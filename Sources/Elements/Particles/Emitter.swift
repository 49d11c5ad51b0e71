import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Emitter: FillingContainer {
  private static let particle: Parameter<[ViewTemplate]> = Parameter(
    "particle", .views, "A view at its ideal size. Of several, each particle shows one.")
  private static let count: Parameter<Int?> = Parameter(
    "count", .optional(.count(in: 0...1e6)), stage: .constant, "How many burst out at the start.")
  private static let rate: Parameter<Double?> = Parameter(
    "rate", .optional(.number(in: 0...1e6)), stage: .constant,
    "How many follow in each second; 60 unless there is a `count`.")
  private static let start: Parameter<Double?> = Parameter(
    "start", .optional(.time),
    "When its `if` or `show` lets it in, unless given. Below 0, it is under way in the first frame.")
  private static let duration: Parameter<Double?> = Parameter(
    "duration", .optional(.time(in: .notNegative)), stage: .constant, "How long new ones follow; for ever unless given."
  )
  private static let lifetime: Parameter<Double> = Parameter(
    "lifetime", .time(in: .positive), default: "2s", stage: .constant, "The longest that one lasts.")
  private static let origin: Parameter<Point> = Parameter(
    "origin", .point, default: "center", "The unit point at which they start.")
  private static let area: Parameter<Point> = Parameter(
    "area", .numberOrPoint, default: "0",
    "The size of the patch around it, as shares of the view's: `[1, 0]` is a line across.")
  private static let direction: Parameter<Double> = Parameter(
    "direction", .angle, default: "-90", "0 points to the right, and -90 up.")
  private static let spread: Parameter<Double> = Parameter(
    "spread", .angle, default: "360", "The fan around that direction.")
  private static let speed: Parameter<Double> = Parameter(
    "speed", .number, default: "120", "The most points a second at the start.")
  private static let variation: Parameter<Double> = Parameter(
    "variation", .number(in: 0...1), default: "0.6",
    "The share by which one may be slower, and half the share by which it may be smaller or shorter-lived.")
  private static let gravity: Parameter<Point> = Parameter(
    "gravity", Form(.either(.value(.number), .value(.point))) { $0.point ?? Point(x: 0, y: $0.number ?? 0) },
    default: "0",
    "Points a second, each second: downward, or as `[x, y]`.")
  private static let drag: Parameter<Double> = Parameter(
    "drag", .number(in: 0...1000), default: "0", "At 1, a second leaves 37% of the speed.")
  private static let sway: Parameter<Double> = Parameter(
    "sway", .number, default: "0", "How far they drift from side to side.")
  private static let spin: Parameter<Double> = Parameter(
    "spin", .angle, default: "0", "The most that one turns in a second.")
  private static let tumble: Parameter<Double> = Parameter(
    "tumble", .angle, default: "0", "The most that one flips over in a second, as paper does.")
  private static let scale: Parameter<(Double, Double)> = Parameter(
    "scale", Form.pair(.number(in: 0...1000), .number(in: 0...1000)), default: "[1, 1]", "At birth and at the end.")
  private static let fadeIn: Parameter<Double> = Parameter(
    "fadeIn", .number(in: 0...1), default: "0", "As a share of a life.")
  private static let fadeOut: Parameter<Double> = Parameter("fadeOut", .number(in: 0...1), default: "0.3", "The same.")
  private static let picksByAge: Parameter<Bool> = Parameter(
    "pick", .choice([("random", false), ("age", true)]), default: "random",
    "By `age`, each goes through all the views, as a flame cools.")
  private static let seed: Parameter<Int> = Parameter(
    "seed", .count(in: -1e9...1e9), default: "0", stage: .structure, "Another gives other particles.")
  private static let time: Parameter<Double?> = Parameter(
    "time", .optional(.time), "A clock to run by in place of the slide's. Keyframes with a `trigger` fire it again.")

  var declaration: Declaration {
    Declaration(
      .view, "emitter",
      "Confetti, sparks, snow or fire: copies of a view that fly out. It fills the room offered, and does not clip.",
      example: """
        emitter:
          particle: {forEach: {in: [pink, orange, teal, indigo], view: {color: item, modifiers: [{frame: {width: 7, height: 4}}]}}}
          count: 150
          origin: bottom
          spread: 70
          speed: 420
          gravity: 220
          drag: 2
          spin: 360
          tumble: 720
        """,
      parameters: [
        Self.particle, Self.count, Self.rate, Self.start, Self.duration, Self.lifetime, Self.origin, Self.area,
        Self.direction,
        Self.spread, Self.speed, Self.variation, Self.gravity, Self.drag, Self.sway, Self.spin, Self.tumble, Self.scale,
        Self.fadeIn, Self.fadeOut, Self.picksByAge, Self.seed, Self.time,
      ])
  }

  func derive(_ arguments: inout WrittenArguments) {
    guard arguments[Self.time].constant == Value.none else { return }
    arguments[Self.time] = Term(.time, at: arguments.span, reading: .clock) { .number($0.localTime($1.time)) }
    if arguments[Self.start].constant == Value.none { arguments[Self.start] = arguments.arrival }
  }

  func role(_ arguments: Arguments) -> Role { .texture }

  func placements(of box: LayoutBox, size: Size, in proposal: Proposal) -> [Placement] {
    box.children.map { $0.placement(in: .zero, at: .center, proposal: Proposal()) }
  }

  func passDown(_ arguments: Arguments, in scope: Scope, _ evaluation: Evaluation, into inherited: inout Inherited) {
    let streaming = Self.rate(in: arguments) > 0 ? arguments[Self.duration] ?? .infinity : 0
    evaluation.noteMotion(until: scope.sceneTime((arguments[Self.start] ?? 0) + streaming + arguments[Self.lifetime]))
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard max(abs(view[Self.origin].x), abs(view[Self.origin].y)) <= 10 else {
      throw Diagnostic(
        rule: "out-of-range", "this emitter's `origin` lies far outside it",
        hint: "it is a unit point, from 0 to 1; to start at a view, give the emitter `position: rect('tag').center`")
    }
    let patch = Size(width: view.rect.width * view[Self.area].x, height: view.rect.height * view[Self.area].y)
    let emission = Emission(
      count: view[Self.count] ?? 0, rate: Self.rate(in: view.arguments), duration: view[Self.duration] ?? .infinity,
      lifetime: view[Self.lifetime], area: Rect(center: view.rect.point(at: view[Self.origin]), size: patch),
      direction: view[Self.direction], spread: view[Self.spread], speed: view[Self.speed],
      variation: view[Self.variation],
      gravity: view[Self.gravity], drag: view[Self.drag], sway: view[Self.sway], spin: view[Self.spin],
      tumble: view[Self.tumble], scale: view[Self.scale], fade: (view[Self.fadeIn], view[Self.fadeOut]),
      pictureCount: children.count, picksByAge: view[Self.picksByAge],
      seed: scramble(UInt64(truncatingIfNeeded: view[Self.seed])))
    guard emission.mostAlive <= Double(Limit.particles.most) else {
      throw Limit.particles.passed(by: "this emitter", hint: "lower `count`, `rate` or `lifetime`")
    }
    let copies = emission.copies(at: (view[Self.time] ?? 0) - (view[Self.start] ?? 0))
    guard !copies.isEmpty else { return .empty }
    let digest = view.arguments.values.reduce(
      Digest().adding(view.rect.origin).adding(view.rect.width).adding(view.rect.height)
    ) { $1.hashed(into: $0) }
    return .sprites(
      SpriteList(copies, largestScale: max(emission.scale.start, emission.scale.end), digest: digest),
      children.map { $0.transformed(by: .translation(-view.rect.origin)) })
  }

  private static func rate(in arguments: Arguments) -> Double { arguments[rate] ?? (arguments[count] == nil ? 60 : 0) }
}
