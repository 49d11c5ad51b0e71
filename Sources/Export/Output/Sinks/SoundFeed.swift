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

/// Sound that waits for ffmpeg in a hidden file beside the video. It is whole before the first frame, and so are its
/// errors. Discard it.
struct SoundInput {
  private let file: PendingFile
  let arguments: [String]

  init(_ feed: SoundFeed, for path: String, format: VideoFormat, context: SinkContext) throws {
    var headroom = Headroom()
    let file = try feed.spooled(for: path, until: context.cancellation) { headroom.note($0) }
    let input = ["-f", "s16le", "-ar", "\(feed.sampleRate)", "-ac", "2", "-i", "file:" + file.temporaryPath]
    self.file = file
    guard let codec = format.audioCodec, let bitRate = format.audioBitRate else {
      arguments = input
      return
    }
    let delay = codec == "libopus" && Self.startsOpusEarly(context) ? ["-itsoffset", "0.0065"] : []
    let encoding = input + ["-c:a", codec, "-b:a", bitRate]
    do { arguments = delay + encoding + (try headroom.options(for: encoding, of: path, context: context)) } catch {
      file.discard()
      throw error
    }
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
