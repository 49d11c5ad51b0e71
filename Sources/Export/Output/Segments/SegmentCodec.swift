import FlipbookCore
import FlipbookPlatform

/// How the segments of one video are encoded. Any thread may use it.
package struct SegmentCodec: Sendable {
  /// Hands over a segment's pictures in order, each with the number of frames that it lasts. It may be called again.
  package typealias Pictures = (_ add: @escaping (EncodedFrame, _ count: Int) throws -> Void) throws -> Void

  /// Set to `ffmpeg`, it keeps libx264 from being loaded.
  static let variable: String = "FLIPBOOK_H264"

  package let encoding: FrameEncoding
  /// Set if libx264 is called directly, and not through ffmpeg.
  let h264: H264Settings?
  private let path: String
  private let format: VideoFormat
  private let context: SinkContext
  /// Whether the video is a shard, which will be joined to others.
  private let isPart: Bool
  private let identity: Digest

  /// `nil` if the video must be encoded in one run: options for ffmpeg may read files or count frames, a loop holds
  /// one animation, and ProRes is too large to keep.
  package init?(for path: String, _ format: VideoFormat, context: SinkContext, isPart: Bool = false) {
    guard case .yuv420 = format.feed, context.ffmpegArguments.isEmpty, context.frameCount > 0 else { return nil }
    self.path = path
    self.format = format
    self.context = context
    self.isPart = isPart
    encoding = format.encoding(isTransparent: context.isTransparent)
    h264 = format.fileExtension == "mp4" ? Self.directSettings(for: context) : nil
    // ffmpeg decodes the clips, whoever encodes.
    // Its encoders take a thread for each core, and their bytes may follow that.
    identity = context.settings.sorted { $0.key < $1.key }.flatMap { [$0.key] + $0.value }
      .reduce(context.ffmpegIdentity) { $0.adding($1) }.adding(format.fileExtension).adding(
        h264 == nil ? Machine.coreCount : 0)
  }

  package var callsX264: Bool { h264 != nil }

  /// About how many bytes one segment takes while it is encoded.
  package var memoryOfEach: Int { context.width * context.height * (h264 == nil ? 500 : 250) }

  /// Returns a digest of all that decides a segment's bytes, besides its pictures.
  package func identity(frameCount: Int) -> Digest { identity.adding(partSeconds(frameCount: frameCount)) }

  package func encode(frameCount: Int, hasFootage: Bool, _ pictures: Pictures) throws -> EncodedSegment {
    var firstFlattened: Int?
    func forEachPicture(_ body: @escaping (EncodedFrame, _ count: Int, _ isLast: Bool) throws -> Void) throws {
      var frame = 0
      try pictures { picture, count in
        if picture.loss != nil { firstFlattened = firstFlattened ?? frame }
        frame += count
        try body(picture, count, frame == frameCount)
      }
    }
    func stream(_ settings: H264Settings, initialBits: Int) throws -> [UInt8] {
      var encoder = try H264SegmentEncoder(settings, initialBits: initialBits)
      try forEachPicture { try encoder.add($0.bytes, lasting: $1, isLast: $2) }
      return try encoder.finish().bytes
    }
    let content: [UInt8]
    if var settings = h264 {
      settings.hasFootage = hasFootage
      let bits = settings.level.initialBits(ofPartLasting: partSeconds(frameCount: frameCount))
      do { content = try stream(settings, initialBits: bits) } catch is H264SegmentEncoder.OverRate {
        settings.cappedFrom = bits
        content = try stream(settings, initialBits: bits)
      }
    } else {
      content = try fileFromFFmpeg(frameCount: frameCount) { sink in
        try forEachPicture { picture, count, _ in for _ in 0..<count { try sink.write(picture, number: 0) } }
      }
    }
    return EncodedSegment(content: content, firstFlattened: firstFlattened)
  }

  /// Only the last segment of a video is shorter than a second, and no other follows that to be left short of bits.
  private func partSeconds(frameCount: Int) -> Double {
    max(context.frameRate.time(ofFrame: frameCount).value, isPart ? 0 : 1)
  }

  private func fileFromFFmpeg(frameCount: Int, write: (any FrameSink) throws -> Void) throws -> [UInt8] {
    var own = context
    own.frameCount = isPart ? frameCount : max(frameCount, context.frameRate.frameCount(in: Fraction(1)))
    return try withTemporaryFolder { folder in
      let file = folder + "/segment." + format.fileExtension
      let sink = try VideoSink(segmentAt: file, of: path, format: format, context: own)
      do {
        try write(sink)
        try sink.finish()
      } catch {
        sink.abandon()
        throw error
      }
      return try OpenFile(reading: file).allBytes()
    }
  }

  private static func directSettings(for context: SinkContext) -> H264Settings? {
    let (width, height) = context.evenSize
    guard context.quality != .best, environmentVariable(variable) != "ffmpeg",
      MP4Writer.canHold(frameCount: context.frameCount, at: context.frameRate),
      let level = H264Level.fitting(width: width, height: height, frameRate: context.frameRate), X264Encoder.isInstalled
    else { return nil }
    return H264Settings(
      width: width, height: height, frameRate: context.frameRate, level: level, quality: context.quality)
  }
}
