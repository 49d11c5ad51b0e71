import FlipbookCore

/// An error that no scene file shows by itself: it takes drawing a frame, a broken machine, or shaders named alone.
struct OtherError: RenderingRule {
  static let all: [any Rule] = [
    OtherError(
      "too-many-dashes", "The dashed strokes of a frame have more than a million dashes.",
      hint: "make the lengths in `dash` longer, or the path shorter"),
    OtherError(
      "missing-symbols", "The icons that symbols are drawn from are not installed.",
      hint: "install the Debian package `bootstrap-icons`"),
    OtherError(
      "unreadable-symbol", "An installed icon uses a part of SVG that symbols cannot draw.",
      hint: "choose another symbol"),
    OtherError(
      "shader-duplicate", .warning, "Two shader files that are checked together define the same entry point.",
      hint: "rename one, or list only one of the files"),
  ]

  let declaration: RuleDeclaration

  private init(_ name: String, _ severity: Diagnostic.Severity, _ reason: String, hint: String) {
    declaration = RuleDeclaration(name, severity, reason: reason, hint: hint, triggering: [], passing: [])
  }

  private init(_ name: String, _ reason: String, hint: String) { self.init(name, .error, reason, hint: hint) }
}
