import FlipbookPlatform
import FlipbookStudio
import FlipbookTerminal

enum NewCommand {
  private static let name: Argument = Argument("NAME", help: "The scene's path; .yaml is added if it is missing")
  private static let template: Option<Template> = Option(
    "template", short: "t", value: "TEMPLATE", .choice, help: "What to start from; title by default")

  static let command: Command = Command(
    "new", summary: "Start a scene from a template",
    details: (["It never replaces a file. The templates:"]
      + Template.allCases.map { "`\($0.rawValue)`: \($0.summary)." })
      .joined(separator: "\n"),
    parameters: [name, template],
    examples: [
      Command.Example("intro", "A title card, in intro.yaml"),
      Command.Example("clips/tips --template social", "A vertical clip"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let paths = try (invocation[template] ?? .title).create(named: invocation[name])
    try OutputStream.standardError.write(
      paths.map { "wrote \($0)\n" }.joined() + "watch it as you edit: flipbook preview \(paths[0])\n")
    return .success
  }
}
