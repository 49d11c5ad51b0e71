/// A text file that diagnostics point into.
package final class SourceFile: Sendable {
  package let path: String
  package let text: String
  /// For the text of a built-in component, where a scene uses it.
  package let use: SourceSpan?

  package init(path: String, text: String) {
    self.path = path
    self.text = text
    use = nil
  }

  package init(builtIn name: String, text: String, usedAt use: SourceSpan?) {
    path = "<built-in \(name)>"
    self.text = text
    self.use = use
  }

  /// Line `number`, counted from 1, without its line break.
  package func line(_ number: Int) -> String {
    let lines = text.split(maxSplits: max(number, 1), omittingEmptySubsequences: false) {
      $0 == "\n" || $0 == "\r\n" || $0 == "\r"
    }
    return lines.indices.contains(number - 1) ? String(lines[number - 1]) : ""
  }
}

/// A stretch of one line. Lines and columns count from 1; columns and lengths count code points.
package struct SourceSpan: Hashable, Sendable {
  package let file: SourceFile
  package var line: Int
  package var column: Int
  package var length: Int

  package init(file: SourceFile, line: Int, column: Int, length: Int = 1) {
    self.file = file
    self.line = line
    self.column = column
    self.length = length
  }

  /// For comparing two places in one file.
  package var place: (line: Int, column: Int) { (line, column) }

  /// Whether it is in the text of a built-in definition, which no author can edit.
  package var isBuiltIn: Bool { file.path.hasPrefix("<built-in") }

  /// The place that its author can edit: inside a built-in component, that is the component's use.
  package var authored: SourceSpan { file.use?.authored ?? self }

  package static func == (a: SourceSpan, b: SourceSpan) -> Bool {
    a.line == b.line && a.column == b.column && a.file.path == b.file.path
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(line)
    hasher.combine(column)
  }
}

extension SourceFile {
  /// Its path as a `file:` address, or as a relative one.
  package var uri: String {
    let escaped = path.utf8.map { byte -> String in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = byte < 128 && (character.isLetter || character.isNumber || "/-._~".contains(character))
      return isPlain ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
    return escaped.hasPrefix("/") ? "file://" + escaped : String(escaped.trimmingPrefix("./"))
  }
}
