import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// Thrown in place of an error that is already among the diagnostics.
struct AlreadyReported: Error {}

/// One use of a definition, while its body is being checked.
struct Expansion {
  let definition: Definition
  let use: SourceSpan
}

/// Turns syntax into a `Scene`, and carries on after an error so that all are reported at once.
final class Checker {
  let registry: Registry
  let options: SceneOptions
  private(set) var diagnostics: [Diagnostic] = []
  private(set) var exemptions: [Exemption] = []
  var declaredNames: DeclaredNames = DeclaredNames()
  private var reported: Set<Diagnostic> = []

  var assets: Assets?
  /// Params are read before there are `assets`.
  let dataFiles: Memo<DataFile>
  var settings: CanvasSettings?
  var definitions: [Declaration.Kind: [String: Definition]] = [:]
  var builtInDefinitions: [ObjectIdentifier: Definition] = [:]
  var defaults: [ObjectIdentifier: Term] = [:]
  var inputPaths: [String] = []
  var hasComputedPaths: Bool = false
  /// By canonical path, all that each file imports, directly or not.
  var importedFiles: [String: Set<String>] = [:]
  var sceneParams: [SceneParam] = []
  /// The `params` and the top-level `let` names of all files.
  var topLevelNames: Overrides = Overrides()
  var canvases: Overrides = Overrides()
  /// Those that have been read or set.
  var importedParams: [String: SceneParam] = [:]
  /// For each `import` of any file, the canonical paths that it brings in.
  var imports: [DeclaredNames.Name: Set<String>] = [:]
  var fontNodes: [Node] = []
  var initialState: [Term] = []
  var viewAnimations: [Term] = []
  var triggers: [Term] = []
  /// For each enclosing `if` and `show` in this slide, the time at which it last let its view in.
  var arrivals: [Term] = []
  var matchesViews: Bool = false
  /// Params and the canvas may ask how long a sound is, so it is there before the other assets.
  private(set) lazy var media: MediaLibrary = MediaLibrary(after: options.earlierAssets?.media)
  private(set) lazy var sounds: NamedSounds = NamedSounds(media)
  /// The names of sounds that are read, which must all be declared by the end.
  var soundReads: [(name: Value?, span: SourceSpan, isForDucking: Bool)] = []
  /// Of the sounds of timeline entries, which only ducking reads.
  var effectNames: Set<String> = []
  var ducks: Bool = false
  var partTags: [Term] = []
  var readsAnchors: Bool = false
  var hasPlayingViews: Bool = false
  var hasTimedViews: Bool = false
  /// False under an `if` that never holds, where a value that cannot be worked out is no error.
  var isReachable: Bool = true
  /// True while definitions that nothing uses are checked.
  var isCheckingUnused: Bool = false
  /// True for a file that holds only definitions, which may read the names of the scenes that import it.
  var isLibrary: Bool = false
  var hasFailedImport: Bool = false
  /// Set while a faulty scene is salvaged, so that its frames can be searched for more errors.
  var errorLog: ErrorLog?
  /// Set while an editor asks what may stand somewhere.
  var outline: SceneOutline?
  /// How many transitions and text renderers are around: their modifiers are built anew in every frame.
  var decorationDepth: Int = 0
  /// The loops around, outermost first; `nil` for a faulty one.
  var loops: [Loop?] = []
  /// The loop whose body is being checked once for all, and the scope of each of its items.
  private(set) var sharedLoop: (loop: Loop, scopes: [Scope])?
  /// How to forget each name that was first checked within such a loop, should the errors found there be dropped.
  var forgetters: [() -> Void] = []
  private(set) var expanding: [Expansion] = []
  private var nesting: Int = 0
  private var siteCount: Int = 0
  /// How many definitions and loops of slides are around, the views that were passed to them included.
  private var repetitionDepth: Int = 0
  private var expandedParts: Int = 0
  private var steps: Int = 0
  /// With repeats, each of which takes as long to word as the first.
  private var errorCount: Int = 0
  /// Set when a limit on the whole scene is passed, and has been reported.
  private var hasGivenUp: Bool = false

  init(for file: SourceFile, registry: Registry, options: SceneOptions) {
    var options = options
    options.root = options.root.around(file.path)
    self.registry = registry
    self.options = options
    dataFiles = Memo(after: options.earlierAssets?.dataFiles)
  }

  func report(_ diagnostic: Diagnostic) {
    guard !hasGivenUp else { return }
    if diagnostic.severity == .error { errorCount += 1 }
    if errorCount > Limit.errors.most {
      if diagnostics.count >= Limit.errors.most { diagnostics.append(.tooManyErrors(at: diagnostic.span)) }
      hasGivenUp = true
      return
    }
    let error = outsideBuiltIns(diagnostic)
    guard reported.insert(error).inserted, !exemptions.contains(where: { $0.covers(error) }) else { return }
    // Finding a line means reading the file up to it, so only the first few errors get that.
    diagnostics.append(namingUse(errorCount <= 20 ? error.suspectingDecimalComma : error).namingSlip)
  }

  private func giveUp(_ error: Diagnostic) -> AlreadyReported {
    report(error)
    hasGivenUp = true
    return AlreadyReported()
  }

  func exempt(_ exemption: Exemption) {
    exemptions.append(exemption)
    diagnostics.removeAll(where: exemption.covers)
  }

