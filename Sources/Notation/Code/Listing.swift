import CText
import FlipbookCore

/// Source code as lines of tokens on a grid of columns.
package final class Listing: Sendable {
  /// A word, a number or one other character.
  package struct Token: Sendable {
    package let text: String
    package var kind: SyntaxKind
    package let column: Int
    package let width: Int
    /// Where it starts in its line, in characters.
    package let offset: Int
    package let isWord: Bool
  }

  package struct Line: Sendable {
    package let text: String
    package var tokens: [Token] = []

    package var width: Int { tokens.last.map { $0.column + $0.width } ?? 0 }
  }

  private static let recent: LRUCache<Digest, Result<Listing, any Error>> = LRUCache(budget: 4 << 20)

  /// At least one. Blank lines at the end do not count.
  package let lines: [Line]
  package let digest: Digest

  package static func of(_ text: String, language: SourceLanguage, tabWidth: Int) throws -> Listing {
    let digest = Digest().adding(text).adding(language.name).adding(tabWidth)
    return try recent.value(for: digest, costing: 100 + text.utf8.count) {
      Result { try Listing(text, language: language, tabWidth: tabWidth, digest: digest) }
    }.get()
  }

  /// The columns that a character takes in a terminal.
  package static func width(of character: Character) -> Int {
    guard !character.isASCII, let first = character.unicodeScalars.first else { return 1 }
    if first.properties.isDefaultIgnorableCodePoint || first.properties.generalCategory == .control { return 0 }
    let isEmoji = first.properties.isEmojiPresentation || character.unicodeScalars.contains("\u{FE0F}")
    return isEmoji || g_unichar_iswide(first.value) != 0 ? 2 : 1
  }

  private init(_ written: String, language: SourceLanguage, tabWidth: Int, digest: Digest) throws {
    var bytes = Array(written.utf8)
    bytes.makeLineEndsPlain()
    let end = bytes.lastIndex { !" \t\n".utf8.contains($0) } ?? 0
    bytes.removeSubrange((bytes[end...].firstIndex(of: UInt8(ascii: "\n")) ?? bytes.count)...)
    var kinds = try language.kinds(in: String(decoding: bytes, as: UTF8.self))[...]
    lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).map { line in
      let text = String(decoding: line, as: UTF8.self)
      defer { kinds = kinds.dropFirst(text.utf16.count + 1) }
      return Self.line(text, kinds: kinds, tabWidth: tabWidth, findsCalls: language.name != SourceLanguage.plain.name)
    }
    self.digest = digest
  }

  private static func line(_ text: String, kinds: ArraySlice<SyntaxKind>, tabWidth: Int, findsCalls: Bool) -> Line {
    let characters = Array(text)
    var line = Line(text: text)
    var (start, unit, column) = (0, kinds.startIndex, 0)
    while start < characters.count {
      let first = characters[start]
      let kind = kinds[unit]
      var (end, next) = (start + 1, unit + first.utf16.count)
      let isWord = first.isInWord
      // Words that read from the right stay together, so that they keep their order.
      func joins(_ place: Int) -> Bool {
        characters[place].isInWord
          || characters[place] == " " && characters[place - 1].isRightToLeft
            && characters.dropFirst(place + 1).first?.isRightToLeft == true
      }
      while isWord, end < characters.count, kinds[next] == kind, joins(end) {
        next += characters[end].utf16.count
        end += 1
      }
      let width =
        first == "\t" ? tabWidth - column % tabWidth : characters[start..<end].reduce(0) { $0 + Self.width(of: $1) }
      if !first.isWhitespace, width > 0 {
        // Many grammars colour a function only where it is defined.
        let isCall = findsCalls && isWord && kind == .text && end < characters.count && characters[end] == "("
        line.tokens.append(
          Token(
            text: String(characters[start..<end]), kind: isCall ? .function : kind, column: column, width: width,
            offset: start, isWord: isWord))
      }
      (start, unit, column) = (end, next, column + width)
    }
    return line
  }
}

extension Character {
  package var isInWord: Bool {
    guard let byte = asciiValue else { return isLetter || isNumber }
    return (97...122).contains(byte | 32) || (48...57).contains(byte) || byte == 95
  }

  fileprivate var isRightToLeft: Bool { unicodeScalars.first.map { ("\u{590}"..."\u{8FF}").contains($0) } == true }
}
