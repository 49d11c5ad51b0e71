import FlipbookCore
import FlipbookPlatform

/// The sound that goes with a run of frames: stereo, as signed 16-bit samples in little-endian order.
package struct SoundFeed: Sendable {
  package typealias Producer = @Sendable (_ write: ([UInt8]) throws -> Void) throws -> Void

  fileprivate let sampleRate: Int
  package let produce: Producer

  /// `produce` hands over all of it, a piece at a time.
  package init(sampleRate: Int, produce: @escaping Producer) {
    self.sampleRate = sampleRate
    self.produce = produce
  }

  /// All of it, in a hidden file beside `path`. `inspect` sees each piece on its way there.
  func spooled(for path: String, until cancellation: Cancellation, inspect: ([UInt8]) -> Void = { _ in }) throws
    -> PendingFile
  {
    let file = try PendingFile(replacing: path, followingLink: true)
    do {
      try produce { bytes in
        try cancellation.check()
        try file.write(bytes)
        inspect(bytes)
      }
    } catch {
      file.discard()
      throw error
    }
    return file
  }
}

/// Sound that waits for ffmpeg in a hidden file beside the video. Discard it.
struct SoundInput: Sendable {
  private let file: PendingFile
  /// They name it as an input, and say how to encode it.
  let arguments: [String]
  /// Whether it is encoded already, and is only to be copied.
  private(set) var isEncoded: Bool = false

  init(_ feed: SoundFeed, for path: String, format: VideoFormat, context: SinkContext) throws {
    var headroom = Headroom()
    let file = try feed.spooled(for: path, until: context.cancellation) { headroom.note($0) }
    self.file = file
    do {
      arguments = try Self.arguments(for: file, rate: feed.sampleRate, headroom, path, format, context)
    } catch {
      file.discard()
      throw error
    }
  }

  /// Encodes it now, unless the cache has these very samples encoded. Opus is left to the join, since versions of ffmpeg
  /// differ in how they copy its padding.
  init(encoding feed: SoundFeed, for path: String, format: VideoFormat, context: SinkContext, cache: DiskCache?) throws
  {
    guard format.audioCodec == "aac" else {
      try self.init(feed, for: path, format: format, context: context)
      return
    }
    var headroom = Headroom()
    var key = context.ffmpegIdentity.adding(buildIdentity ?? Digest()).adding(feed.sampleRate)
    let mix = try feed.spooled(for: path, until: context.cancellation) {
      headroom.note($0)
      key = key.adding(bytes: $0)
    }
    defer { mix.discard() }
    let encoded = try PendingFile(replacing: path, followingLink: true)
    do {
      if let known = cache?.bytes(for: key) {
        try encoded.write(known)
      } else {
        let input = try Self.arguments(for: mix, rate: feed.sampleRate, headroom, path, format, context)
        try FFmpeg(input + ["-f", "mp4"], writing: encoded, for: path, context: context).finish()
        try cache?.keep(OpenFile(reading: encoded.temporaryPath).allBytes(), for: key)
      }
    } catch {
      encoded.discard()
      throw error
    }
    self.init(encoded: encoded)
  }

  private init(encoded file: PendingFile) {
    self.file = file
    arguments = ["-f", "mp4", "-i", "file:" + file.temporaryPath]
    isEncoded = true
  }

  private static func arguments(
    for mix: PendingFile, rate: Int, _ headroom: Headroom, _ path: String, _ format: VideoFormat, _ context: SinkContext
  ) throws -> [String] {
    let input = ["-f", "s16le", "-ar", "\(rate)", "-ac", "2", "-i", "file:" + mix.temporaryPath]
    guard let codec = format.audioCodec, let bitRate = format.audioBitRate else { return input }
    let delay = codec == "libopus" && startsOpusEarly(context) ? ["-itsoffset", "0.0065"] : []
    let encoding = input + ["-c:a", codec, "-b:a", bitRate]
    return delay + encoding + (try headroom.options(for: encoding, of: path, context: context))
  }

  func discard() { file.discard() }

  /// Before version 6, ffmpeg makes room for the 6.5 ms of padding of Opus twice, which leaves the picture that late.
  private static func startsOpusEarly(_ context: SinkContext) -> Bool {
    guard let process = try? Subprocess(context.ffmpeg, arguments: [], until: context.cancellation),
      (try? process.finish()) != nil
    else { return false }
    let words = process.errorOutput.split(whereSeparator: \.isWhitespace)
    return words.drop { $0 != "libavformat" }.dropFirst().first.flatMap { Int($0.prefix { $0 != "." }) } ?? .max < 60
  }
}