  /// An error within a built-in definition moves to its use, which the author can edit.
  private func outsideBuiltIns(_ diagnostic: Diagnostic) -> Diagnostic {
    var result = diagnostic
    if let builtIn = expanding.first(where: { $0.definition.builtIn != nil }),
      expanding.contains(where: { $0.definition.builtIn != nil && $0.definition.span.file === diagnostic.span?.file })
    {
      result.span = builtIn.use
      result.fix = []
    }
    return result
  }

  /// A bad value within a definition may come from an argument, so the author is shown the use too.
  private func namingUse(_ diagnostic: Diagnostic) -> Diagnostic {
    var result = diagnostic
    let isAboutValue = [
      "wrong-type", "wrong-stage", "out-of-range", "not-finite", "bad-index", "unknown-field", "shader-arguments",
    ]
    .contains(diagnostic.rule)
    guard isAboutValue, !isCheckingUnused, let last = expanding.last(where: { $0.definition.builtIn == nil }),
      !last.definition.parameters.isEmpty
    else { return result }
    let place = "in `\(last.definition.name)`, as used at \(last.use.file.path):\(last.use.line):\(last.use.column)"
    result.hint = (diagnostic.hint.map { $0 + "\n" } ?? "") + place
    return result
  }

  /// Views, values and names nest within one another, each within its own limit; this bounds their sum.
  func nested<Result>(at span: SourceSpan, _ body: () throws -> Result) throws -> Result {
    guard nesting < Limit.checkingDepth.most else {
      throw Limit.checkingDepth.passed(by: "this", hint: "nest them less deeply", at: span)
    }
    try count(parts: 1, at: span)
    nesting += 1
    defer { nesting -= 1 }
    return try body()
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
    let results = try items.map { item -> Result? in
      if hasGivenUp { throw AlreadyReported() }
      return attempt { try check(item) }
    }
    guard results.allSatisfy({ $0 != nil }) else { throw AlreadyReported() }
    return results.compactMap { $0 }
  }

  /// Checks the body of a loop once for all its items. Returns `nil`, and leaves no error behind, if it has an error or
  /// names a file by its item, since only checking each item can then tell.
  func tryingOnceForAll<Result>(_ items: [Value], of loop: Loop, _ body: () throws -> Result) -> Result? {
    let outer = sharedLoop
    defer { sharedLoop = outer }
    sharedLoop = (loop, items.indices.map { loop.binding(items[$0], at: $0, in: Scope()) })
    let saved = (diagnostics, reported, errorCount, viewAnimations, triggers, hasComputedPaths)
    let known = forgetters.count
    defer { if outer == nil { forgetters = [] } }
    hasComputedPaths = false
    loops.append(loop)
    let result = attempt(body)
    loops.removeLast()
    guard result == nil || errorCount > saved.2 || hasComputedPaths else {
      hasComputedPaths = saved.5
      return result
    }
    if !hasGivenUp { (diagnostics, reported, errorCount, viewAnimations, triggers, hasComputedPaths) = saved }
    for forget in forgetters[known...] { forget() }
    return nil
  }

  func newSite() -> Int {
    siteCount += 1
    return siteCount
  }

  /// What is written once is bounded by the size of its file. What is checked anew at each use can multiply.
  func count(parts: Int, at span: SourceSpan) throws {
    if hasGivenUp { throw AlreadyReported() }
    guard repetitionDepth > 0 else { return }
    expandedParts += parts
    guard expandedParts > Limit.expandedParts.most else { return }
    throw giveUp(
      Limit.expandedParts.passed(
        by: "with each use of a definition and each repeated slide written out, the scene",
        hint:
          "a `forEach` counts once, unless its slides have their own state or files: split such a deck into several scenes",
        at: span.authored))
  }

  func repeating<Result>(_ body: () throws -> Result) rethrows -> Result {
    repetitionDepth += 1
    defer { repetitionDepth -= 1 }
    return try body()
  }

  func spend(_ count: Int, at span: SourceSpan) throws {
    steps += count
    if steps > Limit.steps.most { throw giveUp(Diagnostic.tooManySteps.located(at: span.authored)) }
  }

  func expand<Result>(_ definition: Definition, at span: SourceSpan, _ body: () throws -> Result) throws -> Result {
    if let start = expanding.firstIndex(where: { $0.definition === definition }) {
      let chain = (expanding[start...].map(\.definition) + [definition]).map(\.name).joined(separator: " → ")
      throw Diagnostic(
        rule: "circular-definition", "`\(definition.name)` uses itself: \(chain)",
        hint: "a definition cannot recurse; `forEach` repeats views",
        at: span)
    }
    guard expanding.count < Limit.definitionDepth.most else {
      throw Limit.definitionDepth.passed(by: "this", hint: "nest them less deeply", at: span)
    }
    definition.isUsed = true
    if let name = definition.origin, !(isCheckingUnused && expanding.isEmpty) { declaredNames.used.insert(name) }
    expanding.append(Expansion(definition: definition, use: span))
    defer { expanding.removeLast() }
    guard let result = repeating({ attempt(body) }) else { throw AlreadyReported() }
    return result
  }

  /// Checks a view that was passed to a component as part of the caller, so that a card may hold a card.
  func asCaller<Result>(expanding outer: [Expansion], _ body: () throws -> Result) rethrows -> Result {
    let inner = expanding
    expanding = outer
    defer { expanding = inner }
    return try body()
  }
}
