import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// The params of a scene, which a caller may set.
extension Checker {
  /// Binds the scene's own params.
  func declareParams(_ node: Node?, in names: Names) throws -> [(DeclaredParameter, Deferred)] {
    try parameterList(node, what: "params").map { parameter in
      let value = Deferred { [unowned self, unowned names] in try self.value(ofParam: parameter, in: names) }
      names.declare(parameter.name, .param, at: parameter.span)
      names.bindings[parameter.name] = .deferred(value)
      return (parameter, value)
    }
  }

  /// The scene's own and the imported ones, less those that its `state` hides.
  func paramNames(besides state: Set<String>) -> [String] {
    topLevelNames.items.filter { $0.section == "params" && !($0.isImported && state.contains($0.entry.key)) }
      .map(\.entry.key)
  }

  func reportUnknownOverrides(besides state: Set<String>) {
    // A file that could not be imported may well declare them.
    guard !options.overrides.isEmpty, !hasFailedImport else { return }
    let known = paramNames(besides: state)
    for name in options.overrides.keys.sorted() where !known.contains(name) && canBeJudged(name) {
      let hint =
        topLevelNames[name]?.section == "let"
        ? "it is a `let`: set the params that it reads"
        : spellingHint(for: name, in: known, otherwise: "only names declared under `params` can be set")
      report(Diagnostic(rule: SceneOptions.errorRule, "--set \(name): the scene has no such param", hint: hint))
    }
  }

  /// From `--set`, a row of a batch or the default.
  func value(ofParam parameter: DeclaredParameter, in names: Names) throws -> Term {
    if let term = try override(of: parameter, in: names) { return term }
    guard let term = try defaultValue(of: parameter, in: names) else {
      // A theme may leave it to the scenes that import it.
      if let standIn = names.standIn(at: parameter.span) { return standIn }
      throw Diagnostic(
        rule: "missing-key", "the param `\(parameter.name)` has no value",
        hint: "give it a default, or pass `--set \(parameter.name)=VALUE`", at: parameter.span)
    }
    try require(.constant, of: term, named: parameter.name)
    return term
  }

  func sceneParam(_ parameter: DeclaredParameter, _ term: Term, in names: Names) throws -> SceneParam {
    SceneParam(
      name: parameter.name, type: parameter.type ?? term.type, value: term.constant ?? .none,
      range: try range(of: parameter, in: names), doc: parameter.doc)
  }

  /// A name that is both a param and a `let` is an error of the scene, not of the options.
  private func canBeJudged(_ name: String) -> Bool { topLevelNames[name].flatMap(topLevelNames.rival) == nil }
}
