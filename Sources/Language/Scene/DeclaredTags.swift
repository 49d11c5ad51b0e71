import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// An element that names its view, or parts of it.
package protocol TaggingElement: Element {
  /// It holds a name, or a mapping whose keys are names.
  var tagParameter: any AnyParameter { get }
}

/// Every tag that a scene can ever have, which tells a misspelt one from one whose view is absent.
package struct DeclaredTags: Sendable {
  private var names: Set<String> = []
  /// False if some depend on state or the clock, or are too many to list.
  private var isComplete: Bool = true

  /// `parts` give `TagList`s.
  init(in body: ViewTemplate, parts: [Term]) {
    for term in parts {
      if let list = term.constant?.unwrapped(as: (any TagList).self) {
        names.formUnion(list.names)
      } else {
        isComplete = false
      }
    }
    do { try add(body, in: Scope(), Evaluation()) } catch { isComplete = false }
  }

  package func require(_ name: String) throws(Diagnostic) {
    guard isComplete, !names.contains(name) else { return }
    let known = names.sorted()
    throw Diagnostic(
      rule: "unknown-tag", "no view has the tag `\(name.prefix(40))`",
      hint: Suggestion(for: name, in: known)?.hint
        ?? "add `tag: NAME` to a view's modifiers; to read a variable, write \"${NAME}\"")
  }

  private mutating func add(_ view: ViewTemplate, in scope: Scope, _ evaluation: Evaluation) throws {
    try evaluation.spend(1)
    var elements = view.modifiers
    if case .element(let element) = view.content { elements.append(element) }
    for element in elements {
      guard let tagging = element.entry.element as? any TaggingElement,
        let term = element.argument(for: tagging.tagParameter)
      else { continue }
      if case .record(let fields) = term.type, !fields.isEmpty {
        names.formUnion(fields.keys)
      } else if term.dependencies.isEmpty {
        let value = try term.value(in: scope, evaluation)
        if value != .none { names.formUnion(value.record?.names ?? [value.text]) }
      } else {
        isComplete = false
      }
    }
    var inner = view.modifiers.flatMap(\.views) + [view.presence.alternative].compactMap(\.self)
    switch view.content {
    case .element(let element): inner += element.views
    case .views(let views): inner += views
    case .loop(let loop, _, let body):
      for turn in loop.list.dependencies.isEmpty ? try loop.turns(in: scope, evaluation) : [scope] {
        try add(body, in: turn, evaluation)
      }
    case .slides(let slides):
      for slide in slides { try add(slide.view, in: slide.item?.bound(in: scope) ?? scope, evaluation) }
    }
    for child in inner { try add(child, in: scope, evaluation) }
  }
}
