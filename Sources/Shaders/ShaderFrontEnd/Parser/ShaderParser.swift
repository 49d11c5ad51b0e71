import FlipbookCore

/// Recursive descent over both dialects. This file is the cursor; the grammar is in the extensions.
final class ShaderParser {
  let dialect: Dialect
  private(set) var tokens: [ShaderToken] = []
  var position: Int = 0
  /// C++ cannot be parsed without knowing which names are types, and which take `<arguments>`.
  var typeNames: Set<String> = []
  var templateNames: Set<String> = []
  /// Where a `<` has turned out to be a comparison, so that no guess is made twice.
  var comparisons: Set<Int> = []
  var errors: [Diagnostic] = []
  private var depth: Int = 0
  private var steps: Int = 0

  init(
    _ source: [ShaderToken], dialect: Dialect, endingAt end: SourceSpan, called ending: String = "the end of the file"
  ) {
    self.dialect = dialect
    if dialect == .metal { templateNames = BuiltInTypes.templateNames }
    var rest = source[...]
    var attributes = [String]()
    while var token = rest.popFirst() {
      if let length = Self.attributeLength(token, rest) {
        attributes += rest.prefix(length).filter { $0.kind == .word }.map(\.text)
        rest = rest.dropFirst(length)
        continue
      }
      token.attributes = attributes
      attributes = []
      if token.text == ">>" {
        // It may close two templates. As a shift, its halves are known by sharing one span.
        token.text = ">"
        tokens.append(token)
        token.followsSpace = false
      }
      tokens.append(token)
    }
    tokens.append(ShaderToken(kind: .end, text: ending, span: source.last?.span ?? end))
  }

  /// How many more tokens belong to the attribute that `token` opens.
  private static func attributeLength(_ token: ShaderToken, _ rest: ArraySlice<ShaderToken>) -> Int? {
    guard token.text == "__attribute__" || (token.text == "[" && rest.first?.text == "[") else { return nil }
    var depth = token.text == "[" ? 1 : 0
    for (offset, next) in rest.prefix(64).enumerated() {
      depth += next.text == "[" || next.text == "(" ? 1 : next.text == "]" || next.text == ")" ? -1 : 0
      if depth <= 0 { return offset + 1 }
    }
    return nil
  }

  var current: ShaderToken { tokens[position] }
  var text: String { tokens[position].text }
  var span: SourceSpan { tokens[position].span }
  var isAtEnd: Bool { position == tokens.count - 1 }

  func peek(_ ahead: Int = 1) -> ShaderToken { tokens[min(position + ahead, tokens.count - 1)] }

  func advance(_ count: Int = 1) { position = min(position + count, tokens.count - 1) }

  @discardableResult
  func take(_ expected: String) -> Bool {
    guard text == expected else { return false }
    advance()
    return true
  }

  func expect(_ symbol: String) throws {
    if take(symbol) { return }
    guard position > 0, case var end = tokens[position - 1].span, end.line != span.line || isAtEnd else {
      throw expected("`\(symbol)`")
    }
    end.column = end.column + end.length
    end.length = 1
    throw Diagnostic.syntax(
      "expected `\(symbol)` after \(tokens[position - 1].described)", hint: "add `\(symbol)` here", at: end)
  }

  func expected(_ what: String) -> Diagnostic {
    .syntax(
      "expected \(what), but found \(current.described)", hint: "look for a slip here or just before", at: span)
  }

  func word(_ what: String = "a name") throws -> NameSyntax {
    guard current.kind == .word, !Self.keywords.contains(text) else { throw expected(what) }
    var name = NameSyntax(text, at: span)
    name.position = position
    advance()
    return name
  }

  /// The items up to `close`, which may follow a last comma.
  func list<Item>(until close: String, _ item: () throws -> Item) throws -> [Item] {
    var items: [Item] = []
    while text != close {
      items.append(try item())
      if !take(",") { break }
    }
    try expect(close)
    return items
  }

  /// Runs `body` one level deeper, and forgets the levels that it adds with `deepen`.
  func nested<Value>(_ body: () throws -> Value) throws -> Value {
    let outer = depth
    defer { depth = outer }
    try deepen()
    return try body()
  }

  func deepen() throws {
    depth = depth + 1
    steps = steps + 1
    // Guesses inside guesses multiply, so their sum is bounded too.
    guard depth > Limit.shaderNesting.most || steps > 64 * (tokens.count + Limit.shaderNesting.most) else { return }
    throw Diagnostic.limit(
      "the code nests too deeply; the limit is \(Limit.shaderNesting)", hint: "split it into variables and functions",
      at: span)
  }

  /// `nil`, with nothing consumed, if `body` fails or declines.
  func attempt<Value>(_ body: () throws -> Value?) throws -> Value? {
    let start = position
    do {
      if let value = try body() { return value }
    } catch let error as Diagnostic where !error.isLimit {}
    position = start
    return nil
  }

  static let keywords: Set<String> = [
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "struct", "const",
    "true", "false", "goto", "sizeof", "typedef", "namespace", "using", "template", "enum", "static",
  ]
}
