import FlipbookCore

/// What was found out about one thing that flipbook needs or could use.
package struct Checkup: Sendable {
  package enum Verdict: String, Sendable {
    case ok
    /// Everything works without it, or despite it.
    case note
    /// Some scene or output would fail.
    case missing
  }

  package let verdict: Verdict
  package let finding: String
  package var hint: String?

  /// `trial` uses the thing as a render would, and says what it found.
  static func of(_ subject: String, trial: () throws -> String) -> Checkup {
    do { return Checkup(verdict: .ok, finding: "\(subject): \(try trial())") } catch {
      let known = error as? Diagnostic
      return Checkup(verdict: .missing, finding: "\(subject): \(known?.message ?? "\(error)")", hint: known?.hint)
    }
  }

  /// Returns a note in place of a failure, for a thing that flipbook can do without.
  func optional(otherwise consequence: String) -> Checkup {
    verdict == .missing ? Checkup(verdict: .note, finding: "\(finding), so \(consequence)", hint: hint) : self
  }
}
