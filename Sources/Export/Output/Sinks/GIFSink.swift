import FlipbookCore
import FlipbookPlatform

/// One palette serves all frames, so that still parts do not flicker. The frames wait for it on disk, as PNGs.
final class GIFSink: FrameSink {
  private let path: String
  private let format: VideoFormat
  private let context: SinkContext
  private let timing: GIFTiming
  private let further: FurtherArguments
  private var warning: AlphaWarning
  private let file: PendingFile
  private let spool: PendingFile
  private let palette: PendingFile
  private var ffmpeg: FFmpeg
  private var received: Int = 0
  private var kept: Int = 0
  private var previous: [UInt8] = []

  init(path: String, format: VideoFormat, context: SinkContext) throws(Diagnostic) {
    self.path = path
    self.format = format
    self.context = context
    timing = GIFTiming(frameRate: context.frameRate, frameCount: context.frameCount)
    further = FurtherArguments(context.ffmpegArguments)
    warning = AlphaWarning(path: path, format: format, report: context.report)
    var files: [PendingFile] = []
    do throws(Diagnostic) {
      for _ in 0..<3 { files.append(try PendingFile(replacing: path, followingLink: true)) }
      file = files[0]
      spool = files[1]
      palette = files[2]
      ffmpeg = try FFmpeg(
        Self.input("pipe:0", at: timing.frameRate) + further.filter(before: "palettegen") + Self.pngStream,
        writing: palette, for: path, context: context)
    } catch {
      for file in files.reversed() { file.discard() }
      throw error
    }
    guard timing.frameRate != context.frameRate else { return }
    context.report(
      Diagnostic(
        .note, rule: "fewer-frames",
        "browsers slow down a GIF of over \(timing.frameRate) frames a second, so the rest are left out",
        hint: "render with `--fps \(timing.frameRate)` for even motion"))
  }

  func write(_ frame: EncodedFrame, number: Int) throws {
    defer { received += 1 }
    guard timing.sceneFrame(at: kept) == received else { return }
    kept += 1
    warning.consider(frame.loss, number: number)
    try spool.write(frame.bytes)
    // A repeat has no new colours, unless a filter of the user's changes it.
    if frame.bytes != previous || !context.ffmpegArguments.isEmpty { try ffmpeg.write(frame.bytes) }
    previous = frame.bytes
  }

  func finish() throws {
    try ffmpeg.finish()
    // Ordered dither stays put, where diffused error crawls. As a second input, the palette would make ffmpeg queue
    // hundreds of megabytes of frames.
    let mapping =
      "null[frames];movie=\(Self.escaped("file:" + palette.temporaryPath)):f=png_pipe[palette];"
      + "[frames][palette]paletteuse=dither=bayer:bayer_scale=3:diff_mode=rectangle"
    // ffmpeg crops a frame to what is opaque in it, and loses a row or a column at times.
    let options = ["-final_delay", "\(timing.lastDelay)"] + (context.isTransparent ? ["-gifflags", "0"] : [])
    let input = Self.input("file:" + spool.temporaryPath, at: timing.frameRate)
    ffmpeg = try FFmpeg(
      input + further.filter(before: mapping) + options + format.arguments(in: context),
      writing: file, for: path, context: context)
    try ffmpeg.finish()
    for scratch in [palette, spool] { scratch.discard() }
    try file.commit()
  }

  func abandon() {
    ffmpeg.stop()
    for scratch in [palette, spool, file] { scratch.discard() }
  }

  private static let pngStream: [String] = ["-f", "image2pipe", "-c:v", "png"]

  private static func input(_ address: String, at frameRate: Fraction) -> [String] {
    pngStream + ["-framerate", frameRate.description, "-i", address]
  }

  /// A filter's option is unescaped twice: as part of the graph, and as part of the filter's options.
  private static func escaped(_ text: String) -> String {
    String(scalars: text.unicodeScalars.flatMap { $0.isASCII ? ["\\", "\\", "\\", $0] : [$0] })
  }
}
