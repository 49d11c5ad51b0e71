import FlipbookCore
import FlipbookPlatform
import FlipbookPreview
import FlipbookTerminal

enum PreviewCommand {
  private static let port: Option<Int> = Option(
    "port", value: "N", .integer(in: 0...65535),
    help: "The first free one from \(Preview.defaultPorts.lowerBound) by default; 0 takes any")

  static let command: Command = Command(
    "preview", summary: "Play a scene in a browser, and reload it on each save",
    details: "Serves a page on 127.0.0.1 and prints its address. Ctrl-C ends it.",
    parameters: [SceneArguments.scene, port] + SceneArguments.options,
    examples: [
      Command.Example("intro.yaml", "Then open the address"),
      Command.Example("intro.yaml --port 8000 --set title=Hello", "On a fixed port, starting with another title"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let cancellation = Cancellation.catchingSignals()
    let preview = try Preview(
      scene: invocation[SceneArguments.scene], options: SceneArguments.options(of: invocation),
      ports: invocation[port].map { $0...$0 } ?? Preview.defaultPorts)
    defer { withExtendedLifetime(preview) {} }
    try DiagnosticPrinter(to: .standardError).print(preview.diagnostics)
    try OutputStream.standardOutput.write("Previewing at \(preview.address) (Ctrl-C to stop)\n")
    try cancellation.wait(seconds: .infinity)
    return .success
  }
}
