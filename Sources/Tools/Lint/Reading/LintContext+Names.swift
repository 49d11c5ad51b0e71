import FlipbookScene

extension LintContext {
  /// The names that the file itself declares. There are none while it has errors, which may hide their uses.
  var ownNames: [DeclaredNames.Name] { scene?.declaredNames.names.filter { $0.span.file.path == file.path } ?? [] }

  func unusedNames(where isWanted: (DeclaredNames.Kind) -> Bool) -> [DeclaredNames.Name] {
    guard let outline = scene?.declaredNames, outline.isComplete else { return [] }
    return ownNames.filter { isWanted($0.kind) && !outline.used.contains($0) }
  }
}

extension DeclaredNames.Kind {
  var noun: String {
    switch self {
    case .definition(.view): "component"
    case .definition(.modifier): "effect"
    case .definition(let kind): kind.rawValue
    case .param, .definitionParam: "param"
    case .state: "state variable"
    case .let: "`let`"
    case .loopVariable: "loop variable"
    case .import: "import"
    }
  }
}
