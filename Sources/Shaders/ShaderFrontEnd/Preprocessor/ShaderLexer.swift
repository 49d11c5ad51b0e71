import FlipbookCore

/// Splits text into tokens. Nothing is refused here, since a dead `#if` branch may hold anything.
struct ShaderLexer {
  private static let longSymbols: Set<String> = [
    "<<=", ">>=", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "##",
  ]

  private let bytes: [UInt8]
  private var offset: Int = 0
  private var place: SourceSpan
  private(set) var tokens: [ShaderToken] = []
  private(set) var error: Diagnostic?

  init(_ file: SourceFile) { self.init(file.text, at: SourceSpan(file: file, line: 1, column: 1)) }

  init(_ text: String, at start: SourceSpan) {
    bytes = Array(text.utf8)
    place = start
    var startsLine = true
    while true {
      let before = offset
      startsLine = skipBlanks() || startsLine
      guard offset < bytes.count else { return }
      guard tokens.count < Limit.shaderTokens.most else {
        error = .limit("the file passes the limit of \(Limit.shaderTokens)", hint: "split it", at: place)
        return
      }
      var span = place
      let first = offset
      let kind = scanToken()
      span.length = max(place.column - span.column, 1)
      let text = String(decoding: bytes[first..<offset], as: UTF8.self)
      tokens.append(
        ShaderToken(kind: kind, text: text, span: span, startsLine: startsLine, followsSpace: first > before))
      startsLine = false
    }
  }

  private func peek(_ ahead: Int = 0) -> Unicode.Scalar {
    Unicode.Scalar(offset + ahead < bytes.count ? bytes[offset + ahead] : 0)
  }

  private var isAtLineEnd: Bool { offset >= bytes.count || peek() == "\n" }

  private mutating func advance(_ count: Int = 1) {
    let end = min(offset + count, bytes.count)
    while offset < end {
      if bytes[offset] == 10 {
        place.line = place.line + 1
        place.column = 1
      } else if bytes[offset] & 0xC0 != 0x80 {
        place.column += 1
      }
      offset += 1
    }
  }

  /// A backslash that ends a line joins it to the next.
  private mutating func skipSplice() -> Bool {
    guard peek() == "\\" else { return false }
    var length = 1
    while peek(length) == " " || peek(length) == "\t" || peek(length) == "\r" { length += 1 }
    guard peek(length) == "\n" else { return false }
    advance(length + 1)
    return true
  }

  /// Returns whether a line ended.
  private mutating func skipBlanks() -> Bool {
    var endedLine = false
    while offset < bytes.count {
      if bytes[offset] <= 32 {
        endedLine = endedLine || peek() == "\n"
        advance()
      } else if peek() == "\u{C2}", peek(1) == "\u{A0}" {
        // The no-break space that comes with code copied from a web page.
        advance(2)
      } else if peek() == "/", peek(1) == "/" {
        while !isAtLineEnd { if !skipSplice() { advance() } }
      } else if peek() == "/", peek(1) == "*" {
        let start = place
        advance(2)
        while offset < bytes.count, peek() != "*" || peek(1) != "/" { advance() }
        if offset == bytes.count { error = .syntax("this comment never ends", hint: "close it with `*/`", at: start) }
        advance(2)
      } else if !skipSplice() {
        break
      }
    }
    return endedLine
  }

  private func isDigit(_ byte: Unicode.Scalar) -> Bool { byte >= "0" && byte <= "9" }

  private var isAtWordByte: Bool {
    let byte = peek()
    if byte.value >= 0x80 { return byte != "\u{C2}" || peek(1) != "\u{A0}" }
    return (byte >= "a" && byte <= "z") || (byte >= "A" && byte <= "Z") || isDigit(byte) || byte == "_" || byte == "$"
  }

  private mutating func scanToken() -> ShaderToken.Kind {
    let first = peek()
    if isDigit(first) || (first == "." && isDigit(peek(1))) {
      let exponent: UInt32 = peek(1) == "x" || peek(1) == "X" ? 0x70 : 0x65
      while isAtWordByte || peek() == "." || (peek() == "'" && isDigit(peek(1))) {
        advance(peek().value | 0x20 == exponent && (peek(1) == "+" || peek(1) == "-") ? 2 : 1)
      }
      return .number
    }
    if isAtWordByte {
      while isAtWordByte { advance() }
      return .word
    }
    if first == "\"" || first == "'" {
      advance()
      while !isAtLineEnd, peek() != first { advance(peek() == "\\" && peek(1) != "\n" ? 2 : 1) }
      if !isAtLineEnd { advance() }
      return .quoted
    }
    let length = [3, 2].first {
      offset + $0 <= bytes.count
        && Self.longSymbols.contains(String(decoding: bytes[offset..<offset + $0], as: UTF8.self))
    }
    advance(length ?? 1)
    return .symbol
  }
}
