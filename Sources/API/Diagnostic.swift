internal import FlipbookCore

extension Movie {
  /// Something wrong in a scene or a run, in words for its author.
  public struct Diagnostic: Hashable, Sendable, CustomStringConvertible {
    /// How much a diagnostic matters. There will be no further cases.
    public enum Severity: String, Hashable, Sendable {
      /// There is no output.
      case error
      /// There is output, but probably not what was meant.
      case warning
      /// Nothing is wrong.
      case note
    }

    /// How much it matters.
    public let severity: Severity
    /// A stable name, such as `unknown-name`. A wrong argument has the rule `usage`.
    public let rule: String
    /// What is wrong. Its wording may change between versions.
    public let message: String
    /// What to do about it.
    public let hint: String?
    /// The file at error. It is `nil`, like the line and column, for an error of the run such as a full disk.
    public let file: String?
    /// Counted from 1.
    public let line: Int?
    /// Counted from 1, in Unicode code points.
    public let column: Int?

    /// `file:line:column: severity: message [rule]`, with the hint on a further line.
    public var description: String {
      let place = [file, line?.description, column?.description].compactMap { $0 }.joined(separator: ":")
      return (place.isEmpty ? "" : place + ": ") + "\(severity.rawValue): \(message) [\(rule)]"
        + (hint.map { "\n  hint: " + $0 } ?? "")
    }

    init(_ diagnostic: FlipbookCore.Diagnostic) {
      severity =
        switch diagnostic.severity {
        case .error: .error
        case .warning: .warning
        case .note: .note
        }
      rule = diagnostic.rule
      hint = diagnostic.hint
      // The library has options where the command has flags.
      let renamed = [("--set ", "param "), ("--canvas ", "canvas ")].first { diagnostic.message.hasPrefix($0.0) }
      message = renamed.map { $1 + diagnostic.message.dropFirst($0.count) } ?? diagnostic.message
      file = diagnostic.span?.file.path
      line = diagnostic.span?.line
      column = diagnostic.span?.column
    }
  }

  /// Why a scene could not be loaded, linted or drawn.
  public struct Failure: Error, Hashable, CustomStringConvertible {
    /// At least one error, with the warnings that were found beside it, in source order.
    public let diagnostics: [Diagnostic]

    /// The diagnostics, one below the other.
    public var description: String { diagnostics.map(\.description).joined(separator: "\n") }

    init(_ diagnostics: [FlipbookCore.Diagnostic]) { self.diagnostics = diagnostics.map(Diagnostic.init) }
  }
}
