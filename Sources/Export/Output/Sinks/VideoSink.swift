import FlipbookCore
import FlipbookPlatform

/// Pipes raw frames to ffmpeg, which writes a temporary sibling of the video.
final class VideoSink: FrameSink {
  private let file: PendingFile
  private let ffmpeg: FFmpeg
  private let sound: SoundInput?
  private var warning: AlphaWarning

  convenience init(
    path: String, format: VideoFormat, context: SinkContext, sound feed: SoundFeed? = nil, isPart: Bool = false
  )
    throws
  {
    try self.init(path: path, name: path, format: format, context: context, sound: feed, isPart: isPart)
    format.noteOddSize(in: context)
  }

  /// Writes a segment of the video `name`, and leaves it to that video to warn.
  convenience init(segmentAt path: String, of name: String, format: VideoFormat, context: SinkContext) throws {
    var quiet = context
    quiet.report = { _ in }
    try self.init(path: path, name: name, format: format, context: quiet, sound: nil, isPart: true)
  }

  private init(
    path: String, name: String, format: VideoFormat, context: SinkContext, sound feed: SoundFeed?, isPart: Bool
  )
    throws
  {
    var (width, height) = (context.width, context.height)
    var pixelFormat = "rgba"
    if case .yuv420(let isEvenSized, let keepsAlpha) = format.encoding(isTransparent: context.isTransparent) {
      if isEvenSized { (width, height) = context.evenSize }
      pixelFormat = keepsAlpha ? "yuva420p" : "yuv420p"
    }
    let input = [
      "-f", "rawvideo", "-pix_fmt", pixelFormat, "-s", "\(width)x\(height)",
      "-framerate", context.frameRate.description, "-i", "pipe:0",
    ]
    let output =
      format.filterArguments(with: FurtherArguments(context.ffmpegArguments))
      + format.arguments(in: context, isPart: isPart)
    warning = AlphaWarning(path: path, format: format, report: context.report)
    file = try PendingFile(replacing: path, followingLink: true)
    var sound: SoundInput?
    do {
      sound = try feed.map { try SoundInput($0, for: path, format: format, context: context) }
      ffmpeg = try FFmpeg(input + (sound?.arguments ?? []) + output, writing: file, for: name, context: context)
    } catch {
      sound?.discard()
      file.discard()
      throw error
    }
    self.sound = sound
  }

  func write(_ frame: EncodedFrame, number: Int) throws {
    warning.consider(frame.loss, number: number)
    try ffmpeg.write(frame.bytes)
  }

  func finish() throws {
    try ffmpeg.finish()
    sound?.discard()
    try file.commit()
  }

  func abandon() {
    ffmpeg.stop()
    sound?.discard()
    file.discard()
  }
}

extension VideoFormat {
  func noteOddSize(in context: SinkContext) {
    let (width, height) = context.evenSize
    guard case .yuv420(isEvenSized: true, _) = feed, (width, height) != (context.width, context.height) else { return }
    context.report(
      Diagnostic(
        .note, rule: "odd-size",
        "`.\(fileExtension)` needs an even size, so \(context.width)×\(context.height) "
          + "becomes \(width)×\(height) by repeating its edge",
        hint: "choose a canvas whose size, times its scale, is even"))
  }
}
