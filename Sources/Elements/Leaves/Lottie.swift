import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import FlipbookVector

struct Lottie: InPlaceBehavior, TimedElement {
  private struct Loaded: Appearance {
    let animation: LottieAnimation
    let playback: Playback
    /// Of the texts and pictures that take the place of its own, so that a change of them cross-fades.
    let overrides: Digest

    var digest: Digest { animation.digest.adding(playback.digest).adding(overrides) }
    var stretches: Bool { true }
  }

  private static let file: Parameter<String> = Parameter(
    "file", .file, stage: .structure, "A `.json` or a `.lottie` file."
  ) {
    path, assets in
    _ = try assets.drawings.animation(at: path.text)
  }
  private static let name: Parameter<String?> = Parameter(
    "animation", .optional(.string), stage: .structure, "One of several in a `.lottie` file.")
  private static let speed: Parameter<Double> = Parameter(
    "speed", .number(in: 0.01...100), default: "1", stage: .state, "How fast it plays.")
  private static let marker: Parameter<String?> = Parameter(
    "marker", .optional(.string), stage: .state, "Plays only that marker's part. One without a length holds its frame.")
  private static let progress: Parameter<Double?> = Parameter(
    "progress", .optional(.number(in: 0...1)), "From its start to its end, in place of the clock.")
  private static let colors: Parameter<[(name: String, value: Color)]> = Parameter(
    "colors", .dictionary(.color), "For its own colours, as `'#rrggbb'`, or for layers, groups and fills by name.")
  private static let texts: Parameter<[(name: String, value: String)]> = Parameter(
    "texts", .dictionary(.string), stage: .structure, "For text layers, by their names or their own texts.")
  private static let pictures: Parameter<[(name: String, value: String)]> = Parameter(
    "images", .dictionary(.file), stage: .structure, "For its pictures, by id, file name or slot.")
  private static let slots: Parameter<[(name: String, value: Value)]> = Parameter(
    "slots", .dictionary(.anyValue), "Colours, numbers, points and texts for its slots.")

  var declaration: Declaration {
    Declaration(
      .view, "lottie", "A Lottie animation. It shows its first frame until it starts, and holds its last.",
      example: "{lottie: {file: tick.json, resizable: true, colors: {disc: indigo}}, modifiers: [scaledToFit]}",
      parameters: [
        Self.file, Image.resizable, Image.scale, PlaybackParameters.at, PlaybackParameters.trim, Self.speed,
        PlaybackParameters.loop,
        Self.marker, Self.progress, Self.colors, Self.texts, Self.pictures, Self.slots, Self.name, Image.ignoring,
      ])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let path = arguments[Self.file]
    let animation = try context.blaming(Self.file) {
      let animation = try context.sceneContext.assets.drawings.animation(at: path, named: arguments[Self.name])
      try animation.omissions.require(ignoring: arguments[Image.ignoring], in: path)
      return animation
    }
    let marked = try context.blaming(Self.marker) { try Self.markedPart(of: animation, arguments) }
    let playback = try context.blaming(PlaybackParameters.trim) {
      try Self.playback(of: marked, arguments, in: context.scope)
    }
    let overrides = (arguments[Self.texts] + arguments[Self.pictures]).reduce(Digest()) {
      $0.adding($1.name).adding($1.value)
    }
    return Loaded(animation: animation, playback: playback, overrides: overrides)
  }

  func followsClock(_ template: ElementTemplate) -> Bool {
    template.argument(for: Self.progress)?.constant == Value.none
  }

  func decidesTiming(_ parameter: ParameterDescriptor) -> Bool {
    let timing: [any AnyParameter] = [
      Self.file, Self.name, Self.marker, Self.speed, PlaybackParameters.at, PlaybackParameters.trim,
      PlaybackParameters.loop,
    ]
    return timing.contains { $0.descriptor === parameter }
  }

  func playback(_ arguments: Arguments, in scope: Scope, _ drawings: DrawingLibrary) throws -> Playback {
    let animation = try drawings.animation(at: arguments[Self.file], named: arguments[Self.name])
    return try Self.playback(of: Self.markedPart(of: animation, arguments), arguments, in: scope)
  }

  private static func markedPart(of animation: LottieAnimation, _ arguments: Arguments) throws -> Range<Double> {
    let whole = 0..<animation.duration
    guard let name = arguments[marker] else { return whole }
    if let marker = animation.markers.first(where: { $0.name == name }) { return marker.part.clamped(to: whole) }
    throw Diagnostic(
      rule: "unknown-name", "`\(arguments[file])` has no marker `\(name.prefix(60))`",
      hint: spellingHint(for: name, in: animation.markers.map(\.name), otherwise: "use `trim`"))
  }

  private static func playback(of whole: Range<Double>, _ arguments: Arguments, in scope: Scope) throws -> Playback {
    var part = whole
    if let (from, to) = arguments[PlaybackParameters.trim] {
      guard max(from, whole.lowerBound) < min(to, whole.upperBound) else {
        throw Diagnostic(
          rule: "out-of-range",
          "`trim` leaves nothing of `\(arguments[file])`, which plays until \(whole.upperBound.secondsText())",
          hint: "`trim` is `[from, to]`, both in the file's own time")
      }
      part = (from..<to).clamped(to: whole)
    }
    return Playback(
      start: scope.sceneTime(arguments[PlaybackParameters.at] ?? 0), part: part, speed: arguments[speed],
      loops: arguments[PlaybackParameters.loop] && !part.isEmpty)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    Image.size(of: (box.node.content as? Loaded)?.animation.size ?? .zero, box, in: proposal)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard let loaded = view.placed.appearance as? Loaded else { return .empty }
    let (animation, playback, evaluation) = (loaded.animation, loaded.playback, view.painter.evaluation)
    var seconds = view[Self.progress].map { FlipbookCore.mix(playback.part.lowerBound, playback.part.upperBound, $0) }
    if seconds == nil {
      evaluation.noteMotion(until: playback.start + playback.period)
      seconds = playback.position(at: evaluation.time(changingDuring: playback.start...playback.end))
    }
    var overrides = LottieOverrides(colors: view[Self.colors])
    for (name, text) in view[Self.texts] { overrides.texts[name] = text }
    for (name, path) in view[Self.pictures] { overrides.pictures[name] = path }
    for (name, value) in view[Self.slots] {
      if animation.holdsText(inSlot: name) {
        overrides.slots[name] = .text(value.text)
      } else {
        let color =
          try value.string == nil ? value.color : value.converted(to: .color, in: view.canvas.colorScheme).color
        overrides.slots[name] = .numbers(color.map { [$0.red, $0.green, $0.blue] } ?? value.vector)
      }
    }
    try animation.check(overrides)
    let layer = try animation.layer(
      at: seconds ?? 0, overrides, ignoring: view[Image.ignoring], view.painter.sceneContext.assets.drawings)
    return try view.paint(layer, size: animation.size)
  }
}
