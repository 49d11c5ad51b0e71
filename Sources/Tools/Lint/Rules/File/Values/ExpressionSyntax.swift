import FlipbookCore
import FlipbookDriver

struct ExpressionSyntax: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "expression-syntax", .error,
      reason: "A number or an expression cannot be read. Lengths have no unit, and decimals take a point.",
      hint: "follow the hint; `--fix` drops `pt`, and `px` unless the canvas has a `scale`",
      triggering: [
        "body: {text: Hi, modifiers: [{padding: 12px}]}",
        "body: {text: Hi, modifiers: [{blur: 2 ** 3}]}",
      ],
      passing: ["body: {text: Hi, modifiers: [{padding: 12}]}"])
  }

  /// On a scaled canvas `72px` may mean pixels or points.
  func fix(for finding: Diagnostic, in subject: LintContext) -> [Diagnostic.Edit] {
    guard finding.fix.contains(where: { $0.old.hasSuffix("px") }) else { return finding.fix }
    let isScaled = subject.root?["canvas"]?["scale"].map { $0.scalar?.text != "1" } ?? false
    // Any of the `canvases` may have a scale of its own.
    let hasSeveral = !CompiledScene.interface(of: subject.file, options: subject.options).canvases.isEmpty
    return isScaled || hasSeveral ? [] : finding.fix
  }
}
