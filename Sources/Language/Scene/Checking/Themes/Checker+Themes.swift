import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// What a scene takes from its imports besides definitions: params, `let` names and canvases.
extension Checker {
  /// Enters a file's `params`, `let` and `canvases`, after those of the files that it imports.
  func addTheme(of root: Node, at path: String, rank: Int) {
    let imported = importedFiles[path] ?? []
    func items(_ section: String, _ entries: [Node.Entry]?) -> [Overrides.Item] {
      (entries ?? []).enumerated().map {
        Overrides.Item(section: section, entry: $1, path: path, rank: (rank, $0))
      }
    }
    let lets = attempt { try root["let"].map(letEntries) ?? [] }
    for item in items("params", root["params"]?.entries) + items("let", lets) {
      topLevelNames.add(item, overriding: imported)
    }
    let sizes = attempt { try root["canvases"].map(canvasEntries) ?? [] }
    for item in items("canvases", sizes) { canvases.add(item, overriding: imported) }
  }

  /// Binds the top-level `let` names and the imported params. Each is checked only if the scene reads it, since a theme
  /// serves many scenes. `state` names the scene's variables, which hide what is imported.
  func declareTheme(besides state: Set<String>, in names: Names) {
    for item in topLevelNames.items where item.section == "let" || item.isImported {
      let name = item.entry.key
      guard !state.contains(name) else {
        guard !item.isImported else { continue }
        report(
          Diagnostic(
            rule: "duplicate-definition", "`\(name)` is both a `let` and a state variable", hint: "rename one",
            at: item.entry.keySpan))
        continue
      }
      // Scenes are free to import two files for their definitions, whatever params those have.
      let clashesOnlyIfRead = item.section == "params" && topLevelNames.rival(of: item)?.section == "params"
      guard clashesOnlyIfRead || attempt({ try topLevelNames.requireNoRival(of: item) }) != nil else {
        names.bindings[name] = .faulty
        continue
      }
      let isLet = item.section == "let"
      names.declare(name, isLet ? .let : .param, at: item.entry.keySpan)
      names.bindings[name] = .deferred(
        isLet ? topLevelLet(item.entry, state: state, in: names) : importedParam(item, in: names))
    }
  }

  /// Checks what nothing has read, if it is the scene's own or was given by `--set`, and lists the imported params.
  func finishTheme(in names: Names) {
    for item in topLevelNames.items {
      let name = item.entry.key
      let isDue = item.section == "let" ? !item.isImported : options.overrides[name] != nil
      if isDue, case .deferred(let value) = names.bindings[name], !value.wasRead {
        attempt { try value.term(named: name, readIn: names, at: item.entry.keySpan) }
      }
    }
    sceneParams += topLevelNames.items.compactMap { importedParams[$0.entry.key] }
  }

  /// Warns of what only a scene can use, at the `import` that names the file.
  func warnOfIgnoredKeys(in root: Node, importedAt node: Node) {
    let ignored = ["canvas", "state", "timeline", "body", "audio"].filter { root[$0] != nil }
    guard !ignored.isEmpty else { return }
    let list = ignored.map { "`\($0)`" }.joined(separator: ", ")
    report(
      Diagnostic(
        .warning, rule: "ignored-key", "importing `\(node.scalar?.text ?? "")` does not bring its \(list)",
        hint: ignored == ["canvas"]
          ? "give it a name under `canvases`, which are imported"
          : "write that in the scene, and import a file that holds only what scenes share", at: node.span))
  }

  private func topLevelLet(_ entry: Node.Entry, state: Set<String>, in names: Names) -> Deferred {
    Deferred(forEachReader: { [unowned self, unowned names] expected, context in
      // The canvas and the params are worked out before there is any state.
      let mentioned = ExpressionChecker(entry.value, names: names).mentionedNames
      if let early = mentioned.first(where: { state.contains($0) && names.bindings[$0] == nil }) {
        throw Diagnostic(
          rule: "wrong-stage", "`\(entry.key)` reads the state `\(early)`, but is read where a constant is needed",
          hint: "the canvas, params and the first values of state cannot follow state", at: entry.value.span)
      }
      let own = Names(in: names, context.filter { names.bindings[$0.key] == nil })
      return try binding(entry.value, expecting: expected, in: own)
    })
  }

  private func importedParam(_ item: Overrides.Item, in names: Names) -> Deferred {
    Deferred { [unowned self, unowned names] in
      try topLevelNames.requireNoRival(of: item)
      // Its one term serves all readers, so it does not matter whether the first can be reached.
      let wasReachable = isReachable
      defer { isReachable = wasReachable }
      isReachable = true
      let parameter = try parameterList(Node(.mapping([item.entry]), at: item.entry.keySpan), what: "params")[0]
      let term = try value(ofParam: parameter, in: names)
      importedParams[parameter.name] = try sceneParam(parameter, term, in: names)
      return term
    }
  }
}
