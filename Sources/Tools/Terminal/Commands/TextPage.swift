import FlipbookPlatform

/// Paragraphs, tables and code, set for a terminal's width with a blank line between them.
package struct TextPage {
  package enum Tone {
    case good, doubtful, bad
  }

  package private(set) var text: String = ""
  private let width: Int
  private let styled: Styling

  package init(for stream: OutputStream) {
    width = min(stream.columns ?? 100, 100)
    styled = Styling(isTerminal: stream.isTerminal)
  }

  package init(width: Int) {
    self.width = width
    styled = Styling(isEnabled: false)
  }

  package mutating func title(_ name: String, note: String) {
    add(styled(name, .cyan) + " " + styled("(\(note))", .faint) + "\n")
  }

  package mutating func paragraph(_ words: String, heading: String? = nil) {
    let indent = heading == nil ? 0 : 2
    add(spaces(indent) + wrapped(words, indent: indent), heading: heading)
  }

  /// Lines that are never wrapped.
  package mutating func code(_ lines: String, heading: String) {
    add(
      lines.split(separator: "\n", omittingEmptySubsequences: false).map { $0.isEmpty ? "\n" : "  \($0)\n" }.joined(),
      heading: heading)
  }

  /// Terms with their meanings beside them. A line break in a meaning is kept.
  package mutating func table(_ rows: [(term: String, meaning: String)], heading: String) {
    let indent = (rows.map(\.term.count).max() ?? 0) + 4
    add(rows.map { row($0.term, $0.meaning, indent: indent, style: .bold) }.joined(), heading: heading)
  }

  /// Terms with their meanings beneath them.
  package mutating func list(_ rows: [(term: String, meaning: String)], heading: String) {
    add(rows.map { "  \($0.term)\n      " + wrapped($0.meaning, indent: 6) }.joined(), heading: heading)
  }

  package mutating func verdicts(_ rows: [(word: String, tone: Tone, meaning: String)], heading: String, indent: Int) {
    let styles: [Tone: Styling.Style] = [.good: .green, .doubtful: .yellow, .bad: .red]
    add(
      rows.map { row($0.word, $0.meaning, indent: indent, style: styles[$0.tone] ?? .bold) }.joined(), heading: heading)
  }

  mutating func line(_ words: String, label: String) { add(styled(label + ":", .bold) + " \(words)\n") }

  private mutating func add(_ body: String, heading: String? = nil) {
    guard !body.isEmpty else { return }
    text += (text.isEmpty ? "" : "\n") + (heading.map { styled($0 + ":", .bold) + "\n" } ?? "") + body
  }

  private func row(_ term: String, _ meaning: String, indent: Int, style: Styling.Style) -> String {
    "  " + styled(term, style) + spaces(indent - term.count - 2) + wrapped(meaning, indent: indent)
  }

  /// The first line is taken to start at column `indent` already. Ends in a line break.
  private func wrapped(_ text: String, indent: Int) -> String {
    let lines = text.split(separator: "\n").flatMap { paragraph in
      paragraph.split(separator: " ").reduce(into: [String]()) { lines, word in
        if let last = lines.last, last.count + 1 + word.count <= max(width - indent, 20) {
          lines[lines.count - 1] += " " + word
        } else {
          lines.append(String(word))
        }
      }
    }
    return lines.joined(separator: "\n" + spaces(indent)) + "\n"
  }
}
