struct IgnoredKey: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "ignored-key", .warning,
      reason: """
        An import brings definitions, fonts, `params`, `let` and `canvases`. The file's `canvas`, `state`, `timeline`, \
        `body` and `audio` have no effect on the scene that imports it.
        """,
      hint: "write that in the scene, and import a file that holds only what scenes share",
      triggering: [
        RuleExample(Self.scene, files: ["brand.yaml": "params: {accent: teal}\naudio: [jingle.mp3]"]),
        RuleExample(Self.scene, files: ["brand.yaml": "params: {accent: teal}\ncanvas: {width: 64, height: 64}"]),
      ],
      passing: [RuleExample(Self.scene, files: ["brand.yaml": "params: {accent: teal}"])])
  }

  private static let scene: String = "import: brand.yaml\nbody: {color: accent}"
}
