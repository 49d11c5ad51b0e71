import FlipbookCore

struct RadiansAsDegrees: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "radians-as-degrees", .warning,
      reason: "An angle without a unit is in degrees, so `pi` turns a view by about three of them.",
      hint: "write it in `deg`, `rad` or `turn`",
      triggering: [
        "body: {text: Hi, modifiers: [{rotationEffect: pi / 2}]}",
        "body: {text: Hi, modifiers: [{rotationEffect: {angle: 2 * pi * time}}]}",
      ],
      passing: [
        "body: {text: Hi, modifiers: [{rotationEffect: 0.25turn}]}",
        "body: {text: Hi, modifiers: [{rotationEffect: 10 * sin(pi * time)}]}",
        "body: {text: Hi, modifiers: [{rotationEffect: time * 180 / pi}]}",
        "body: {text: Hi, modifiers: [{rotationEffect: pi * 1rad}]}",
        """
        components: {dial: {params: {angle: 0}, body: {text: "${sin(angle)}"}}}
        body: {dial: {angle: pi / 2}}
        """,
      ])
  }

  func check(_ subject: LintContext) -> [Diagnostic] {
    subject.entries.filter { ["rotationEffect", "hueRotation", "angle"].contains($0.key) }.compactMap { entry in
      guard let text = entry.value.scalar?.text.filter({ $0 != " " }) else { return nil }
      let words = text.split { !$0.isLetter && $0 != "_" }.map { String($0) }
      // Inside a call, beside a unit or as a divisor, `pi` is used knowingly.
      guard words.contains("pi"), !text.contains("("), !text.contains("/pi"),
        Set(words).isDisjoint(with: ["deg", "rad", "turn"])
      else { return nil }
      return finding("this angle is in degrees, but is written with `pi`", at: entry.value.span)
    }
  }
}
