import FlipbookCore
import FlipbookMovie
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// What all commands that load a scene accept.
enum SceneArguments {
  static let scene: Argument = Argument("SCENE", help: "The scene file")
  private static let set: Option<(name: String, value: String)> = Option(
    "set", value: "NAME=VALUE", .assignment, repeatable: true, help: "Give a param another value")
  private static let scale: Option<Double> = Option(
    "scale", value: "FACTOR", .positiveNumber(atMost: 16384), help: "Pixels per point, in place of the canvas's")
  private static let fps: Option<Fraction> = Option(
    "fps", value: "RATE", .frameRate, help: "Frames a second, in place of the canvas's")
  private static let reduceMotion: Flag = Flag(
    "reduce-motion", help: "Play each transition's calm form, a fade by default")
  private static let root: Option<Root> = Option(
    "root", value: "DIR", OptionType(expected: "a folder that exists", completion: .files) { Root($0) },
    help: "Let the scene read no file outside this folder")

  static let options: [any CommandParameter] = [set, scale, fps, reduceMotion, root]

  static func options(of invocation: Invocation) -> SceneOptions {
    var options = SceneOptions()
    options.overrides = Dictionary(invocation.all(set).map { ($0.name, $0.value) }) { $1 }
    (options.scale, options.frameRate, options.reduceMotion) = (
      invocation[scale], invocation[fps], invocation[reduceMotion]
    )
    options.root = invocation[root] ?? .anywhere
    return options
  }

  static func file(of invocation: Invocation) throws(Diagnostic) -> SourceFile {
    try SourceFile.load(invocation[scene], root: options(of: invocation).root)
  }

  /// The rows of `--data`.
  static func rows(inFile path: String, of invocation: Invocation) throws(Diagnostic) -> [DataRow] {
    try options(of: invocation).root.admit(path)
    return try DataRow.all(inFile: path)
  }

  /// Shows the scene's diagnostics; `nil` if one is an error.
  static func movie(of invocation: Invocation, isCaching: Bool = true, printer: DiagnosticPrinter) throws -> Movie? {
    let (movie, diagnostics) = try Movie.load(invocation[scene], options: options(of: invocation), isCaching: isCaching)
    try printer.print(diagnostics)
    return movie
  }
}
