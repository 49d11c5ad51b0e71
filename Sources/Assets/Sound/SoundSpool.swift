import FlipbookCore
import FlipbookPlatform
import Synchronization

/// Decoded sound, on disk. Each sound is decoded in one run from its start, since seeking is not exact to the sample.
final class SoundSpool: Sendable {
  /// A stretch of the spool.
  struct Recording: Sendable {
    fileprivate let file: OpenFile
    fileprivate let start: Int
    let count: Int

    /// `range` lies within `count`.
    func samples(in range: Range<Int>) throws -> [Stereo] {
      let size = SoundSpool.sampleSize
      let bytes = try file.bytes(in: start + range.lowerBound * size..<start + range.upperBound * size)
      return [Stereo](bytes: bytes)
    }
  }

  private struct Request: Hashable {
    let path: String
    /// In samples: the first of the file's that plays, and how many come out.
    let first: Int
    let count: Int
    let speed: Double
    /// Set where the speed changes.
    let playback: Playback?
  }

  private static let sampleSize: Int = MemoryLayout<Stereo>.stride

  private struct State {
    var file: OpenFile?
    var recordings: [Request: Result<Recording, any Error>] = [:]
  }

  private let state: Mutex<State> = Mutex(State())

  /// At most `sampleCount` samples, from the start of the part that plays.
  func recording(of media: MediaFile, _ sound: SoundStream, _ playback: Playback, sampleCount: Int) throws -> Recording
  {
    let request = Request(
      path: media.path, first: Soundtrack.sample(at: playback.part.lowerBound), count: sampleCount,
      speed: playback.speed, playback: playback.curve == nil ? nil : playback)
    return try state.withLock { state in
      let file = try state.file ?? OpenFile.temporary()
      let result = state.recordings[request] ?? Result { try Self.record(request, of: media, sound, in: file) }
      state.file = file
      state.recordings[request] = result
      return try result.get()
    }
  }

  private static func record(_ request: Request, of media: MediaFile, _ sound: SoundStream, in file: OpenFile) throws
    -> Recording
  {
    if let playback = request.playback {
      let original = try decode(
        request.first..<Soundtrack.sample(at: playback.part.upperBound), of: media, sound, into: .temporary())
      let start = file.size
      try TimeStretcher.follow(playback, in: original, count: request.count) {
        try file.append($0.withUnsafeBytes(Array.init))
      }
      return Recording(file: file, start: start, count: request.count)
    }
    let range = request.first..<request.first + Int(saturating: (Double(request.count) * request.speed).rounded(.up))
    guard request.speed != 1 else { return try decode(range, of: media, sound, into: file) }
    let original = try decode(range, of: media, sound, into: .temporary())
    let start = file.size
    let count = min(request.count, Int(saturating: (Double(original.count) / request.speed).rounded()))
    try TimeStretcher(original, speed: request.speed).run(count: count) {
      try file.append($0.withUnsafeBytes(Array.init))
    }
    return Recording(file: file, start: start, count: count)
  }

  private static func decode(_ range: Range<Int>, of media: MediaFile, _ sound: SoundStream, into file: OpenFile) throws
    -> Recording
  {
    let start = file.size
    try sound.decode(range, of: media) { try file.append($0) }
    return Recording(file: file, start: start, count: (file.size - start) / sampleSize)
  }
}

extension [Stereo] {
  init(bytes: [UInt8]) {
    let (raw, size) = (bytes.span.bytes, MemoryLayout<Stereo>.stride)
    self = (0..<bytes.count / size).map { raw.unsafeLoadUnaligned(fromByteOffset: $0 * size, as: Stereo.self).tamed }
  }
}
