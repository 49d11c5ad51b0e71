import FlipbookCore
import FlipbookExpression

/// Walks every view that can ever be there. Times cannot depend on state or the clock, so one walk finds them all.
struct EventCollector {
  enum Found {
    case cue(Cue)
    case entry(TimelineEntry, Fraction, Scope, horizon: Fraction?)

    /// Slides change first, so that what a slide shows at its time 0 arrives in a slide that is already there.
    var rank: (Fraction, Int) {
      switch self {
      case .cue(let cue): (cue.time, cue.animation == nil ? 0 : 1)
      case .entry(_, let time, _, _): (time, 1)
      }
    }
  }

  private let evaluation: Evaluation
  private var found: [Found] = []
  private var cues: Set<Cue> = []
  private var steps: Int = 0
  /// When the enclosing slide is dropped. What its views would do after that is no event.
  private var horizon: Fraction?
  private var slideDepth: Int = 0
  private(set) var outerSlides: [ClosedRange<Fraction>] = []
  /// Those of `show` and of slides.
  private(set) var scheduledItems: [ScheduledItem] = []
  /// The cycles whose times follow from the changes of state.
  private(set) var triggered: [(cycle: PhaseCycle, scope: Scope, horizon: Fraction?)] = []
  private(set) var slidesEnd: Fraction?
  private(set) var captionsEnd: Fraction = .zero
  private(set) var slideMotionEnd: Fraction?

  init(evaluation: Evaluation) { self.evaluation = evaluation }

  var inOrder: [Found] { found.sorted { $0.rank < $1.rank } }

  mutating func add(_ timeline: [TimelineEntry], in scope: Scope) throws {
    var previous = scope.sceneTime(0)
    for entry in timeline {
      for turn in try entry.loop?.turns(in: scope, evaluation) ?? [scope] {
        try step(at: entry.time.span)
        let offset = try entry.time.time(in: turn, evaluation)
        let time = Fraction(approximating: entry.isRelative ? previous + offset : scope.sceneTime(offset))
        previous = time.value
        found.append(.entry(entry, time, turn, horizon: horizon))
      }
    }
  }

  mutating func add(_ view: ViewTemplate, in scope: Scope) throws {
    guard view.hasEvents else { return }
    try step(at: view.span)
    let presence = view.presence
    let verdict = try presence.condition.flatMap { $0.isFixed ? try $0.value(in: scope, evaluation).bool : nil }
    if let alternative = presence.alternative, verdict != true || presence.show != nil {
      try add(alternative, in: scope)
    }
    guard verdict != false else { return }
    if let show = presence.show {
      let edges = try show.edges(in: scope, evaluation)
      scheduledItems += show.scheduledItems(at: edges, horizon: horizon)
      if show.captionEdge != nil, slideDepth == 0 { captionsEnd = max(captionsEnd, edges.leaves?.time ?? .zero) }
      for case let cue? in [edges.appears, edges.leaves] where cue.time <= horizon ?? cue.time { add([cue]) }
    }

    try add(view.timeline, in: scope)
    if let cycle = view.phases { try add(cycle, in: scope) }

    var inner = view.modifiers.flatMap(\.views)
    switch view.content {
    case .element(let element): inner = element.views + inner
    case .views(let views): inner = views + inner
    case .loop(let loop, _, let body):
      // Nothing that depends on a changing list can decide a time, so one turn stands for all.
      for turn in loop.list.isFixed ? try loop.turns(in: scope, evaluation) : [scope] { try add(body, in: turn) }
    case .slides(let slides):
      slideDepth += 1
      defer { slideDepth -= 1 }
      for slide in try slides.timed(in: scope, evaluation) {
        let start = slide.arrives?.time ?? Fraction(approximating: scope.sceneTime(0))
        if slideDepth == 1 { outerSlides.append(min(start, slide.end)...slide.end) }
        add([slide.arrives, slide.leaves])
        slidesEnd = max(slidesEnd ?? slide.end, slide.end)
        if let end = slide.leaves?.time { slideMotionEnd = max(slideMotionEnd ?? end, end) }
        let outer = horizon
        defer { horizon = outer }
        horizon = [outer, slide.leaves?.time].compactMap { $0 }.min()
        scheduledItems.append(slide.scheduledItem(horizon: horizon))
        try add(slide.template.timeline, in: slide.scope)
        try add(slide.template.view, in: slide.scope)
      }
    }
    for child in inner { try add(child, in: scope) }
  }

  private mutating func add(_ cycle: PhaseCycle, in scope: Scope) throws {
    guard cycle.trigger == nil else { return triggered.append((cycle, scope, horizon)) }
    let end = horizon?.value ?? evaluation.sceneDuration ?? scope.slide.map { $0.start + $0.duration }
    for (time, turn) in try cycle.steps(from: scope.sceneTime(0), until: end, in: scope, evaluation) {
      try step(at: cycle.phases.span)
      found.append(.entry(cycle.entry, time, turn, horizon: horizon))
    }
  }

  private mutating func add(_ candidates: [Cue?]) {
    for case let cue? in candidates where cues.insert(cue).inserted { found.append(.cue(cue)) }
  }

  private mutating func step(at span: SourceSpan) throws {
    steps += 1
    guard steps > Limit.events.most else { return }
    throw Limit.events.passed(by: "the scene", hint: "loop over fewer items, or drive the motion from `time`", at: span)
  }
}
