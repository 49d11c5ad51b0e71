struct SecondDocument: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "second-document", .error,
      reason: "A file holds one scene, so what follows a second `---` would be lost.",
      hint: "remove the `---`, or make a second file",
      triggering: [
        """
        body: {text: Hi}
        ---
        canvas: {width: 320, height: 180}
        """
      ],
      passing: [
        """
        ---
        body: {text: Hi}
        canvas: {width: 320, height: 180}
        """
      ])
  }
}
