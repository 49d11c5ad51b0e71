struct UnspokenPhrase: RenderingRule {
  private static let files: [String: RuleExample.File] = [
    "talk.srt": "1\n00:00:01,000 --> 00:00:02,000\nKnead the dough"
  ]

  var declaration: RuleDeclaration {
    func example(_ phrase: String) -> RuleExample {
      RuleExample(
        "params: {talk: {file: talk.srt}}\nbody: {text: Dough, show: {at: \"spoken(talk, '\(phrase)')\"}}",
        files: Self.files)
    }
    return RuleDeclaration(
      "unspoken-phrase", .error,
      reason: "`spoken` looks for a phrase that the cues do not have. A recogniser may have heard it otherwise.",
      hint: "write it as the cues do", triggering: [example("the doe")], passing: [example("the dough")])
  }
}
