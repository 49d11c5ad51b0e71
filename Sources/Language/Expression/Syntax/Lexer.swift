import FlipbookCore

struct Token {
  enum Kind: Equatable {
    case number(Double, Expression.Unit)
    case string(String)
    case color(Color)
    case name(String)
    /// Punctuation or a keyword.
    case symbol(String)
    case end
  }

  var kind: Kind
  var range: Range<Int>
}

/// Reads one token at a time, so that the parser can stop at the `}` of a hole in text.
struct Lexer {
  static let keywords: Set<String> = ["and", "or", "not", "if", "else", "for", "in"]
  private static let foreignOperators: KeyValuePairs<String, String> = [
    "&&": "write `and`", "||": "write `or`", "//": "write `floor(a / b)`", "**": "write `pow(a, b)`",
    "^": "write `pow(a, b)`", "!": "write `not`",
    "?": "write `a if condition else b`", "=": "write `==` to compare",
  ]

  let scalars: [Unicode.Scalar]
  var position: Int

  mutating func next() throws(SyntaxError) -> Token {
    skip { $0.isASCII && $0.properties.isWhitespace }
    let start = position
    let kind = try kind()
    return Token(kind: kind, range: start..<position)
  }

  private mutating func kind() throws(SyntaxError) -> Token.Kind {
    guard let first = peek() else { return .end }
    let start = position
    if first.isDigit || (first == "." && peek(1)?.isDigit == true) { return try number() }
    if first == "'" || first == "\"" { return try string(closedBy: first) }
    if first.startsName {
      let word = skip(while: \.continuesName)
      return Self.keywords.contains(word) ? .symbol(word) : .name(word)
    }
    if first == "#" {
      position += 1
      if let color = Color(hexDigits: skip(while: \.continuesName)) { return .color(color) }
      throw SyntaxError(
        message: "this is not a hex colour", hint: "write 3, 4, 6 or 8 hex digits", range: start..<position)
    }
    let pair = String(scalars: scalars[start...].prefix(2))
    if ["==", "!=", "<=", ">=", "${"].contains(pair) {
      position += 2
      return .symbol(pair)
    }
    position += 1
    let hint = Self.foreignOperators.first { pair.hasPrefix($0.key) }?.value
    if hint == nil, "+-*/%<>()[]{},:.".unicodeScalars.contains(first) { return .symbol(String(first)) }
    throw SyntaxError(
      message:
        "unexpected `\(Self.foreignOperators.contains { $0.key == pair } ? pair : String(first))` in an expression",
      hint: hint ?? "text needs quotes: 'like this'",
      range: start..<position)
  }

  private mutating func number() throws(SyntaxError) -> Token.Kind {
    let start = position
    skip(while: \.isDigit)
    if peek() == ".", peek(1)?.startsName != true {
      position += 1
      skip(while: \.isDigit)
    }
    let sign = peek(1) == "-" || peek(1) == "+" ? 1 : 0
    if peek() == "e" || peek() == "E", peek(1 + sign)?.isDigit == true {
      position += 1 + sign
      skip(while: \.isDigit)
    }
    guard let value = Double(String(scalars: scalars[start..<position])), value.isFinite else {
      throw SyntaxError(message: "this number is too large", hint: "use a smaller one", range: start..<position)
    }
    if peek() == "%", !operandFollowsPercent {
      position += 1
      return .number(value, .percent)
    }
    let suffix = skip(while: \.continuesName)
    if let unit = Expression.Unit(rawValue: suffix) { return .number(value, unit) }
    let isLength = ["px", "pt"].contains(suffix)
    let hint =
      isLength
      ? "lengths are points and have no unit"
      : suffix.hasPrefix("_") ? "write the digits with nothing between" : "units are s, ms, f, deg, rad, turn and %"
    let written = String(scalars: scalars[start..<position])
    throw SyntaxError(
      message: "unknown unit `\(suffix)`", hint: hint, range: start..<position,
      fix: isLength ? (written, String(written.dropLast(2))) : nil)
  }

  private var operandFollowsPercent: Bool {
    var ahead = Lexer(scalars: scalars, position: position + 1)
    // `7%-3` is a remainder, and `50% - 3` a difference.
    if ahead.peek() == "-" { return ahead.peek(1) != " " }
    ahead.skip { $0 == " " }
    guard let next = ahead.peek() else { return false }
    if next.startsName { return !Self.keywords.contains(ahead.skip(while: \.continuesName)) }
    return next.isDigit || "(.$".unicodeScalars.contains(next)
  }

  private mutating func string(closedBy quote: Unicode.Scalar) throws(SyntaxError) -> Token.Kind {
    let start = position
    var text: [Unicode.Scalar] = []
    position += 1
    while let scalar = peek() {
      position += 1
      if scalar == quote { return .string(String(scalars: text)) }
      if scalar == "\\", let escaped = peek(), "\\'\"nt".unicodeScalars.contains(escaped) {
        position += 1
        text.append(escaped == "n" ? "\n" : escaped == "t" ? "\t" : escaped)
      } else {
        text.append(scalar)
      }
    }
    throw SyntaxError(message: "this string is never closed", hint: "add the closing \(quote)", range: start..<position)
  }

  private func peek(_ ahead: Int = 0) -> Unicode.Scalar? {
    position + ahead < scalars.count ? scalars[position + ahead] : nil
  }

  @discardableResult
  private mutating func skip(while matches: (Unicode.Scalar) -> Bool) -> String {
    let start = position
    while let scalar = peek(), matches(scalar) { position += 1 }
    return String(scalars: scalars[start..<position])
  }
}

extension Unicode.Scalar {
  fileprivate var isDigit: Bool { self >= "0" && self <= "9" }
  fileprivate var startsName: Bool { self == "_" || properties.isXIDStart }
  fileprivate var continuesName: Bool { properties.isXIDContinue }
}

extension String {
  /// Whether an expression could refer to something called this.
  package var isIdentifier: Bool {
    unicodeScalars.first?.startsName == true && unicodeScalars.allSatisfy(\.continuesName)
      && !Lexer.keywords.contains(self) && self != "true" && self != "false"
  }
}
