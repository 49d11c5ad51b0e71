import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// Thrown in place of a fault that is already among the diagnostics.
struct AlreadyReported: Error {}

/// Turns syntax into a `Scene`, and carries on after a fault so that all are reported at once.
final class Checker {
  private static let maximumDepth: Int = 256
  private static let maximumElements: Int = 1_000_000

  let registry: Registry
  let options: SceneOptions
  private(set) var diagnostics: [Diagnostic] = []
  private var reported: Set<Diagnostic> = []

  var assets: Assets?
  var settings: CanvasSettings?
  var definitions: [Declaration.Kind: [String: Definition]] = [:]
  var builtInDefinitions: [ObjectIdentifier: Definition] = [:]
  var defaults: [ObjectIdentifier: Term] = [:]
  var inputPaths: [String] = []
  /// Canonical paths, once for each time a file is named.
  var importedFiles: [String] = []
  var fontNodes: [Node] = []
  var initialState: [Term] = []
  var viewAnimations: [Term] = []
  var hasTriggers: Bool = false
  /// False under an `if` that never holds, where a value that cannot be worked out is no fault.
  var isReachable: Bool = true
  /// True while definitions that nothing uses are checked.
  var isRehearsing: Bool = false
  var loopDepth: Int = 0
  private(set) var expanding: [Definition] = []
  private var siteCount: Int = 0
  private var elementCount: Int = 0

  init(registry: Registry, options: SceneOptions) {
    self.registry = registry
    self.options = options
  }

  func report(_ diagnostic: Diagnostic) {
    if reported.insert(diagnostic).inserted { diagnostics.append(diagnostic) }
  }

  /// Reports what `body` throws.
  @discardableResult
  func attempt<Result>(_ body: () throws -> Result) -> Result? {
    do { return try body() } catch {
      if let diagnostic = error as? Diagnostic { report(diagnostic) }
      return nil
    }
  }

  /// Checks every item, even after one has failed.
  func all<Item, Result>(_ items: some Sequence<Item>, _ check: (Item) throws -> Result) throws -> [Result] {
    let results = items.map { item in attempt { try check(item) } }
    guard results.allSatisfy({ $0 != nil }) else { throw AlreadyReported() }
    return results.compactMap { $0 }
  }

  func newSite() -> Int {
    siteCount += 1
    return siteCount
  }

  /// Definitions are checked anew at each use, so nested ones can multiply.
  func countElement(at span: SourceSpan) throws {
    elementCount += 1
    guard elementCount > Self.maximumElements else { return }
    guard elementCount == Self.maximumElements + 1 else { throw AlreadyReported() }
    throw Diagnostic(
      rule: "limit", "the scene passes the limit of \(Self.maximumElements) elements, with its definitions expanded",
      hint: "repeat views with `forEach`", at: span)
  }

  func expand<Result>(_ definition: Definition, at span: SourceSpan, _ body: () throws -> Result) throws -> Result {
    if let start = expanding.firstIndex(where: { $0 === definition }) {
      let chain = (expanding[start...] + [definition]).map(\.name).joined(separator: " → ")
      throw Diagnostic(
        rule: "cycle", "`\(definition.name)` uses itself: \(chain)", hint: "repeat views with `forEach` instead",
        at: span)
    }
    guard expanding.count < Self.maximumDepth else {
      throw Diagnostic(
        rule: "limit", "definitions pass the limit of \(Self.maximumDepth) levels", hint: "nest them less deeply",
        at: span)
    }
    definition.isUsed = true
    expanding.append(definition)
    defer { expanding.removeLast() }
    return try body()
  }

  /// Checks a view that was passed to a component as part of the caller, so that a card may hold a card.
  func asCaller<Result>(expanding outer: [Definition], _ body: () throws -> Result) rethrows -> Result {
    let inner = expanding
    expanding = outer
    defer { expanding = inner }
    return try body()
  }
}

extension Node {
  /// The fault of a node that is not `what`.
  func mismatch(expected what: String, hint: String) -> any Error {
    if isFaulty { return AlreadyReported() }
    guard isBlank else {
      return Diagnostic(rule: "wrong-type", "expected \(what), found \(summary)", hint: hint, at: span)
    }
    guard let comment = scalar?.swallowedComment else {
      return Diagnostic(rule: "empty-value", "expected \(what), but the value is empty", hint: hint, at: span)
    }
    return Diagnostic(
      rule: "empty-value", "expected \(what), but YAML reads `\(comment)` as a comment",
      hint: "put quotes around it: \"\(comment)\"", at: span)
  }

  func mapping(of what: String, hint: String) throws -> [Entry] {
    guard let entries else { throw mismatch(expected: what, hint: hint) }
    return entries
  }

  func list(of what: String) throws -> [Node] {
    guard let items else {
      throw mismatch(expected: "a list of \(what)", hint: "start each item with `- `, or write `[a, b]`")
    }
    return items
  }

  /// A name for expressions to use.
  func identifier() throws -> String {
    guard let name = scalar?.text, name.isIdentifier else {
      throw mismatch(expected: "a name", hint: "use letters, digits and `_`, and start with a letter")
    }
    return name
  }
}
