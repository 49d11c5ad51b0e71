import FlipbookCore
import FlipbookExpression

/// A checked element whose arguments are still to be evaluated.
package final class ElementTemplate: Sendable {
  package let entry: Registry.Entry
  /// One for each parameter, in order. A pipeline has one more, for the views that its textures show.
  package let arguments: [Term]
  package let span: SourceSpan
  /// What the author wrote: the element itself, or the built-in effect or transition that it is a part of.
  package let written: (name: String, span: SourceSpan)
  /// The views among its arguments, such as a stack's children or an overlay's content.
  package let views: [ViewTemplate]
  /// True for an empty list of views too.
  package let holdsViews: Bool

  package init(
    _ entry: Registry.Entry, arguments: [Term], at span: SourceSpan,
    within builtIn: (name: String, span: SourceSpan)? = nil
  ) {
    self.entry = entry
    self.arguments = arguments
    self.span = span
    written = builtIn ?? (entry.declaration.name, span)
    let lists = arguments.compactMap { $0.constant?.unwrapped(as: [ViewTemplate].self) }
    views = lists.flatMap { $0 }
    holdsViews = !lists.isEmpty
  }

  package var parameters: [ParameterDescriptor] { entry.declaration.parameters }

  package func argument(for parameter: some AnyParameter) -> Term? {
    parameters.firstIndex { $0 === parameter.descriptor }.map { arguments[$0] }
  }
}

/// A checked view. Components and slots have been put in place, and every name is resolved.
package final class ViewTemplate: Sendable {
  package enum Content: Sendable {
    case element(ElementTemplate)
    /// They join the enclosing container, and each gets the modifiers.
    case views([ViewTemplate])
    case loop(Loop, key: Term?, ViewTemplate)
    case slides([SlideTemplate])
  }

  /// When the view is there, and as which.
  package struct Presence: Sendable {
    package var condition: Term?
    package var show: Show?
    package var alternative: ViewTemplate?
    package var id: Term?

    package init() {}
  }

  package let content: Content
  package let modifiers: [ElementTemplate]
  package let presence: Presence
  /// A component's own.
  let timeline: [TimelineEntry]
  let phases: PhaseCycle?
  package let span: SourceSpan
  /// Whether anything in it adds to the schedule.
  package let hasEvents: Bool
  /// Whether it has events, or an `if` on state, so that a long list of such views is worth an index.
  package let comesAndGoes: Bool

  init(
    _ content: Content, modifiers: [ElementTemplate] = [], presence: Presence = Presence(),
    timeline: [TimelineEntry] = [], phases: PhaseCycle? = nil, at span: SourceSpan
  ) {
    self.timeline = timeline
    self.phases = phases
    self.content = content
    self.modifiers = modifiers
    self.presence = presence
    self.span = span
    let contentHasEvents =
      switch content {
      case .element(let element): element.views.contains(where: \.hasEvents)
      case .views(let views): views.contains(where: \.hasEvents)
      case .loop(_, _, let view): view.hasEvents
      case .slides: true
      }
    hasEvents =
      contentHasEvents || !timeline.isEmpty || phases != nil || presence.show != nil
      || presence.alternative?.hasEvents == true
      || modifiers.contains { $0.views.contains(where: \.hasEvents) }
    let members = if case .views(let views) = content { views } else { [ViewTemplate]() }
    comesAndGoes = hasEvents || presence.condition?.dependencies == .state || members.contains(where: \.comesAndGoes)
  }
}

package struct Loop: Sendable {
  package let list: Term
  let item: Variable
  let index: Variable

  /// The scope of each turn.
  func turns(in scope: Scope, _ evaluation: Evaluation) throws -> [Scope] {
    let items = try list.value(in: scope, evaluation).list ?? []
    try locatingErrors(at: list.span) { try evaluation.spend(20 * items.count) }
    return items.indices.map { binding(items[$0], at: $0, in: scope) }
  }

  package func binding(_ value: Value, at place: Int, in scope: Scope) -> Scope {
    scope.binding(item, to: value).binding(index, to: .number(Double(place)))
  }
}

extension Term {
  /// Whether it is the same at every moment, so that the schedule can know it.
  package var isFixed: Bool { dependencies.isSubset(of: Stage.constant.allowed) }
}
