struct UndrawnFeature: RenderingRule {
  private static let files: [String: RuleExample.File] = [
    "logo.svg": "<svg width='40' height='40'><circle r='30'/><image href='photo.png'/></svg>"
  ]

  var declaration: RuleDeclaration {
    RuleDeclaration(
      "undrawn-feature", .error,
      reason:
        "An SVG or a Lottie file needs something that is not drawn, such as an expression, a font or another file.",
      hint: "export it without that, or name it in `ignoring`",
      triggering: [RuleExample("body: {image: logo.svg}", files: Self.files)],
      passing: [RuleExample("body: {image: {file: logo.svg, ignoring: [links]}}", files: Self.files)])
  }
}
