import FlipbookCore

struct DuplicateTag: Rule {
  var declaration: RuleDeclaration {
    RuleDeclaration(
      "duplicate-tag", .warning,
      reason: """
        Two views that are there together have the same `tag`, so `flipbook inspect` can report only one of them.
        """,
      hint: "give each its own tag; in a loop, write one like \"row${index}\"",
      triggering: [
        """
        body:
          - {text: One, modifiers: [{tag: line}]}
          - {text: Two, modifiers: [{tag: line}]}
        """,
        "body: {forEach: {in: [1, 2], view: {text: Hi, modifiers: [{tag: line}]}}}",
      ],
      passing: [
        """
        body:
          - {text: One, modifiers: [{tag: first}]}
          - {text: Two, modifiers: [{tag: second}]}
        """,
        """
        body: {text: One, if: reduceMotion, modifiers: [{tag: line}], else: {text: Two, modifiers: [{tag: line}]}}
        """,
        "body: {viewThatFits: [{text: One, modifiers: [{tag: line}]}, {text: I, modifiers: [{tag: line}]}]}",
        #"body: {forEach: {in: [1, 2], view: {text: Hi, modifiers: [{tag: "line${index}"}]}}}"#,
      ])
  }

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    try subject.analysis(Templates.self).modifiers(named: "tag").repeats.map { span, tag, first in
      finding("several views have the tag `\(tag)` at once" + first.mention(unless: span), at: span)
    }
  }
}
