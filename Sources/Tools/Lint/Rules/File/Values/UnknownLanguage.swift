struct UnknownLanguage: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unknown-language", .error,
      reason: "The `language` of `code` is none that Prism knows.",
      hint: "write its name or its files' extension, or `text` for no colours",
      triggering: ["body: {code: {text: x = 1, language: pyton}}"],
      passing: ["body: {code: {text: x = 1, language: py}}"])
  }
}
