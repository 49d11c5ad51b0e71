import FlipbookCore
import FlipbookPlatform

/// A clip or a sound file, as far as it is known without decoding it. Its time starts at its first picture, or else at
/// its first sample.
package final class MediaFile: Sendable {
  private typealias Streams = (video: VideoStream?, sound: SoundStream?, truncation: Truncation?, isFlawless: Bool)

  /// A batch and a preview load one scene again and again, ffprobe takes a tenth of a second to start, and
  /// a clip may have gigabytes to hash.
  private static let digestsByStamp: LRUCache<Digest, Digest> = LRUCache(budget: 1024)
  private static let streamsByDigest: LRUCache<Digest, Streams> = LRUCache(budget: 64)

  package let path: String
  package let digest: Digest
  package let video: VideoStream?
  package let sound: SoundStream?
  /// Set if only its start can be played.
  package let truncation: Truncation?
  /// Whether ffmpeg may stop at the first packet that it takes for faulty. It reads ahead, and would stop at the end of
  /// a cut file with intact pictures still in its decoder.
  let isFlawless: Bool
  private let version: FileVersion

  init(path: String) throws {
    version = FileVersion(ofFile: path)
    let file = try OpenFile(reading: path)
    try Self.requireOwnContent(try file.bytes(in: 0..<64)[...], path: path)
    func hash() throws -> Digest {
      try stride(from: 0, to: file.size, by: 1 << 20).reduce(Digest()) {
        $0.adding(bytes: try file.bytes(in: $1..<$1 + 1 << 20))
      }
    }
    let digest = try settledStamp(ofFile: path).map { try Self.digestsByStamp.value(for: $0, make: hash) } ?? hash()
    let streams = try Self.streamsByDigest.value(for: digest) { try Self.probe(file, at: path) }
    self.path = path
    self.digest = digest
    (video, sound, truncation, isFlawless) = streams
  }

  /// Of a clip. A screen recording has no more pictures once the screen is still, and a few hundredths are an encoder's padding.
  package func length(loops: Bool) -> Double? {
    video.map { video in
      sound.flatMap { !loops && $0.duration - video.duration > 0.1 ? $0.duration : nil } ?? video.duration
    }
  }

  /// Throws if the file is no longer the one that was probed. Each decoder opens it anew, by its name.
  func requireUnchanged() throws(Diagnostic) { try version.requireCurrent() }

  private static func probe(_ file: OpenFile, at path: String) throws -> Streams {
    if let short = try ShortSound(file, at: path) { return (nil, SoundStream(short), nil, true) }
    let report = try ProbeReport(of: path)
    let video = try VideoStream(report)
    let sound = try SoundStream(report, origin: video?.origin)
    let truncation = try Truncation(of: file, report, origin: video?.origin ?? sound?.start ?? 0)
    return (video, sound, truncation, truncation == nil && Truncation.complaint(in: report) == nil)
  }

  /// What ffprobe would merely call damaged.
  private static func requireOwnContent(_ start: ArraySlice<UInt8>, path: String) throws {
    guard !start.isEmpty else { throw Diagnostic.damagedMedia(path, "it is empty") }
    let text = start.dropFirst(start.has("\u{FEFF}") ? 3 : 0).drop { $0 == 32 || (9...13).contains($0) }
    if text.has("#EXTM3U") || text.has("ffconcat") { throw Container.playlist(path) }
    if ["<?xml", "<!", "<html", "<MPD", "<svg"].contains(where: { text.has($0) }) {
      throw Diagnostic.unreadableMedia(path, "it is a web page or other markup", hint: "name the media file itself")
    }
    if text.has("version https://git-lfs") {
      throw Diagnostic.unreadableMedia(path, "it is a Git LFS pointer", hint: "run `git lfs pull`")
    }
  }
}
