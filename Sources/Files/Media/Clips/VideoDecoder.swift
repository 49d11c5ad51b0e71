import FlipbookCore
import Synchronization

/// A decoded picture, which is converted by the first thread that shows it.
final class ClipFrame: Sendable {
  private enum Content {
    case decoded([UInt8])
    case converted(Bitmap)
  }

  let stamp: Int
  private let video: VideoStream
  private let origin: Digest
  private let content: Mutex<Content>

  fileprivate init(_ bytes: [UInt8], stamp: Int, of file: MediaFile, _ video: VideoStream) {
    (self.stamp, self.video, origin) = (stamp, video, file.digest.adding(stamp))
    content = Mutex(.decoded(bytes))
  }

  var bitmap: Bitmap {
    content.withLock { content in
      switch content {
      case .converted(let bitmap): return bitmap
      case .decoded(let bytes):
        let pixels =
          video.planes?.rgba(of: bytes)
          ?? PixelGrid(width: video.width, height: video.height, premultiplying: bytes).bytes
        let bitmap = Bitmap(width: video.width, height: video.height, pixels: pixels, origin: origin)
        content = .converted(bitmap)
        return bitmap
      }
    }
  }
}

/// One run of ffmpeg, which gives a clip's pictures in order from some frame on.
final class VideoDecoder {
  private let file: MediaFile
  private let video: VideoStream
  private let program: MediaProgram
  private var stamps: ArraySlice<Int> = []

  /// Having entered the file at `entrance`, it may give its first picture later than `first`.
  init(_ file: MediaFile, _ video: VideoStream, from first: Int, entrance: Double?) throws {
    (self.file, self.video) = (file, video)
    let seek = entrance.map { ["-seek_timestamp", "1", "-noaccurate_seek", "-ss", $0.printed(as: "%.6f")] } ?? []
    // Raw video has no timestamps, so each picture's goes ahead of it on standard error.
    let filters =
      (video.timing.isCounted ? "setpts=N," : "") + "trim=start_pts=\(video.timing.stamp(of: first)),"
      + "metadata=add:key=frame:value=1,metadata=print:key=frame:direct=1:file='pipe\\:2',setpts=N/TB,"
    // ffmpeg reads ahead, and would stop at the end of a cut file with intact pictures still in its decoder.
    let strictness = file.truncation == nil ? ["-xerror"] : []
    program = try MediaProgram(
      "ffmpeg", options: ["-v", "error", "-nostdin", "-copyts"] + strictness + seek + video.decoderOptions,
      reading: file.path,
      output: [
        "-map", "0:\(video.index)", "-vf", filters + video.conversion, "-fps_mode", "passthrough", "-threads", "1",
        "-flush_packets", "1", "-f", "rawvideo", "pipe:1",
      ])
  }

  /// `nil` at the clip's end.
  func next() throws -> ClipFrame? {
    let bytes = try program.read(count: video.bytesPerFrame)
    try file.requireUnchanged()
    program.readErrors { line in
      let words = line.split(separator: " ")
      guard words.last?.hasPrefix("pts_time:") == true else { return line.hasSuffix("frame=1") }
      stamps += words.compactMap { $0.hasPrefix("pts:") ? Int($0.dropFirst(4)) : nil }
      return true
    }
    if bytes.count == video.bytesPerFrame, let stamp = stamps.popFirst() {
      return ClipFrame(bytes, stamp: stamp, of: file, video)
    }
    if bytes.count < video.bytesPerFrame { try program.finish() }
    guard bytes.isEmpty else {
      throw Diagnostic.failedDecoder(file.path, "ffmpeg gave a frame in part, or without its time")
    }
    return nil
  }
}
