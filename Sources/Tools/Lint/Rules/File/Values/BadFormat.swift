struct BadFormat: RenderingRule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "bad-format", .error,
      reason: "`format` takes a number format in Python's style, not `printf`'s.",
      hint: "write one like ',.1f', '03d' or '.0%'",
      triggering: [
        """
        body:
          text: ${format(time, '%.1f')}
        """
      ],
      passing: [
        """
        body:
          text: ${format(time, '.1f')}
        """
      ])
  }
}
