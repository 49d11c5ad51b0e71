struct CircularDuration: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "circular-duration", .error,
      reason: "`duration` is read to decide when things happen, but the scene's duration follows from when they do.",
      hint: "set `canvas.duration`",
      triggering: [
        """
        canvas: {width: 320, height: 180}
        body: {text: Hi, show: {until: duration - 1s}}
        """
      ],
      passing: [
        """
        canvas: {width: 320, height: 180, duration: 3s}
        body: {text: Hi, show: {until: duration - 1s}}
        """
      ])
  }
}
