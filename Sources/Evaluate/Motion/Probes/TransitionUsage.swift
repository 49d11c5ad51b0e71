import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

/// How the views with a `transition` or a `matchedGeometry` come and go over a whole scene.
package struct TransitionUsage {
  /// The most that any view with one `transition` modifier does with it. Later cases say more.
  package enum Outcome: Comparable, Sendable {
    case stays
    /// Another transition of the same view comes first.
    case overruled
    case goesWithSlide
    case goesWithAncestor
    /// It comes or goes by itself, but with no animation.
    case cuts
    case plays
  }

  /// The outermost node of a view, which is the one that comes and goes.
  private struct Member {
    let parent: Digest?
    let isSlide: Bool
    var transition: SourceSpan?
  }

  private struct Collector {
    var members: [Digest: Member] = [:]
    var matches: [Digest: (key: Digest, span: SourceSpan)] = [:]
  }

  /// Nodes of all layouts together.
  private static let budget: Int = 2_000_000

  /// By modifier, with the time of the event that shows it.
  package private(set) var transitions: [SourceSpan: (outcome: Outcome, time: Fraction)] = [:]
  /// By modifier: whether any of its views ever meets a partner.
  package private(set) var matches: [SourceSpan: Bool] = [:]
  private var visits: Int = 0

  /// `nil` if the scene is too long to follow to its end.
  package init?(of evaluator: SceneEvaluator) throws {
    let events = evaluator.sceneContext.scene.schedule.events
    var replay = EventReplay(from: ActiveAnimations(), layouts: evaluator.layouts)
    func root(at time: Fraction, afterEventCount count: Int) throws -> PlacedView {
      let values = AnimatedValueReader(replay.animations, at: time.value)
      return try evaluator.layouts.layout(
        afterEventCount: count, evaluator.layouts.evaluation(at: time, animatedValues: values))
    }
    // `nil` after events that were followed entry by entry.
    var whole: Collector? = collector(of: [try root(at: .zero, afterEventCount: 0)])
    for (index, event) in events.enumerated() {
      guard visits <= Self.budget else { return nil }
      let changes = try replay.play(event: index)
      let before =
        try changes.map { collector(of: $0.flatMap(\.old)) } ?? whole
        ?? collector(of: [root(at: event.time, afterEventCount: index)])
      let after = collector(of: try changes?.flatMap(\.new) ?? [root(at: event.time, afterEventCount: index + 1)])
      for (here, there) in [(before, after), (after, before)] {
        noteChanges(of: here, missingFrom: there, animations: replay.animations, at: event.time)
      }
      whole = changes == nil ? after : nil
    }
  }

  private mutating func noteChanges(
    of collector: Collector, missingFrom other: Collector, animations: ActiveAnimations, at time: Fraction
  ) {
    for (id, member) in collector.members where other.members[id] == nil {
      guard let span = member.transition else { continue }
      var outermost = member
      var isItself = true
      while let parent = outermost.parent, other.members[parent] == nil, let next = collector.members[parent] {
        outermost = next
        isItself = false
      }
      let own: Outcome = animations.views[id]?.transition == nil ? .cuts : .plays
      note(isItself ? own : outermost.isSlide ? .goesWithSlide : .goesWithAncestor, of: span, at: time)
    }
    let partners = Set(other.matches.filter { collector.matches[$0.key] == nil }.map(\.value.key))
    for (id, match) in collector.matches where other.matches[id] == nil && partners.contains(match.key) {
      matches[match.span] = true
    }
    // A slide meets the one before it while that is still there.
    guard collector.members.contains(where: { $1.isSlide && other.members[$0] == nil }) else { return }
    let earlier = Dictionary(grouping: other.matches.values, by: \.key)
    for (id, match) in collector.matches where other.matches[id] == nil {
      for partner in earlier[match.key] ?? [] {
        matches[match.span] = true
        matches[partner.span] = true
      }
    }
  }

  private mutating func note(_ outcome: Outcome, of span: SourceSpan, at time: Fraction) {
    if transitions[span].map({ $0.outcome < outcome }) ?? true { transitions[span] = (outcome, time) }
  }

  private mutating func collector(of views: [PlacedView]) -> Collector {
    var collector = Collector()
    for view in views where !view.subview.traits.isHidden { add(view, within: nil, to: &collector) }
    return collector
  }

  private mutating func add(_ view: PlacedView, within parent: Digest?, to collector: inout Collector) {
    var member = Member(parent: parent, isSlide: view.subview.traits.values.plays != nil)
    var link: PlacedView? = view
    while let current = link {
      visits += 1
      let use = current.node.use
      let isModifier = use.template?.entry.declaration.kind == .modifier
      if let span = use.template?.span, case .matched(let key) = use.role {
        collector.matches[current.node.id] = (key.hashed(into: Digest()), span)
        if matches[span] == nil { matches[span] = false }
      }
      if let span = use.template?.span, isModifier, let transition = use.transition {
        if let outer = member.transition { note(.overruled, of: outer, at: .zero) }
        // `identity` is there to play nothing.
        member.transition = transition.changesNothing ? nil : span
        if !transition.changesNothing { note(.stays, of: span, at: .zero) }
      }
      for child in current.children.dropFirst(isModifier ? 1 : 0) where !child.subview.traits.isHidden {
        add(child, within: view.node.id, to: &collector)
      }
      link = isModifier ? current.children.first : nil
    }
    collector.members[view.node.id] = member
  }
}

extension ElementUse {
  fileprivate var transition: Transition? {
    var traits = Traits()
    behavior.annotate(arguments, in: scope, traits: &traits)
    return traits.values.transition?.transition
  }
}

extension Transition {
  fileprivate var changesNothing: Bool { (insertion + removal).allSatisfy { $0.modifiers.isEmpty && $0.pair == nil } }
}
