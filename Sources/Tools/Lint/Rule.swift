import FlipbookCore

/// One kind of mistake: what it is called, why it matters, and how to find it.
package protocol Rule: Sendable {
  var declaration: RuleDeclaration { get }

  /// Findings need no order, and are filtered by `lintIgnore` afterwards.
  func check(_ subject: LintContext) throws -> [Diagnostic]

  /// The edits that put a finding in the subject's own file right; by default, those that it brings itself.
  func fix(for finding: Diagnostic, in subject: LintContext) -> [Diagnostic.Edit]
}

/// A rule that `render` enforces too, so loading the scene has already made its findings.
protocol RenderingRule: Rule {}

extension RenderingRule {
  func check(_ subject: LintContext) -> [Diagnostic] { [] }
}

extension Rule {
  package func fix(for finding: Diagnostic, in subject: LintContext) -> [Diagnostic.Edit] { finding.fix }

  /// A finding of this rule. Give a `hint` when there is one more exact than the declaration's.
  func finding(_ message: String, hint: String? = nil, at span: SourceSpan) -> Diagnostic {
    Diagnostic(declaration.severity, rule: declaration.name, message, hint: hint ?? declaration.hint, at: span)
  }
}

/// All that is said about a rule. Its entry in the manual is written from this, and the tests run its examples.
package struct RuleDeclaration: Sendable {
  /// In kebab case. It never changes, since scenes name it in `lintIgnore`.
  package let name: String
  package let severity: Diagnostic.Severity
  /// What is wrong and why it matters, in whole sentences.
  package let reason: String
  /// What to do, worded as a diagnostic's hint: in lower case, without a full stop.
  package let hint: String
  /// Scenes that have this finding. The manual shows the first.
  package let triggering: [RuleExample]
  /// Scenes that have neither this finding nor any error. The manual shows the first.
  package let passing: [RuleExample]

  init(
    _ name: String, _ severity: Diagnostic.Severity, reason: String, hint: String, triggering: [RuleExample],
    passing: [RuleExample]
  ) {
    self.name = name
    self.severity = severity
    self.reason = reason
    self.hint = hint
    self.triggering = triggering
    self.passing = passing
  }
}
