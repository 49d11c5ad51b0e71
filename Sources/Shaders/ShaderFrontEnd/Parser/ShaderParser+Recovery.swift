import FlipbookCore

extension ShaderParser {
  var isAtEntryPoint: Bool { current.attributes.contains("stitchable") }

  /// Every declaration of the unit. One that cannot be parsed is marked faulty and skipped.
  func unit() -> [DeclarationSyntax] {
    var declarations: [DeclarationSyntax] = []
    while !isAtEnd, errors.count < Patience.syntaxErrors { declarations += recoveringDeclaration(in: .file) }
    return declarations
  }

  /// The declarations up to a `}`.
  func members(in context: Context) throws -> [DeclarationSyntax] {
    try nested {
      var declarations: [DeclarationSyntax] = []
      while text != "}", !isAtEnd, errors.count < Patience.syntaxErrors {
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
      let error = Diagnostic(caught: error)
      skipDeclaration(from: start)
      let skipped = tokens[start..<position]
      let afterTemplate = skipped.first?.text == "template" ? Self.dropAngles(skipped.dropFirst()) : skipped
      let head = afterTemplate.prefix { !["(", "=", "[", "{", ";", ":"].contains($0.text) }
      let words = head.map(\.text) + head.flatMap(\.attributes) + tokens[start].attributes
      let role = FunctionSyntax.Role(heading: words)
      if role.stage == nil { errors.append(error) }
      let afterKeyword = head.drop { $0.text != "struct" && $0.text != "union" }.dropFirst().first
      let name = (afterKeyword ?? head.last { $0.kind == .word && !isType($0.text) })?.text
      return [.faulty(name: name, role, error)]
    }
  }

  private static func dropAngles(_ tokens: ArraySlice<ShaderToken>) -> ArraySlice<ShaderToken> {
    var depth = 0
    return tokens.drop {
      depth += $0.text == "<" ? 1 : $0.text == ">" ? -1 : 0
      return depth > 0
    }.dropFirst()
  }

  /// Moves past the `;` or the braces that end what began at `start`, but never past another entry point.
  func skipDeclaration(from start: Int) {
    position = start
    var depth = 0
    var hasBody = false
    repeat {
      let symbol = text
      advance()
      depth += symbol == "{" ? 1 : symbol == "}" ? -1 : 0
      hasBody = hasBody || symbol == "{" || symbol == "("
      if depth <= 0, symbol == ";" || symbol == "}" { return }
    } while !isAtEnd && !(hasBody && isAtEntryPoint)
    // The braces do not match, so go by the layout: carry on from the next function that starts a line.
    let heading = (start..<position).dropFirst(3).dropLast(2).first {
      tokens[$0].span.column == 1 && tokens[$0].kind == .word && tokens[$0 + 1].kind == .word
        && (tokens[$0 + 2].text == "(" || tokens[$0 + 2].kind == .word)
    }
    position = heading ?? position
  }
}
