/// A text file that diagnostics point into.
package final class SourceFile: Sendable {
  package let path: String
  package let text: String
  /// For the text of a built-in component, where a scene uses it.
  package let use: SourceSpan?

  package init(path: String, text: String) { (self.path, self.text, use) = (path, text, nil) }

  package init(builtIn name: String, text: String, usedAt use: SourceSpan?) {
    (path, self.text, self.use) = ("<built-in \(name)>", text, use)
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
    (self.file, self.line, self.column, self.length) = (file, line, column, length)
  }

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

/// Something wrong in a scene or a run, in words for its author.
package struct Diagnostic: Error, Hashable, Sendable {
  package enum Severity: String, Sendable {
    case error, warning, note
  }

  /// Replaces the first `old` that begins at `span`, or after it on its line.
  package struct Edit: Sendable {
    package let span: SourceSpan
    package let old: String
    package let new: String

    package init(at span: SourceSpan, replacing old: String, with new: String) {
      (self.span, self.old, self.new) = (span, old, new)
    }
  }

  package var severity: Severity
  /// A stable name in kebab case, such as `unknown-name`.
  package var rule: String
  package var message: String
  package var hint: String?
  /// `nil` for a fault of the run, such as a full disk.
  package var span: SourceSpan?
  /// What puts it right, if that is beyond doubt.
  package var fix: [Edit] = []

  package init(
    _ severity: Severity = .error, rule: String, _ message: String, hint: String?, at span: SourceSpan? = nil
  ) {
    (self.severity, self.rule, self.message, self.hint, self.span) = (severity, rule, message, hint, span)
  }

  /// The fix does not count: only the file that is being linted is sure to have one.
  package static func == (a: Diagnostic, b: Diagnostic) -> Bool {
    (a.severity, a.rule, a.message, a.hint, a.span) == (b.severity, b.rule, b.message, b.hint, b.span)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(message)
    hasher.combine(span)
  }

  /// Gives a place to a diagnostic from a layer that knows no source.
  package func located(at span: SourceSpan) -> Diagnostic {
    var copy = self
    copy.span = self.span ?? span
    return copy
  }

  /// Adds a fix that starts at the diagnostic's own place.
  package func fixed(byReplacing old: String, with new: String, if isSure: Bool = true) -> Diagnostic {
    var copy = self
    if isSure, let span { copy.fix = [Edit(at: span, replacing: old, with: new)] }
    return copy
  }
}

/// Runs `body`, and gives a fault that has no place yet this one.
package func locatingFaults<Result>(at span: SourceSpan?, _ body: () throws -> Result) throws -> Result {
  do { return try body() } catch let fault as Diagnostic { throw span.map(fault.located) ?? fault }
}
