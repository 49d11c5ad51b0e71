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
  private static let speed: Parameter<Double> = Parameter(
    "speed", .number(in: 0.01...100), default: "1", stage: .state, "How fast it plays. Its sound keeps its pitch.")
  private static let volume: Parameter<Double?> = PlaybackParameters.volume(stage: .paint)

  var declaration: Declaration {
    Declaration(
      .view, "video", "A clip, with its sound. It shows its first frame until it starts, and holds its last.",
      example: "{video: {file: clip.mp4, resizable: true, trim: [0.2s, 1s]}, modifiers: [scaledToFit]}",
      parameters: [
        Self.file, Image.resizable, Image.scale, PlaybackParameters.at, PlaybackParameters.trim, Self.speed,
        PlaybackParameters.loop, Self.volume,
      ])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    guard let span = context.template?.span else { return nil }
    let (file, video) = try context.blaming(Self.file) {
      try context.sceneContext.assets.media.clip(at: arguments[Self.file])
    }
    // A screen recording has no more pictures once the screen is still. A few hundredths are an encoder's padding.
    let overhang = arguments[PlaybackParameters.loop] ? 0 : (file.sound?.duration ?? 0) - video.duration
    return try PlaybackParameters.cue(
      file, length: video.duration + (overhang > 0.1 ? overhang : 0), speed: arguments[Self.speed], arguments,
      in: context.scope, at: span)
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    Image.size(of: (box.node.content as? MediaCue)?.file.video?.size ?? .zero, box, in: proposal)
  }

  func playing(_ appearance: any Appearance, _ arguments: Arguments) -> (cue: MediaCue, volume: Double)? {
    guard var cue = appearance as? MediaCue else { return nil }
    cue.written.hasVolume = arguments[Self.volume] != nil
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
