struct RemotePicture: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "remote-picture", .warning,
      reason: "Nothing is fetched, so a picture on the web is left out of a Markdown document.",
      hint: "save it beside the document, and name that file",
      triggering: [#"body: {markdown: 'Notes ![](https://example.com/a.png)'}"#],
      passing: [#"body: {markdown: '[Notes](https://example.com)'}"#])
  }
}
