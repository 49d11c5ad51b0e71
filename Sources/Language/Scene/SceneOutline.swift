import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// What an editor can offer in a scene, however faulty: its definitions and tags, and the names at its `CompletionPlaceholder`.
package struct SceneOutline {
  package struct Element {
    package let name: String
    package let kind: Declaration.Kind
    package let span: SourceSpan
    package let node: Node
  }

  package struct Name {
    package let text: String
    package let type: ValueType?
    /// `nil` for one that an element binds.
    package let origin: DeclaredNames.Name?
  }

  /// Those of its imports too.
  package private(set) var elements: [Element] = []
  package private(set) var tags: [String: SourceSpan] = [:]
  /// `nil` if the checker met none.
  package private(set) var placeholder: CompletionPlaceholder?
  package private(set) var names: [Name] = []

  package init(of file: SourceFile, registry: Registry, options: SceneOptions) {
    var checker = Self.checker(for: file, registry: registry, options: options)
    if checker.attempt({ try checker.checkLibrary(in: file) }) != true {
      checker = Self.checker(for: file, registry: registry, options: options)
      checker.attempt { try checker.scene(in: file) }
    }
    self = checker.outline ?? SceneOutline()
    for term in checker.partTags { add(tags: term.constant?.unwrapped(as: (any TagList).self)?.names, at: term.span) }
    elements = checker.definitions.flatMap { kind, named in
      named.values.map { Element(name: $0.name, kind: kind, span: $0.span, node: $0.node) }
    }
  }

  private init() {}

  private static func checker(for file: SourceFile, registry: Registry, options: SceneOptions) -> Checker {
    let checker = Checker(for: file, registry: registry, options: options)
    checker.outline = SceneOutline()
    return checker
  }

  mutating func note(_ found: CompletionPlaceholder, in scope: Names) {
    guard placeholder == nil else { return }
    placeholder = found
    let known = if case .stateVariable = found { Array(scope.visibleState.keys) } else { scope.knownNames }
    names = Set(known).map { Name(text: $0, type: scope.binding(named: $0)?.knownType, origin: scope.origin(of: $0)) }
  }

  /// `term` is the argument of a `TaggingElement`.
  mutating func add(tagsIn term: Term) {
    if case .record(let fields) = term.type { add(tags: Array(fields.keys), at: term.span) }
    add(tags: term.constant.flatMap { $0 == .none ? nil : $0.record?.names ?? [$0.text] }, at: term.span)
  }

  private mutating func add(tags names: [String]?, at span: SourceSpan) {
    for name in names ?? [] where tags[name] == nil { tags[name] = span.authored }
  }
}
