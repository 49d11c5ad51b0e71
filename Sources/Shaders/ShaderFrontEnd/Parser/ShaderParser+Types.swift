import FlipbookCore

extension ShaderParser {
  private static let metalQualifiers: [String: Qualifiers] = [
    "const": .constant, "constexpr": .constant, "constant": .constant, "static": .static, "extern": .external,
    "typedef": .alias, "friend": .friend, "explicit": .explicit, "inline": [], "__inline__": [], "thread": [],
    "device": [], "threadgroup": [], "volatile": [], "typename": [], "mutable": [], "register": [], "__restrict": [],
    "kernel": .stage, "vertex": .stage, "fragment": .stage,
  ]
  private static let glslQualifiers: [String: Qualifiers] = [
    "const": .constant, "uniform": .uniform, "in": [], "out": .output, "inout": .output, "highp": [], "mediump": [],
    "lowp": [], "invariant": [], "varying": [], "attribute": [],
  ]
  private static let integerWords: Set<String> = ["unsigned", "signed", "short", "long", "int", "char"]

  var qualifier: Qualifiers? {
    let found = (dialect == .metal ? Self.metalQualifiers : Self.glslQualifiers)[text]
    return found == .stage && peek().kind != .word ? nil : found
  }

  func qualifiers() -> Qualifiers {
    var all: Qualifiers = []
    while let next = qualifier {
      all.formUnion(next)
      advance()
    }
    return all
  }

  func isType(_ name: NameSyntax) -> Bool {
    isType(name.text) || (name.last.arguments != nil && BuiltInTypes.templates.contains(name.text))
  }

  func isType(_ word: String) -> Bool {
    typeNames.contains(word) || BuiltInTypes.type(named: word, in: dialect) != nil
      || BuiltInTypes.missingFeature(named: word) != nil
      || (dialect == .metal && Self.integerWords.contains(word))
  }

  /// Whether a type, by the names seen so far, starts here.
  func isAtType() throws -> Bool {
    if qualifier != nil || text == "decltype" || text == "struct" { return true }
    let start = position
    defer { position = start }
    return try (current.kind == .word || text == "::") && attempt { try name() }.map { isType($0) } == true
  }

  func name() throws -> NameSyntax {
    let isRooted = take("::")
    var name = try word()
    name.isRooted = isRooted
    name.last.arguments = try templateArguments(of: name.text)
    while text == "::", peek().kind == .word {
      advance()
      name.qualifiers.append(name.last)
      name.span = span
      name.last = NameSyntax.Part(text: text == "operator" ? try operatorName() : try word().text)
      name.last.arguments = try templateArguments(of: name.text)
    }
    return name
  }

  /// Such as `operator+=`.
  func operatorName() throws -> String {
    try expect("operator")
    var symbol = take("(") ? "(" : ""
    while text != "(", current.kind == .symbol {
      symbol += text
      advance()
    }
    return "operator" + symbol
  }

  func templateArguments(of word: String) throws -> [TemplateArgumentSyntax]? {
    let start = position
    guard text == "<", templateNames.contains(word), !comparisons.contains(start) else { return nil }
    let arguments = try attempt {
      advance()
      return try nested { try list(until: ">", templateArgument) }
    }
    if arguments == nil { comparisons.insert(start) }
    return arguments
  }

  func templateArgument() throws -> TemplateArgumentSyntax {
    if qualifier != nil || Self.integerWords.contains(text) || text == "decltype" { return .type(try wholeType()) }
    let value = try binary(above: 0, endingAtAngle: true)
    if case .name(let name) = value.kind, isType(name) { return .type(.named(name)) }
    return .value(value)
  }

  /// The part of a type that the variables of one declaration share.
  func baseType() throws -> TypeSyntax {
    if take("decltype") {
      try expect("(")
      let operand = try expression()
      try expect(")")
      return .typeOf(operand)
    }
    if text == "struct" || text == "enum" { advance() }
    guard dialect == .metal, Self.integerWords.contains(text) else {
      guard current.kind == .word || text == "::" else { throw expected("a type") }
      let type = TypeSyntax.named(try name())
      return dialect == .glsl ? try dimensions(of: type) : type
    }
    var words = Set<String>()
    var start = span
    while Self.integerWords.contains(text) {
      words.insert(text)
      start = span
      advance()
    }
    let size = ["char", "short", "long"].first(where: words.contains) ?? "int"
    return .named(NameSyntax((words.contains("unsigned") ? "u" : "") + size, at: start))
  }

  /// Applies any `*` and `&`. The `const` of a pointer's target does not make the pointer constant.
  func indirections(of base: TypeSyntax, _ qualifiers: inout Qualifiers) throws -> TypeSyntax {
    try nested {
      var type = base
      qualifiers.formUnion(self.qualifiers())
      while dialect == .metal, take("*") {
        try deepen()
        type = .pointer(type)
        qualifiers = qualifiers.subtracting(.constant).union(self.qualifiers())
      }
      if dialect == .metal, take("&") || take("&&") { qualifiers.insert(.reference) }
      return type
    }
  }

  func dimensions(of element: TypeSyntax) throws -> TypeSyntax {
    guard take("[") else { return element }
    let count = text == "]" ? nil : try assignment()
    try expect("]")
    return .array(try nested { try dimensions(of: element) }, count: count)
  }

  /// A type that names no variable, as in a cast.
  func wholeType() throws -> TypeSyntax {
    var ignored = qualifiers()
    return try dimensions(of: indirections(of: baseType(), &ignored))
  }
}
