import FlipbookCore

// What word processors, web pages and other keyboards put into a file, which looks right and reads wrong.
extension Unicode.Scalar {
  /// What to call it, if it looks like a space or like nothing, and YAML reads it as a letter.
  var oddSpaceName: String? {
    switch value {
    case 0xA0, 0x2007, 0x202F: "a non-breaking space"
    case 0x2000...0x200A, 0x205F, 0x3000: "a typographic space"
    case 0x200B, 0x2060, 0xFEFF: "an invisible character"
    default: nil
    }
  }

  var isCurlyQuote: Bool { (0x2018...0x201F).contains(value) }
  var isASCIIDigit: Bool { (0x30...0x39).contains(value) }
}

extension Diagnostic {
  static let curlyQuoteHint: String = "curly quotes are only letters: use straight quotes, \" or '"

  /// With the cause as its hint, if the words that it quotes hold such a character.
  package var namingSlip: Diagnostic {
    guard severity == .error else { return self }
    let quoted = message.unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).enumerated()
      .filter { !$0.offset.isMultiple(of: 2) }.map(\.element)
    var named = self
    if let name = quoted.joined().lazy.compactMap(\.oddSpaceName).first {
      named.hint = "this has \(name), which counts as a letter: replace it with an ordinary space, or remove it"
    } else if quoted.contains(where: { $0.first?.isCurlyQuote == true || $0.last?.isCurlyQuote == true }) {
      named.hint = Self.curlyQuoteHint
    } else if quoted.contains(where: { $0.first == "–" || $0.first == "—" || $0.first == "−" }) {
      named.hint = "this is a typographic dash: write `-`"
    } else if rule == "unknown-element", quoted.first?.contains(where: { $0 == ":" || $0 == "：" }) == true {
      named.hint = "a name ends with `:` and a space"
    }
    return named
  }

  /// With a further hint, if a value does not fit and a comma between two digits may be why.
  package var suspectingDecimalComma: Diagnostic {
    guard ["wrong-type", "wrong-arguments", "out-of-range"].contains(rule), let span else { return self }
    let near = span.file.line(span.line).unicodeScalars.dropFirst(max(0, span.column - 4)).prefix(200)
      .prefix { !")]}".unicodeScalars.contains($0) }
    // Who writes `[1,2,3]` means three numbers, and who writes `[1,2, 3]` two.
    let isSpaced = String(scalars: near).contains(", ")
    let found = [Array(message.unicodeScalars), isSpaced ? Array(near) : []].lazy.compactMap { text in
      text.indices.lazy.compactMap(text.number(aroundCommaAt:)).first
    }
    guard let number = found.first else { return self }
    var named = self
    named.hint = (hint.map { $0 + "\n" } ?? "") + "if `\(number)` is one number, " + number.decimalCommaHint
    return named
  }
}

extension [Unicode.Scalar] {
  /// The digits on both sides of a comma, if it has them.
  func number(aroundCommaAt comma: Int) -> String? {
    guard comma > 0, comma + 1 < count, self[comma] == ",", self[comma - 1].isASCIIDigit, self[comma + 1].isASCIIDigit
    else { return nil }
    let start = (self[..<comma].lastIndex { !$0.isASCIIDigit } ?? -1) + 1
    return String(scalars: self[start..<(self[(comma + 1)...].firstIndex { !$0.isASCIIDigit } ?? count)])
  }
}

extension String {
  var decimalCommaHint: String {
    let parts = split(separator: ",")
    return "write a decimal point for a decimal comma: `\(parts.joined(separator: "."))`"
      + (parts.last?.count == 3 ? ", or `\(parts.joined())` for thousands" : "")
  }
}
