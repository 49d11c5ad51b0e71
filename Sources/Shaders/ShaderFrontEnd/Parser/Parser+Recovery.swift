import FlipbookCore

extension Parser {
  var isAtEntryPoint: Bool { current.attributes.contains("stitchable") }

  /// Every declaration of the unit. One that cannot be parsed is marked faulty and skipped.
  func unit() -> [DeclarationSyntax] {
    var declarations: [DeclarationSyntax] = []
    while !isAtEnd { declarations += recoveringDeclaration(in: .file) }
    return declarations
  }

  /// The declarations up to a `}`.
  func members(in context: Context) throws -> [DeclarationSyntax] {
    try nested {
      var declarations: [DeclarationSyntax] = []
      while text != "}", !isAtEnd {
        // A struct that lacks one of its members would be silently wrong, so it fails as a whole.
        declarations += context == .file ? recoveringDeclaration(in: context) : try declaration(in: context)
      }
      try expect("}")
      return declarations
    }
  }

  private func recoveringDeclaration(in context: Context) -> [DeclarationSyntax] {
    let start = position
    do {
      return try declaration(in: context)
    } catch {
      let fault = Diagnostic(caught: error)
      skipDeclaration(from: start)
      let skipped = tokens[start..<position]
      let head = skipped.prefix { !["(", "=", "[", "{", ";", ":"].contains($0.text) }
      let words = head.map(\.text) + head.flatMap(\.attributes)
      if !["kernel", "vertex", "fragment"].contains(where: words.contains) { faults.append(fault) }
      let afterKeyword = head.drop { $0.text != "struct" && $0.text != "union" }.dropFirst().first
      let name = (afterKeyword ?? head.last { $0.kind == .word && !isType($0.text) })?.text
      return [.faulty(name: name, isStitchable: words.contains("stitchable"), fault)]
    }
  }

  /// Moves past the `;` or the braces that end what began at `start`, but never past another entry point.
  func skipDeclaration(from start: Int) {
    position = start
    var (depth, hasBody) = (0, false)
    repeat {
      let symbol = text
      advance()
      depth += symbol == "{" ? 1 : symbol == "}" ? -1 : 0
      hasBody = hasBody || symbol == "{" || symbol == "("
      if depth <= 0, symbol == ";" || symbol == "}" { return }
    } while !isAtEnd && !(hasBody && isAtEntryPoint)
  }
}
