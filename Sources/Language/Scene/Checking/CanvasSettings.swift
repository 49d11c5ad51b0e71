import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// The keys of `canvas`, each checked when it is first needed: they may read params, and params may read them.
final class CanvasSettings {
  private static let width: Parameter<Double> = Parameter(
    "width", .number(in: .positive), stage: .constant, "In points.")
  private static let height: Parameter<Double> = Parameter(
    "height", .number(in: .positive), stage: .constant, "In points.")
  private static let scale: Parameter<Double> = Parameter(
    "scale", .number(in: .positive), default: "1", stage: .constant, "Pixels per point.")
  private static let fps: Parameter<Double> = Parameter(
    "fps", .number(in: 0.001...Double(Limit.frameRate.most)), default: "30", stage: .constant, "Frames a second.")
  private static let duration: Parameter<Double?> = Parameter(
    "duration", .optional(.time(in: 0...1e9)), stage: .constant, "The scene's length.")
  private static let background: Parameter<Color> = Parameter(
    "background", .color, default: "white", stage: .constant, "`clear` gives frames with alpha.")
  private static let scheme: Parameter<ColorScheme> = Parameter(
    "colorScheme", .choice, default: "light", stage: .constant, "Which values the named colours have.")
  private static let motionBlur: Parameter<MotionBlur?> = Parameter(
    "motionBlur", .motionBlur, default: "false", stage: .constant, "`true`, or `{shutterAngle: 180, samples: 16}`.")
  private static let loudness: Parameter<Double?> = Parameter(
    "loudness", .optional(.number(in: -60...(-5))), stage: .constant,
    "Of the whole mix, in LUFS: -14 for most sites, and -23 for broadcast.")

  static let parameters: [any AnyParameter] = [
    width, height, scale, fps, duration, background, scheme, motionBlur, loudness,
  ]
  /// As they may be written: `canvas` and each of the `canvases` may leave a side to the other.
  static let writtenKeys: [ParameterDescriptor] = parameters.map(\.descriptor).map {
    guard case .required = $0.fallback else { return $0 }
    return key($0.name, $0.type, $0.summary + " It is required, in `canvas` or in each of the `canvases`.")
  }

  private let names: Names
  private let span: SourceSpan
  private var values: [String: Deferred] = [:]
  let hasDuration: Bool
  /// Which of the `canvases` it is.
  let name: String?

  /// The keys of `chosen`, which is one of the `canvases`, override those of `node`.
  init(_ node: Node?, overriddenBy chosen: Node.Entry?, at span: SourceSpan, in names: Names) throws {
    let checker = names.checker
    guard let last = chosen?.value ?? node else {
      // A file that could not be imported may well have `canvases`.
      if checker.hasFailedImport { throw AlreadyReported() }
      throw Diagnostic(
        rule: "missing-key", "the scene has no `canvas`", hint: "add `canvas: {width: 1920, height: 1080}`", at: span)
    }
    var given = try node.map { try Self.keys(of: $0, named: "canvas", checker) } ?? [:]
    if let chosen { given.merge(try Self.keys(of: chosen.value, named: chosen.key, checker)) { $1 } }
    self.names = names
    self.span = (node ?? last).span
    hasDuration = given["duration"] != nil
    name = chosen?.key
    let owner = ElementSyntax(name: name ?? "canvas", span: last.span, value: last)
    for parameter in Self.parameters.map(\.descriptor) {
      values[parameter.name] = Deferred { [unowned checker, given] in
        try checker.argument(given[parameter.name], for: parameter, of: owner, in: names)
      }
    }
  }

  static func keys(of node: Node, named name: String, _ checker: Checker) throws -> [String: Node] {
    let entries = try node.mapping(of: "the canvas's settings", hint: "write `{width: 1920, height: 1080}`")
    return checker.fields(entries, known: parameters.map(\.descriptor.name), of: "`\(name)`")
  }

  func frameRate() throws -> Fraction { try names.checker.options.frameRate ?? Fraction(frameRate: value(Self.fps)) }

  /// `nil` too while it is being worked out.
  func duration() throws -> Double? { values["duration"]?.isBeingChecked == true ? nil : try value(Self.duration) }

  func colorScheme() throws -> ColorScheme {
    // Reading the setting converts a string, which asks for the scheme although it does not need it.
    values["colorScheme"]?.isBeingChecked == true ? .light : try value(Self.scheme)
  }

  /// What the name `canvas` stands for.
  func record(at span: SourceSpan) throws -> Term {
    // One side may be worked out from the other.
    let sides = [Self.width, Self.height]
    let known = sides.filter { values[$0.descriptor.name]?.isBeingChecked == false }
    let fields = try (known.isEmpty ? sides : known).map {
      ($0.descriptor.name, Term(.number(try value($0)), at: span))
    }
    return .record(fields + (name.map { [("name", Term(.string($0), at: span))] } ?? []), at: span)
  }

  func canvas() throws -> Canvas {
    let terms = try names.checker.all(Self.parameters) { try term($0.descriptor.name) }
    // A theme may leave a size to the scenes that import it.
    if names.checker.isLibrary, terms.contains(where: { $0?.isClosed == false }) { throw AlreadyReported() }
    let canvas = Canvas(
      name: name, size: Size(width: try value(Self.width), height: try value(Self.height)),
      scale: try names.checker.options.scale ?? value(Self.scale), frameRate: try frameRate(),
      duration: try value(Self.duration).map(Fraction.init(approximating:)), background: try value(Self.background),
      colorScheme: try colorScheme(), motionBlur: try value(Self.motionBlur), loudness: try value(Self.loudness),
      span: span)
    guard [canvas.pixelWidth, canvas.pixelHeight].allSatisfy((1...Limit.canvasSide.most).contains) else {
      throw Diagnostic(
        rule: "limit",
        "the canvas is \(canvas.pixelWidth) × \(canvas.pixelHeight) pixels; the limit is 1 to \(Limit.canvasSide)",
        hint: "pixels are `width` and `height` times `scale`", at: span)
    }
    return canvas
  }

  private func term(_ name: String) throws -> Term? {
    try values[name]?.term(named: "canvas.\(name)", readIn: names, at: span)
  }

  private func value<Content>(_ parameter: Parameter<Content>) throws -> Content {
    parameter.read(try term(parameter.descriptor.name)?.value(in: Scope(), Evaluation()) ?? .none)
  }
}
