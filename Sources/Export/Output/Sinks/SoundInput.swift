import FlipbookCore
import FlipbookPlatform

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

  /// Encodes it now, if it is AAC as we set that. Opus is left to the join, since versions of ffmpeg differ in how they
  /// copy its padding.
  init(encoding feed: SoundFeed, for path: String, format: VideoFormat, context: SinkContext, cache: DiskCache?) throws
  {
    guard format.audioCodec == "aac", let bitRate = format.audioBitRate, context.ffmpegArguments.isEmpty else {
      try self.init(feed, for: path, format: format, context: context)
      return
    }
    var headroom = Headroom()
    var byteCount = 0
    let mix = try feed.spooled(for: path, until: context.cancellation) {
      headroom.note($0)
      byteCount += $0.count
    }
    defer { mix.discard() }
    let encoder = AACEncoder(
      mix: mix.temporaryPath, sampleCount: byteCount / 4, sampleRate: feed.sampleRate, bitRate: bitRate, path: path,
      context: context, cache: cache)
    var file = try PendingFile(replacing: path, followingLink: true)
    var written: [String]?
    @discardableResult func write(_ options: [String], measures: Bool) throws -> Double {
      if written != nil {
        file.discard()
        file = try PendingFile(replacing: path, followingLink: true)
      }
      written = options
      return try encoder.write(to: file, options: options, measures: measures)
    }
    do {
      let options = try headroom.options(in: context) { try write($0, measures: true) }
      if options != written { try write(options, measures: false) }
    } catch {
      file.discard()
      throw error
    }
    self.init(encoded: file, arguments: encoder.arguments(reading: file))
  }

  private init(encoded file: PendingFile, arguments: [String]) {
    self.file = file
    self.arguments = arguments
    isEncoded = true
  }

  private static func arguments(
    for mix: PendingFile, rate: Int, _ headroom: Headroom, _ path: String, _ format: VideoFormat, _ context: SinkContext
  ) throws -> [String] {
    let input = ["-f", "s16le", "-ar", "\(rate)", "-ac", "2", "-i", "file:" + mix.temporaryPath]
    guard let codec = format.audioCodec, let bitRate = format.audioBitRate else { return input }
    let delay = codec == "libopus" && startsOpusEarly(context) ? ["-itsoffset", "0.0065"] : []
    let encoding = input + ["-c:a", codec, "-b:a", bitRate]
    let options = try headroom.options(in: context) { options in
      let trial = try PendingFile(replacing: path, followingLink: true)
      defer { trial.discard() }
      let own = FurtherArguments(context.ffmpegArguments).soundOptions
      try FFmpeg(encoding + options + own + ["-f", "matroska"], writing: trial, for: path, context: context).finish()
      return try Headroom.decodedPeak(of: trial, as: "matroska", name: path, context: context)
    }
    return delay + encoding + options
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
