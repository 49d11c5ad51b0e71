import FlipbookCore
import FlipbookPlatform

/// Pipes raw frames to ffmpeg, which writes a temporary sibling of the video.
final class VideoSink: FrameSink {
  private let path: String
  private let context: SinkContext
  private let file: PendingFile
  private let ffmpeg: Subprocess
  private var hasWarnedOfTransparency: Bool = false

  init(path: String, format: VideoFormat, context: SinkContext) throws(Diagnostic) {
    (self.path, self.context) = (path, context)
    let isYUV = format.encoding == .yuv420
    let (width, height) = (
      context.width + (isYUV ? context.width % 2 : 0), context.height + (isYUV ? context.height % 2 : 0)
    )
    file = try PendingFile(replacing: path, followingLink: true)
    // Without -xerror, ffmpeg exits 0 when its last write fails. `file:` keeps a name from being read as a protocol.
    let input = [
      "-v", "error", "-xerror", "-y", "-f", "rawvideo", "-pix_fmt", isYUV ? "yuv420p" : "rgba",
      "-s", "\(width)x\(height)", "-framerate", context.frameRate.description, "-i", "pipe:0",
    ]
    do {
      ffmpeg = try Subprocess(
        context.ffmpeg, arguments: input + format.arguments + ["file:" + file.temporaryPath],
        until: context.cancellation)
    } catch var failure {
      file.discard()
      failure.hint = "video needs ffmpeg (`apt install ffmpeg`); a folder of PNG frames does not"
      throw failure
    }
    guard (width, height) != (context.width, context.height) else { return }
    context.report(
      Diagnostic(
        .note, rule: "odd-size",
        "`.\(format.fileExtension)` needs an even size, so \(context.width)×\(context.height) "
          + "becomes \(width)×\(height) by repeating its edge",
        hint: "choose a canvas whose size, times its scale, is even"))
  }

  func write(_ frame: EncodedFrame, number: Int) throws {
    if frame.wasFlattened, !hasWarnedOfTransparency {
      hasWarnedOfTransparency = true
      context.report(
        Diagnostic(
          .warning, rule: "transparency-lost",
          "`\(path)` cannot hold transparency (first in frame \(number)), so the scene is shown on black",
          hint: "give the canvas an opaque `background`, or render PNG frames to a folder to keep the alpha"))
    }
    guard try ffmpeg.write(frame.bytes) else { throw failure("\(try ffmpeg.finish()) before it had all the frames") }
  }

  func finish() throws {
    let ending = try ffmpeg.finish()
    guard ending == .exited(status: 0) else { throw failure(ending.description) }
    guard case .regular(size: 1...) = fileKind(at: file.temporaryPath) else { throw failure("wrote nothing") }
    if !complaints.isEmpty {
      context.report(
        Diagnostic(.warning, rule: "encoder-message", "ffmpeg finished, but complained" + complaints, hint: nil))
    }
    try file.commit()
  }

  func abandon() {
    ffmpeg.stop()
    file.discard()
  }

  /// ffmpeg's last words, a line each, with the video under the name that the user knows.
  private var complaints: String {
    ffmpeg.errorOutput.split(whereSeparator: \.isNewline).suffix(12).map { line in
      "\n"
        + line.split(separator: "file:" + file.temporaryPath, omittingEmptySubsequences: false).joined(separator: path)
    }.joined()
  }

  private func failure(_ event: String) -> Diagnostic {
    Diagnostic(
      rule: "encoder-failed", "cannot write `\(path)`: ffmpeg \(event)" + complaints,
      hint: "check the free disk space and memory, and that `ffmpeg -encoders` lists what this format needs")
  }
}
