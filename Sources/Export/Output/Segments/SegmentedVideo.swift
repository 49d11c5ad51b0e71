import FlipbookCore
import FlipbookPlatform

/// A video that takes encoded segments in order, and joins them without encoding them again.
package final class SegmentedVideo: Sink {
  package let codec: SegmentCodec
  private let path: String
  private let format: VideoFormat
  private let context: SinkContext
  private let file: PendingFile
  private var warning: AlphaWarning
  private var sound: SoundEncoding?
  private var mp4: MP4Writer?
  /// Where each of the files that ffmpeg has made lies in `file`, one after another.
  private var pieces: [PacketJoin.Part] = []

  /// The sound is encoded on a thread of its own while the frames are made.
  package init(
    path: String, format: VideoFormat, codec: SegmentCodec, context: SinkContext, cache: DiskCache?,
    sound: (@Sendable () throws -> SoundFeed?)?
  ) throws {
    self.path = path
    self.format = format
    self.codec = codec
    self.context = context
    warning = AlphaWarning(path: path, format: format, report: context.report)
    file = try PendingFile(replacing: path, followingLink: true)
    do {
      self.sound = try sound.map { try SoundEncoding($0, for: path, format: format, context: context, cache: cache) }
    } catch {
      file.discard()
      throw error
    }
    format.noteOddSize(in: context)
  }

  package var intake: Intake { .segments(self) }

  /// Call it once, before the first segment.
  package func start(segmentCount: Int) throws {
    guard let settings = codec.h264 else { return }
    mp4 = try MP4Writer(writing: file, settings, frameCount: context.frameCount, streamCount: segmentCount)
  }

  package func append(_ segment: EncodedSegment, frames: Range<Int>) throws {
    try sound?.checkSoFar()
    if let first = segment.firstFlattened { warning.consider(.flattened, number: frames.lowerBound + first) }
    guard mp4 == nil else {
      try mp4?.append(H264Stream(bytes: segment.content))
      return
    }
    let start = pieces.last?.bytes?.upperBound ?? 0
    pieces.append(
      PacketJoin.Part(path: file.temporaryPath, frames: frames, bytes: start..<start + segment.content.count))
    try file.write(segment.content)
  }

  package func finish() throws {
    try mp4?.finish()
    let track = try sound?.finish()
    guard mp4 == nil || track != nil else { return try file.commit() }
    let parts = mp4 == nil ? pieces : [PacketJoin.Part(path: file.temporaryPath, frames: context.frames)]
    try PacketJoin(path: path, format: format, context: context).run(parts, sound: track, reorders: mp4.map { _ in 1 })
    abandon()
  }

  package func abandon() {
    sound?.discard()
    file.discard()
  }
}
