struct UnplayedAnimation: RenderingRule {
  private static let files: [String: RuleExample.File] = [
    "dot.svg": "<svg width='40' height='40'><circle r='30'><animate attributeName='r' to='9' dur='1s'/></circle></svg>"
  ]

  var declaration: RuleDeclaration {
    RuleDeclaration(
      "unplayed-animation", .warning, reason: "An SVG has its own CSS or SMIL animation, which is not played.",
      hint: "animate it with `parts` or `drawIn`, and write `ignoring: [animation]`",
      triggering: [RuleExample("body: {image: dot.svg}", files: Self.files)],
      passing: [RuleExample("body: {image: {file: dot.svg, ignoring: [animation]}}", files: Self.files)])
  }
}
