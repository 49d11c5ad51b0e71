import FlipbookCore
import Synchronization

/// A decoded picture, which is converted by the first thread that shows it.
final class ClipFrame: Sendable {
  private struct Content {
    /// Dropped once nothing more can be made of them.
    var bytes: [UInt8]
    var whole: Bitmap?
    var halved: Bitmap?
  }

  let stamp: Int
  /// Its width over its height, if that is not the stream's. Its pixels are stretched to the stream's size all the same.
  let aspectRatio: Double?
  private let video: VideoStream
  private let origin: Digest
  private let content: Mutex<Content>

  fileprivate init(_ bytes: [UInt8], stamp: Int, aspectRatio: Double?, of file: MediaFile, _ video: VideoStream) {
    self.aspectRatio = aspectRatio.flatMap { abs($0 * video.size.height / video.size.width - 1) > 0.03 ? $0 : nil }
    self.stamp = stamp
    self.video = video
    origin = file.digest.adding(stamp)
    content = Mutex(Content(bytes: bytes))
  }

  func bitmap(isHalved: Bool) -> Bitmap {
    content.withLock { content in
      if let known = isHalved ? content.halved : content.whole { return known }
      if isHalved, let format = video.halvablePlanes {
        let pixels = format.halvedRGBA(of: content.bytes)
        let bitmap = Bitmap(width: video.width / 2, height: video.height / 2, pixels: pixels, origin: origin)
        content.halved = bitmap
        return bitmap
      }
      let pixels =
        video.planes?.rgba(of: content.bytes)
        ?? PixelGrid(width: video.width, height: video.height, premultiplying: content.bytes).bytes
      let bitmap = Bitmap(width: video.width, height: video.height, pixels: pixels, origin: origin)
      content.whole = bitmap
      if video.halvablePlanes == nil { content.bytes = [] }
      return bitmap
    }
  }
}

/// One run of ffmpeg, which gives a clip's pictures in order from some frame on.
final class VideoDecoder {
  private let file: MediaFile
  private let video: VideoStream
  private let program: MediaProgram
  /// Of the pictures that ffmpeg has announced, and we have yet to read.
  private var announced: ArraySlice<(stamp: Int, aspectRatio: Double?)> = []
  private var aspectRatio: Double?

  /// Having entered the file at `entrance`, it may give its first picture later than `first`.
  init(_ file: MediaFile, _ video: VideoStream, from first: Int, entrance: Double?) throws {
    self.file = file
    self.video = video
    let seek = entrance.map { ["-seek_timestamp", "1", "-noaccurate_seek", "-ss", $0.printed(as: "%.6f")] } ?? []
    let filters = [
      video.deinterlacing, video.timing.isCounted ? "setpts=N" : nil, "trim=start_pts=\(video.timing.stamp(of: first))",
      video.conversion, MediaProgram.stampFilters(named: "metadata"), "setpts=N/TB",
    ]
    // Where the pictures change size ffmpeg would start its filters, and so their count, anew.
    let counting = video.timing.isCounted ? ["-reinit_filter", "0"] : []
    let strictness = file.isFlawless ? ["-xerror"] : []
    program = try MediaProgram(
      "ffmpeg",
      options: ["-v", "repeat+error", "-nostdin", "-copyts"] + strictness + counting + seek + video.decoderOptions,
      reading: file.path,
      output: [
        "-map", "0:\(video.index)", "-vf", filters.compactMap { $0 }.joined(separator: ","), "-fps_mode", "passthrough",
        "-threads", "1",
        "-flush_packets", "1", "-f", "rawvideo", "pipe:1",
      ])
  }

  /// `nil` at the clip's end.
  func next() throws -> ClipFrame? {
    let bytes = try program.read(count: video.bytesPerFrame)
    try file.requireUnchanged()
    var changes: [Int: Double] = [:]
    let stamps = program.takeStamps { line, count in
      guard let ratio = VideoStream.aspectRatio(announcedBy: line) else { return false }
      changes[count] = ratio
      return true
    }
    for index in 0...stamps.count {
      aspectRatio = changes[index] ?? aspectRatio
      if index < stamps.count { announced.append((stamps[index], aspectRatio)) }
    }
    if bytes.count == video.bytesPerFrame, let (stamp, aspectRatio) = announced.popFirst() {
      return ClipFrame(bytes, stamp: stamp, aspectRatio: aspectRatio, of: file, video)
    }
    if bytes.count < video.bytesPerFrame { try program.finish() }
    guard bytes.isEmpty else {
      throw Diagnostic.failedDecoder(file.path, "ffmpeg gave a frame in part, or without its time")
    }
    return nil
  }
}
