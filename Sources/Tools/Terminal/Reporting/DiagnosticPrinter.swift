import FlipbookCore
import FlipbookPlatform

/// Shows diagnostics to people: the place and message, the source line with a caret, and the hint.
package final class DiagnosticPrinter {
  private let stream: OutputStream
  private let styled: Styling
  /// The file is held too, so that its identity cannot pass to another.
  private var indexes: [ObjectIdentifier: (file: SourceFile, lines: SourceLines)] = [:]

  package convenience init(to stream: OutputStream) {
    self.init(to: stream, styling: Styling(isTerminal: stream.isTerminal))
  }

  init(to stream: OutputStream, styling: Styling) {
    self.stream = stream
    styled = styling
  }

  package func print(_ diagnostics: [Diagnostic]) throws {
    try stream.write(diagnostics.map(text).joined())
  }

  func text(of diagnostic: Diagnostic) -> String {
    let color: Styling.Style =
      switch diagnostic.severity {
      case .error: .red
      case .warning: .yellow
      case .note: .cyan
      }
    let message = lines(of: diagnostic.message)
    var text =
      diagnostic.span.map { styled("\(printable($0.file.path.unicodeScalars)):\($0.line):\($0.column): ", .bold) } ?? ""
    text += styled(diagnostic.severity.rawValue + ":", color) + " " + styled(message.first ?? "", .bold)
    text += " " + styled("[\(diagnostic.rule)]", .faint) + "\n"
    for line in message.dropFirst() { text += "    \(line)\n" }
    if let span = diagnostic.span, let excerpt = index(of: span.file).excerpt(for: span) {
      let number = String(span.line)
      let caret = "^" + String(repeating: "~", count: excerpt.width - 1)
      text += styled("  \(number) |", .faint) + " \(excerpt.text)\n"
      text += styled("  \(spaces(number.count)) |", .faint) + " " + spaces(excerpt.start) + styled(caret, color) + "\n"
    }
    if let hint = diagnostic.hint {
      text += "  " + styled("hint:", .green) + " " + lines(of: hint).joined(separator: "\n        ") + "\n"
    }
    return text
  }

  private func lines(of text: String) -> [String] { text.unicodeScalars.split(separator: "\n").map(printable) }

  private func index(of file: SourceFile) -> SourceLines {
    if let known = indexes[ObjectIdentifier(file)] { return known.lines }
    let lines = SourceLines(file)
    indexes[ObjectIdentifier(file)] = (file, lines)
    return lines
  }
}
