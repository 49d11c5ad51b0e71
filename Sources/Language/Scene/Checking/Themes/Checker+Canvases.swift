import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// The choice among `canvases`.
extension Checker {
  /// The first is the default.
  var canvasNames: [String] { canvases.items.map(\.entry.key) }

  /// Checks the names and keys of one file's `canvases`. Their values are checked only for the chosen one.
  func canvasEntries(_ node: Node) throws -> [Node.Entry] {
    try node.mapping(of: "named canvases", hint: "write `{wide: {width: 1920, height: 1080}}`").map { entry in
      // It becomes a part of a file's name.
      if entry.key.isEmpty || !entry.key.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }) {
        report(
          Diagnostic(
            rule: "wrong-type", "`\(entry.key)` cannot name a canvas", hint: "use letters, digits, `-` and `_`",
            at: entry.keySpan))
      }
      attempt { try CanvasSettings.keys(of: entry.value, named: entry.key, self) }
      return entry
    }
  }

  /// The one that the options name, or else the first; `nil` if there are none.
  func chosenCanvas(in names: Names) throws -> Node.Entry? {
    let all = canvases.items
    for item in all { attempt { try canvases.requireNoRival(of: item) } }
    guard let name = options.canvas ?? all.first?.entry.key else { return nil }
    guard let chosen = canvases[name] else {
      if hasFailedImport { throw AlreadyReported() }
      throw Diagnostic(
        rule: SceneOptions.errorRule, "--canvas \(name): the scene has no such canvas",
        hint: spellingHint(for: name, in: canvasNames, otherwise: "it must be one of the names under `canvases`"))
    }
    noteNames(readBy: all.map(\.entry.value), in: names)
    return chosen.entry
  }

  /// A name that only another canvas reads is still used.
  private func noteNames(readBy nodes: [Node], in names: Names) {
    var pending = nodes
    var seen: Set<String> = []
    while let node = pending.popLast() {
      for name in node.descendants.flatMap({ ExpressionChecker($0, names: names).mentionedNames })
      where seen.insert(name).inserted {
        _ = names.use(name)
        if let item = topLevelNames[name], item.section == "let" { pending.append(item.entry.value) }
      }
    }
  }
}
