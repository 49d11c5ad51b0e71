/// The commands, numbers and flags of SVG path data.
struct PathDataScanner {
  private let text: [Unicode.Scalar]
  private var position: Int = 0
  /// A comma promises another argument.
  private var followsComma: Bool = false

  init(_ data: String) {
    text = Array(data.unicodeScalars)
    skipSpace()
  }

  var isAtEnd: Bool { position == text.count }
  var hasArgument: Bool { followsComma || isAtDigit || next == "." || next == "-" || next == "+" }

  private var next: Unicode.Scalar { isAtEnd ? "\0" : text[position] }
  private var isAtDigit: Bool { next >= "0" && next <= "9" }

  mutating func command(among letters: String) throws(Diagnostic) -> Unicode.Scalar {
    let letter = next
    guard letters.unicodeScalars.contains(letter) else {
      throw expected("a command", hint: "a path starts with `M x y` and goes on with M, L, H, V, C, S, Q, T, A or Z")
    }
    position += 1
    skipSpace()
    return letter
  }

  mutating func point() throws(Diagnostic) -> Point { Point(x: try number(), y: try number()) }

  mutating func number() throws(Diagnostic) -> Double {
    let start = position
    skip("+", or: "-")
    var digits = skipDigits()
    if skip(".") { digits += skipDigits() }
    guard digits > 0 else {
      position = start
      throw expected("a number", hint: "H and V take 1 number; M, L and T take 2; S and Q take 4; C takes 6; A takes 7")
    }
    if skip("e", or: "E") {
      skip("+", or: "-")
      guard skipDigits() > 0 else { throw expected("an exponent", hint: "write it as in `1.5e-3`") }
    }
    guard let value = Double(String(String.UnicodeScalarView(text[start..<position]))), abs(value) <= 1e15 else {
      position = start
      throw failure("the number is too large", hint: "keep numbers within ±1e15")
    }
    skipSeparator()
    return value
  }

  /// One digit, which needs no separator after it.
  mutating func flag() throws(Diagnostic) -> Bool {
    let isSet = next == "1"
    guard skip("0", or: "1") else {
      throw expected("0 or 1", hint: "an arc is `A rx ry rotation large-arc sweep x y`")
    }
    skipSeparator()
    return isSet
  }

  func failure(_ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "bad-path", "at character \(position + 1) of the path data: \(reason)", hint: hint)
  }

  private func expected(_ thing: String, hint: String) -> Diagnostic {
    let found = isAtEnd ? "the end" : "`\(next < " " ? next.escaped(asASCII: true) : String(next))`"
    return failure("expected \(thing), found \(found)", hint: hint)
  }

  @discardableResult
  private mutating func skip(_ one: Unicode.Scalar, or other: Unicode.Scalar? = nil) -> Bool {
    guard next == one || next == other else { return false }
    position += 1
    return true
  }

  private mutating func skipDigits() -> Int {
    let start = position
    while isAtDigit { position += 1 }
    return position - start
  }

  private mutating func skipSpace() {
    while skip(" ", or: "\t") || skip("\n", or: "\r") || skip("\u{C}") {}
  }

  private mutating func skipSeparator() {
    skipSpace()
    followsComma = skip(",")
    skipSpace()
  }
}
