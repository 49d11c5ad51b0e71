import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// The names that are bound at one place in a scene.
final class Names: Namespace {
  enum Binding {
    case term(Term)
    case deferred(Deferred)
    /// A view that was passed to a component, to be checked where it was written.
    case view(Node, Names, expanding: [Expansion])
    /// Its declaration has an error, which has been reported.
    case faulty

    /// `nil` unless it has been checked already.
    var knownType: ValueType? {
      switch self {
      case .term(let term): term.type
      case .deferred(let deferred): deferred.knownType
      case .view, .faulty: nil
      }
    }
  }

  unowned let checker: Checker
  private let outer: Names?
  var bindings: [String: Binding] = [:]
  /// Where the author declared those of the bindings that are not implied.
  var origins: [String: DeclaredNames.Name] = [:]
  /// The state declared here; `nil` for a faulty declaration.
  var stateVariables: [String: StateVariable?] = [:]
  /// Set within an element that has rows.
  var ownRows: (loop: Loop, bindings: [String: Binding])?
  /// The scene's `audio`, as it was written.
  var ownTracks: Node?
  var isSlide: Bool = false
  /// Built-in definitions see none of the scene's names and definitions.
  let isBuiltIn: Bool
  /// Whether these are state and params, which components can see too.
  private let isShared: Bool

  init(_ checker: Checker, isBuiltIn: Bool) {
    self.checker = checker
    self.outer = nil
    self.isBuiltIn = isBuiltIn
    self.isShared = true
  }

  init(in outer: Names, isShared: Bool = false, _ bindings: [String: Binding] = [:]) {
    checker = outer.checker
    self.outer = outer
    isBuiltIn = outer.isBuiltIn
    self.isShared = isShared
    self.bindings = bindings
  }

  /// What the body of a definition that is used here starts from.
  var shared: Names {
    guard let outer else { return self }
    guard isShared else { return outer.shared }
    let copy = Names(in: outer.shared, isShared: true, bindings)
    copy.stateVariables = stateVariables
    copy.origins = origins
    copy.isSlide = isSlide
    return copy
  }

  var visibleState: [String: StateVariable?] {
    guard let outer else { return stateVariables }
    return stateVariables.isEmpty ? outer.visibleState : outer.visibleState.merging(stateVariables) { $1 }
  }

  var rows: (loop: Loop, bindings: [String: Binding])? { ownRows ?? outer?.rows }

  var isInSlide: Bool { isSlide || outer?.isInSlide == true }

  var root: Names { outer?.root ?? self }

  func term(calling function: SoundFunction, with arguments: [Term], at span: SourceSpan) throws -> Term? {
    try checker.term(calling: function, with: arguments, in: self, at: span)
  }

  var seeksPlaceholder: Bool { checker.outline != nil }

  func note(_ placeholder: CompletionPlaceholder) { checker.outline?.note(placeholder, in: self) }

  func binding(named name: String) -> Binding? { bindings[name] ?? outer?.binding(named: name) }

  func origin(of name: String) -> DeclaredNames.Name? {
    bindings[name] == nil ? outer?.origin(of: name) : origins[name]
  }

  /// Enters a name that is bound here in the scene's declaredNames.
  func declare(_ name: String, _ kind: DeclaredNames.Kind, at span: SourceSpan) {
    guard !isBuiltIn else { return }
    origins[name] = checker.declaredNames.declare(name, kind, at: span, hiding: outer?.origin(of: name))
  }

  /// The binding, for something that uses it.
  func use(_ name: String) -> Binding? {
    if let origin = origin(of: name) { checker.declaredNames.used.insert(origin) }
    return binding(named: name)
  }

  var knownNames: [String] { Array(bindings.keys) + (outer?.knownNames ?? ["canvas", "reduceMotion"]) }

  func term(named name: String, expecting expected: ValueType?, at span: SourceSpan) throws -> Term? {
    switch use(name) {
    case .term(let term): return term
    case .deferred(let deferred): return try deferred.term(named: name, expecting: expected, readIn: self, at: span)
    case .faulty: throw AlreadyReported()
    case .view:
      throw Diagnostic(
        rule: "wrong-type", "`\(name)` is a view, not a value", hint: "place it with `slot: \(name)`", at: span)
    case nil where name == "reduceMotion": return Term(.bool(checker.options.reduceMotion), at: span)
    case nil where name == "canvas":
      guard let settings = checker.settings else { throw AlreadyReported() }
      return try settings.record(at: span)
    case nil: return nil
    }
  }

  func field(_ field: String, of name: String, at span: SourceSpan) throws -> Term? {
    guard name == "canvas", field == "name", binding(named: name) == nil else { return nil }
    guard let settings = checker.settings else { throw AlreadyReported() }
    return Term(.string(settings.name ?? ""), at: span)
  }

  func frameRate() throws -> Double { try checker.settings?.frameRate().value ?? 30 }
  var colorScheme: ColorScheme { checker.attempt { try checker.settings?.colorScheme() ?? .light } ?? .light }
  func spend(_ steps: Int, at span: SourceSpan) throws { try checker.spend(steps, at: span) }
  func newSite() -> Int { checker.newSite() }

  func standIn(at span: SourceSpan) -> Term? {
    checker.isLibrary ? Term(Variable(), type: .any, dependencies: [], at: span) : nil
  }

  func nested<Result>(at span: SourceSpan, _ body: () throws -> Result) throws -> Result {
    try checker.nested(at: span, body)
  }
}

/// A value that is checked when it is first read, so that declarations may stand in any order.
final class Deferred {
  /// Names that a transition or a text renderer binds. A `let` may use them, since it is worked out where it is read.
  static let contextualNames: [String] = ["progress", "inserting", "index", "count"]

  private struct Key: Hashable {
    let expected: ValueType?
    let context: [ObjectIdentifier]
  }

  private let isFixed: Bool
  private let check: (_ expected: ValueType?, _ context: [String: Names.Binding]) throws -> Term
  private var results: [Key: (term: Term?, context: [String: Term])] = [:]
  private(set) var isBeingChecked: Bool = false

  /// One term for all readers.
  init(_ check: @escaping () throws -> Term) {
    isFixed = true
    self.check = { _, _ in try check() }
  }

  init(forEachReader check: @escaping (ValueType?, [String: Names.Binding]) throws -> Term) {
    isFixed = false
    self.check = check
  }

  var wasRead: Bool { !results.isEmpty }
  var knownType: ValueType? { isFixed ? results.values.first?.term?.type : nil }

  func term(named name: String, expecting expected: ValueType? = nil, readIn reader: Names, at span: SourceSpan) throws
    -> Term
  {
    var context: [String: Term] = [:]
    for name in Self.contextualNames where !isFixed {
      if case .term(let term) = reader.binding(named: name) { context[name] = term }
    }
    let key = Key(
      expected: isFixed ? nil : expected,
      context: Self.contextualNames.compactMap { context[$0].map(ObjectIdentifier.init) })
    if results[key] == nil {
      guard !isBeingChecked else {
        throw Diagnostic(
          rule: "circular-name", "`\(name)` depends on itself", hint: "give one of the two another name", at: span)
      }
      isBeingChecked = true
      defer { isBeingChecked = false }
      // The context is kept alive, since the key holds only its addresses.
      results[key] = (reader.checker.attempt { try check(expected, context.mapValues { .term($0) }) }, context)
      if reader.checker.sharedLoop != nil { reader.checker.forgetters.append { self.results[key] = nil } }
    }
    guard let term = results[key]?.term else { throw AlreadyReported() }
    return term
  }
}
