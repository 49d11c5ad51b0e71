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
      let raw = bytes.span.bytes
      return (0..<bytes.count / size).map {
        let sample = raw.unsafeLoadUnaligned(fromByteOffset: $0 * size, as: Stereo.self)
        // A file of floats may hold anything.
        return abs(sample.x) < 1e6 && abs(sample.y) < 1e6 ? sample : .zero
      }
    }
  }

  private struct Request: Hashable {
    let path: String
    /// In samples: the first of the file's that plays, and how many come out.
    let first: Int
    let count: Int
    let speed: Double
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
      speed: playback.speed)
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

  /// It is trimmed here and not by a filter, since ffmpeg starts its filters anew where the sample rate changes.
  private static func decode(_ range: Range<Int>, of media: MediaFile, _ sound: SoundStream, into file: OpenFile) throws
    -> Recording
  {
    let strictness = sound.isChecked && media.isFlawless ? ["-xerror"] : []
    let program = try MediaProgram(
      "ffmpeg", options: ["-v", "error", "-nostdin", "-copyts"] + strictness, reading: media.path,
      output: [
        "-map", "0:\(sound.index)", "-af", sound.filters + "," + MediaProgram.stampFilters(named: "ametadata"), "-f",
        "f32le", "pipe:1",
      ])
    let start = file.size
    // The number of the sample that comes next, in the file's time.
    var position: Int?
    while (position ?? .min) < range.upperBound {
      let bytes = try program.read(count: 1 << 18)
      let stamps = program.takeStamps()
      try media.requireUnchanged()
      guard !bytes.isEmpty else {
        try program.finish()
        break
      }
      let first = position ?? stamps.first.map(sound.sample(stamped:)) ?? 0
      if position == nil {
        try appendSilence(count: first.clamped(to: range.lowerBound...range.upperBound) - range.lowerBound, to: file)
      }
      let arrived = first..<first + bytes.count / sampleSize
      let wanted = range.clamped(to: arrived)
      try file.append(Array(bytes[(wanted.lowerBound - first) * sampleSize..<(wanted.upperBound - first) * sampleSize]))
      position = arrived.upperBound
    }
    return Recording(file: file, start: start, count: (file.size - start) / sampleSize)
  }

  private static func appendSilence(count: Int, to file: OpenFile) throws {
    for left in stride(from: count, to: 0, by: -Soundtrack.sampleRate) {
      try file.append([UInt8](repeating: 0, count: min(left, Soundtrack.sampleRate) * sampleSize))
    }
  }
}
