import FlipbookLint
import FlipbookManual
import FlipbookPlatform
import FlipbookTerminal

enum DocsCommand {
  private static let manual: TerminalManual = TerminalManual(Topic.language + Linter.allRules.map(topic))
  private static let name: Argument = Argument(
    "NAME", required: false, completion: .words { manual.names },
    help: "An element, function, key or lint rule; without one, they are listed")

  static let command: Command = Command(
    "docs", summary: "Show the reference for an element, function, key or lint rule", parameters: [name],
    examples: [Command.Example("blurFade", "A transition's parameters"), Command.Example("", "Every name")], run: run)

  private static func topic(for rule: any Rule) -> Topic {
    let declaration = rule.declaration
    return Topic(
      declaration.name, kind: "lint rule", summary: declaration.manualSummary, example: declaration.manualExample)
  }

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let page = TextPage(for: .standardOutput)
    let entry = try invocation.all(name).first.map { try manual.entry(for: $0, on: page) }
    try OutputStream.standardOutput.write(entry ?? manual.index(on: page))
    return .success
  }
}
