import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal

/// What all commands that load a scene accept.
enum SceneArguments {
  static let scene: Argument = Argument("SCENE", help: "The scene file")
  private static let set: Option<(name: String, value: String)> = Option(
    "set", value: "NAME=VALUE", .assignment, repeatable: true, help: "Give a param another value")
  static let canvas: Option<String> = Option(
    "canvas", value: "NAME", OptionType(expected: "a name") { $0.isEmpty ? nil : $0 },
    help: "Use this one of the scene's canvases")
  private static let scale: Option<Double> = Option(
    "scale", value: "FACTOR", .positiveNumber(atMost: 16384), help: "Pixels per point, in place of the canvas's")
  private static let fps: Option<Fraction> = Option(
    "fps", value: "RATE", .frameRate, help: "Frames a second, in place of the canvas's")
  private static let reduceMotion: Flag = Flag(
    "reduce-motion", help: "Play each transition's calm form, a fade by default")
  static let root: Option<Root> = Option(
    "root", value: "DIR", OptionType(expected: "a folder that exists", completion: .files) { Root($0) },
    help: "Read no file outside this folder; by default the git work tree, or else the file's own folder")
  static let allow: Option<String> = Option(
    "allow", value: "FILE", .text, repeatable: true, help: "Let the scene read this file, though it is outside the root"
  )

  /// They say how to read the file of `--data`.
  static let dataOptions: [Option<String>] = DataOptions.Key.allCases.map { key in
    let type = OptionType<String>(expected: "a value as for `\(key)` in a scene") { text in
      var trial = DataOptions()
      return (try? trial.set(key, to: text)) == nil ? nil : text
    }
    return Option(key.flag, value: "VALUE", type, help: key.summary + ", for --data")
  }

  static let options: [any CommandParameter] = [set, canvas, scale, fps, reduceMotion, root, allow]

  static func options(of invocation: Invocation) -> SceneOptions {
    var options = SceneOptions()
    options.overrides = Dictionary(invocation.all(set).map { ($0.name, $0.value) }) { $1 }
    options.canvas = invocation[canvas]
    options.scale = invocation[scale]
    options.frameRate = invocation[fps]
    options.reduceMotion = invocation[reduceMotion]
    options.root = invocation[root] ?? .project
    options.root.allowed = Set(invocation.all(allow))
    // Whoever names a root may be passing on a stranger's text.
    if options.root.isDefault { options.root.allowed.formUnion(options.overrides.values.flatMap(fileNames)) }
    return options
  }

  /// The options that give another process the default root that this one has.
  static func rootWords(of invocation: Invocation, naming paths: [String]) -> [String] {
    let root = options(of: invocation).root.around(invocation[scene])
    guard root.isDefault else { return [] }
    var explicit = Root(root.name) ?? root
    explicit.allowed = Set(invocation.all(allow))
    let outside = root.allowed.filter { (try? explicit.resolve($0, besideFile: invocation[scene])) == nil }
    let linked = paths.filter { (try? explicit.admit($0)) == nil }
    return ["--root=" + root.name] + (outside.sorted() + linked).map { "--allow=" + $0 }
  }

  /// What a value of `--set` may name: itself, or the items of a list.
  private static func fileNames(in value: String) -> [String] {
    [value] + value.split(whereSeparator: "[],\"'".contains).map(\.trimmed)
  }

  static func file(of invocation: Invocation) throws(Diagnostic) -> SourceFile {
    try SourceFile.load(invocation[scene], root: options(of: invocation).root)
  }

  /// The rows of `--data`.
  static func rows(inFile path: String, of invocation: Invocation) throws(Diagnostic) -> [DataRow] {
    try options(of: invocation).root.admit(path)
    var options = DataOptions(areFlags: true)
    for case (let key, let text?) in zip(DataOptions.Key.allCases, dataOptions.map { invocation[$0] }) {
      try options.set(key, to: text)
    }
    return try DataRow.all(inFile: path, options: options)
  }

  /// Shows the scene's diagnostics; `nil` if one is an error.
  static func compiled(of invocation: Invocation, isCaching: Bool = true, show: ([Diagnostic]) throws -> Void) throws
    -> CompiledScene?
  {
    let (compiled, diagnostics) = try CompiledScene.load(
      invocation[scene], options: options(of: invocation), isCaching: isCaching)
    try show(diagnostics)
    return compiled
  }
}
