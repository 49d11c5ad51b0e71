import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct Video: ViewBehavior, PlayingElement {
  private static let file: Parameter<String> = Parameter(
    "file", .file, stage: .structure, "Any video that ffmpeg decodes."
  ) { path, assets in
    _ = try assets.media.clip(at: path.text)
  }
  private static let speed: Parameter<Value> = Parameter(
    "speed", Form(.value(.number, range: -100...100)) { $0 }, default: "1", stage: .structure,
    "How fast it plays: 0 freezes it, and below 0 it runs backwards. It may follow state or keyframes. Its sound keeps its pitch."
  )
  private static let reverse: Parameter<Bool> = Parameter(
    "reverse", .bool, default: "false", stage: .state, "Whether it plays from its end to its start.")
  private static let pan: Parameter<Double> = PlaybackParameters.pan(stage: .paint)
  /// The terms are kept too, so that no other takes their place in memory.
  private static let curves: LRUCache<Digest, (curve: SpeedCurve, term: Term)> = LRUCache(budget: 256)
  private static let volume: Parameter<Double?> = PlaybackParameters.volume(stage: .paint)

  var declaration: Declaration {
    Declaration(
      .view, "video", "A clip, with its sound. It shows its first frame until it starts, and holds its last.",
      example: "{video: {file: clip.mp4, resizable: true, trim: [0.2s, 1s]}, modifiers: [scaledToFit]}",
      parameters: [
        Self.file, Image.resizable, Image.scale, PlaybackParameters.at, PlaybackParameters.trim, Self.speed,
        PlaybackParameters.loop, Self.volume, Self.reverse, Self.pan, PlaybackParameters.name, PlaybackParameters.duck,
      ])
  }

  /// A speed that changes moves the clip's place, and leaves it the same clip.
  func derive(_ arguments: inout WrittenArguments) {
    if !arguments[Self.speed].isFixed { arguments[Self.speed] = Term(deferring: arguments[Self.speed]) }
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    guard let span = context.template?.span else { return nil }
    let (media, schedule) = (context.sceneContext.assets.media, context.sceneContext.scene.schedule)
    _ = try context.blaming(Self.file) { try media.clip(at: arguments[Self.file]) }
    return try cue(arguments, in: context.scope, at: span, media, schedule)
  }

  func cue(_ arguments: Arguments, in scope: Scope, at span: SourceSpan, _ media: MediaLibrary, _ schedule: Schedule?)
    throws -> MediaCue
  {
    let (file, sign) = (try media.clip(at: arguments[Self.file]).file, arguments[Self.reverse] ? -1.0 : 1)
    let speed = arguments[Self.speed].number.map { sign * $0.clamped(to: -100...100) }
    let isPlain = speed ?? 0 >= 0.01
    var cue = try PlaybackParameters.cue(
      file, length: file.length(loops: arguments[PlaybackParameters.loop]) ?? 0, speed: isPlain ? speed : 1, arguments,
      in: scope, at: span)
    let playback = cue.playback
    if let schedule, let term: Term = arguments[Self.speed].unwrapped() {
      let key = playback.digest.adding(ObjectIdentifier(term).hashValue).adding(sign).adding(
        term.hasFreeVariables ? scope.view : Digest())
      cue.playback.curve = try Self.curves.value(for: key) {
        (try schedule.curve(ofSpeed: term, sign: sign, for: playback, in: scope), term)
      }.curve
    } else if !isPlain {
      cue.playback.curve = SpeedCurve(
        length: playback.part.upperBound - playback.part.lowerBound, loops: playback.loops
      ) { _ in (speed ?? 0, true) }
    }
    return cue
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    Image.size(of: (box.node.content as? MediaCue)?.file.video?.size ?? .zero, box, in: proposal)
  }

  func playing(_ appearance: any Appearance, _ arguments: Arguments) -> (cue: MediaCue, volume: Double)? {
    guard var cue = appearance as? MediaCue else { return nil }
    cue.written.hasVolume = arguments[Self.volume] != nil
    cue.pan = arguments[Self.pan]
    return (cue, arguments[Self.volume] ?? 1)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    let painter = view.painter
    guard let cue = view.placed.appearance as? MediaCue, let video = cue.file.video else { return .empty }
    let index = video.frame(
      at: cue.playback.position(at: painter.evaluation.time), before: cue.playback.part.upperBound)
    let isHalved = !view.inherited[Image.mayBeEnlarged] && video.coversWhenHalved(view.coveredPixels)
    switch painter.pictureAccess {
    case .decode: break
    case .prefetch, .verify: return .empty
    case .identify:
      return painter.standIn(
        for: cue.file.digest.adding(index).adding(isHalved ? 2 : 1), in: view.rect, isFootage: true)
    }
    let (bitmap, share) = try painter.sceneContext.assets.media.picture(
      index, of: cue.file.path, isHalved: isHalved, for: view.placed.node.id)
    let size = Size(width: view.rect.width * share.width, height: view.rect.height * share.height)
    return .image(bitmap, size == view.rect.size ? view.rect : Rect(center: view.rect.center, size: size))
  }
}
