import FlipbookCore

/// What the author of a scene has named, and what became of each name.
package struct DeclaredNames: Sendable {
  package enum Kind: Hashable, Sendable {
    case definition(Declaration.Kind)
    /// Of the scene.
    case param
    /// Of a component, effect or transition.
    case definitionParam
    case state
    case `let`
    case loopVariable
    case `import`
  }

  package struct Name: Hashable, Sendable {
    package let text: String
    package let kind: Kind
    package let span: SourceSpan
  }

  package private(set) var names: Set<Name> = []
  /// Those that something reads, or plays, or takes a definition from.
  package internal(set) var used: Set<Name> = []
  /// The state that a timeline sets.
  package internal(set) var assigned: Set<Name> = []
  /// For a name that hides another of the author's, that other.
  package private(set) var hidden: [Name: Name] = [:]
  /// False if a part of the scene was never looked at, so that a name may only seem unused.
  package internal(set) var isComplete: Bool = true

  @discardableResult
  mutating func declare(_ text: String, _ kind: Kind, at span: SourceSpan, hiding other: Name? = nil) -> Name {
    let name = Name(text: text, kind: kind, span: span)
    names.insert(name)
    if let other, other != name { hidden[name] = other }
    return name
  }
}
