import FlipbookCore
import FlipbookExpression

/// All that may ever play in a view, apart from loops over lists that change.
struct Players {
  private(set) var sounds: [PlacedSound] = []
  /// Only those that are there in every state.
  private(set) var animations: [(template: ElementTemplate, element: any TimedElement, scope: Scope)] = []

  init(in view: ViewTemplate, _ scope: Scope, _ evaluation: Evaluation) throws {
    try add(view, in: scope, until: .infinity, evaluation)
  }

  private mutating func add(_ view: ViewTemplate, in scope: Scope, until deadline: Double, _ evaluation: Evaluation)
    throws
  {
    try evaluation.spend(1)
    let (presence, count) = (view.presence, animations.count)
    defer { if presence.condition?.isFixed == false { animations.removeSubrange(count...) } }
    let verdict = try presence.condition.flatMap { $0.isFixed ? try $0.value(in: scope, evaluation).bool : nil }
    if verdict != true || presence.show != nil, let alternative = presence.alternative {
      try add(alternative, in: scope, until: deadline, evaluation)
    }
    guard verdict != false else { return }
    var inner = view.modifiers.flatMap(\.views)
    switch view.content {
    case .element(let element):
      inner += element.views
      if let playing = element.entry.element as? any PlayingElement {
        var own = scope
        own.view = Digest().adding(sounds.count)
        sounds.append(PlacedSound(source: .clip(element, playing), scope: own, deadline: deadline))
      } else if let timed = element.entry.element as? any TimedElement {
        animations.append((element, timed, scope))
      }
    case .views(let views): inner += views
    case .loop(let loop, _, let body):
      for turn in loop.list.isFixed ? try loop.turns(in: scope, evaluation) : [] {
        try add(body, in: turn, until: deadline, evaluation)
      }
    case .slides(let slides):
      for slide in try slides.timed(in: scope, evaluation) {
        let end = min(deadline, slide.leaves?.time.value ?? .infinity)
        sounds += slide.template.audio.map { PlacedSound(source: .track($0), scope: slide.scope, deadline: end) }
        try add(slide.template.view, in: slide.scope, until: end, evaluation)
      }
    }
    for child in inner { try add(child, in: scope, until: deadline, evaluation) }
  }
}
