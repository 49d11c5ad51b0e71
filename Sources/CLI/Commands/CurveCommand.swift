import FlipbookAnimation
import FlipbookElements
import FlipbookPlatform
import FlipbookScene
import FlipbookStudio
import FlipbookTerminal

enum CurveCommand {
  private static let animation: Argument = Argument(
    "ANIMATION",
    completion: .words { Registry.standard.entries.map(\.declaration).filter { $0.kind == .animation }.map(\.name) },
    help: "Written as in a scene")
  private static let output: Option<String> = Option(
    "output", short: "o", value: "OUT", PictureOutput.type, help: "The PNG file; curve.png by default")

  static let command: Command = Command(
    "curve", summary: "Plot an animation, and print its settling time and overshoot",
    details: "It has settled once it stays within 0.1% of its distance from the target, and ends when it stops moving.",
    parameters: [animation, output],
    examples: [
      Command.Example("bouncy", "A built-in spring, in curve.png"),
      Command.Example("'spring: {duration: 0.5, bounce: 0.3}' -o spring.png", "One of your own"),
    ], run: run)

  private static func run(_ invocation: Invocation) throws -> ExitStatus {
    let measures = CurveMeasures(try Animation(written: invocation[animation]))
    let title = invocation[animation].split(whereSeparator: \.isWhitespace).joined(separator: " ")
    try PictureOutput.write(CurvePlot(measures).frame(title: title), to: invocation[output], or: "curve.png")
    try OutputStream.standardOutput.write(measures.facts.map { "\($0.label): \($0.figure)\n" }.joined())
    return .success
  }
}
