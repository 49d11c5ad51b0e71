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
      self.span = span
      self.old = old
      self.new = new
    }
  }

  package var severity: Severity
  /// A stable name in kebab case, such as `unknown-name`.
  package var rule: String
  package var message: String
  package var hint: String?
  /// `nil` for an error of the run, such as a full disk.
  package var span: SourceSpan?
  /// What puts it right, if that is beyond doubt.
  package var fix: [Edit] = []
  /// The code points that are at fault in a value's text, from a layer that knows no source.
  package var range: Range<Int>?

  package init(
    _ severity: Severity = .error, rule: String, _ message: String, hint: String?, at span: SourceSpan? = nil
  ) {
    self.severity = severity
    self.rule = rule
    self.message = message
    self.hint = hint
    self.span = span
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

  /// Adds a clause to the first line of its message.
  package func qualified(by clause: String) -> Diagnostic {
    var copy = self
    copy.message.insert(contentsOf: ", " + clause, at: message.firstIndex(of: "\n") ?? message.endIndex)
    return copy
  }

  /// Adds a fix that starts at the diagnostic's own place.
  package func fixed(byReplacing old: String, with new: String, if isSure: Bool = true) -> Diagnostic {
    var copy = self
    if isSure, let span { copy.fix = [Edit(at: span, replacing: old, with: new)] }
    return copy
  }
}

/// Runs `body`, and gives an error that has no place yet this one.
package func locatingErrors<Result>(at span: SourceSpan?, _ body: () throws -> Result) throws -> Result {
  do { return try body() } catch let error as Diagnostic { throw span.map(error.located) ?? error }
}

extension [Diagnostic] {
  package var inSourceOrder: [Diagnostic] {
    func place(_ diagnostic: Diagnostic) -> (String, Int, Int) {
      diagnostic.span.map { ($0.file.path, $0.line, $0.column) } ?? ("", 0, 0)
    }
    return sorted { place($0) < place($1) }
  }
}
