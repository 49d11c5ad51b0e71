import FlipbookCore
import FlipbookPlatform
import FlipbookSyntax

extension Checker {
  func importFile(named node: Node, by chain: [String]) throws {
    guard let name = node.scalar?.text, !name.isEmpty else {
      throw node.mismatch(expected: "a file name", hint: "write `import: [parts.yaml]`")
    }
    let path = try path(of: name, namedAt: node.span)
    let identity = canonicalPath(path) ?? path
    guard !chain.contains(identity) else {
      throw Diagnostic(
        rule: "circular-import", "importing `\(name)` leads back to this file",
        hint: "move what both need into a third file", at: node.span)
    }
    guard chain.count < Limit.importDepth.most else {
      throw Limit.importDepth.passed(by: "this", hint: "import the files side by side", at: node.span)
    }
    defer {
      let reached = (importedFiles[identity] ?? []).union([identity])
      importedFiles[chain[chain.count - 1]]?.formUnion(reached)
      imports[declaredNames.declare(name, .import, at: node.span)] = reached
    }
    guard importedFiles[identity] == nil else { return }
    let file: SourceFile
    do { file = try SourceFile.load(path) } catch { throw error.located(at: node.span) }
    inputPaths.append(path)
    let root = try read(file)
    _ = try topLevel(of: root)
    warnOfIgnoredKeys(in: root, importedAt: node)
    addDefinitions(of: root, importedBy: chain)
  }

  /// An import is used if it brings a font, a canvas, or a name that is used.
  func noteUsedImports() {
    let spans = declaredNames.used.map(\.span) + fontNodes.map(\.span) + canvases.items.map(\.entry.keySpan)
    let paths = Set(spans.map(\.file.path)).compactMap(canonicalPath)
    for (name, reached) in imports where !reached.isDisjoint(with: paths) { declaredNames.used.insert(name) }
  }
}
