import FlipbookManual
import FlipbookPlatform
import FlipbookTerminal

enum SchemaCommand {
  static let command: Command = Command(
    "schema", summary: "Print a JSON Schema of scene files, for completion in editors",
    details: "Save it, and start a scene with the comment `# yaml-language-server: $schema=flipbook.schema.json`.",
    parameters: [], examples: [Command.Example("> flipbook.schema.json", "Save it beside your scenes")]
  ) { _ in
    try OutputStream.standardOutput.write(sceneSchema().text + "\n")
    return .success
  }
}
