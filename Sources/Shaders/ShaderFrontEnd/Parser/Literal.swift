import FlipbookCore

enum Literal {
  static func parse(_ token: ShaderToken, dialect: Dialect) throws -> ShaderExpression.Kind {
    if token.kind == .quoted {
      let bytes = Array(token.text.utf8)
      if bytes.count == 3, token.text.hasPrefix("'") { return .integer(UInt64(bytes[1]), isUnsigned: false) }
      throw Diagnostic.type("a shader cannot use text", hint: "use numbers instead", at: token.span)
    }
    let text = token.text.lowercased().filter { $0 != "'" }
    let isHex = text.hasPrefix("0x")
    let isReal = text.contains { isHex ? $0 == "p" : ".efh".contains($0) }
    var digits = text[...]
    while let last = digits.last, (isReal ? "fhl" : "ul").contains(last) { digits.removeLast() }
    let suffix = text[digits.endIndex...]
    if isReal, suffix.count <= 2, let value = Float(digits) {
      return .real(value, isHalf: suffix.contains("h") && dialect == .metal)
    }
    let radix = isHex ? 16 : text.hasPrefix("0b") ? 2 : text.hasPrefix("0") ? 8 : 10
    if !isReal, suffix.count <= 3, let value = UInt64(digits.dropFirst(radix == 16 || radix == 2 ? 2 : 0), radix: radix)
    {
      return .integer(value, isUnsigned: suffix.contains("u"))
    }
    throw Diagnostic.syntax(
      "`\(token.text)` is not a number", hint: "numbers look like `12`, `0xFFu`, `1.5`, `2e-3` or `0.5h`",
      at: token.span)
  }
}
