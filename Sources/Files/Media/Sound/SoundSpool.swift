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
      let size = MemoryLayout<Stereo>.stride
      let bytes = try file.bytes(in: start + range.lowerBound * size..<start + range.upperBound * size)
      let raw = bytes.span.bytes
      return (0..<bytes.count / size).map {
        let sample = raw.unsafeLoadUnaligned(fromByteOffset: $0 * size, as: Stereo.self)
        // A file of floats may hold anything.
        return abs(sample.x) < 1e6 && abs(sample.y) < 1e6 ? sample : .zero
      }
    }
  }

  private struct State {
    var file: OpenFile?
    var recordings: [String: Result<Recording, any Error>] = [:]
  }

  private let state: Mutex<State> = Mutex(State())

  /// At most `sampleCount` samples, from the start of the part that plays.
  func recording(of media: MediaFile, _ sound: SoundStream, _ playback: Playback, sampleCount: Int) throws -> Recording
  {
    let filters = sound.filters(for: playback, sampleCount: sampleCount)
    return try state.withLock { state in
      let file = try state.file ?? OpenFile.temporary()
      let key = filters + media.path
      let result = state.recordings[key] ?? Result { try Self.record(media, sound, through: filters, in: file) }
      (state.file, state.recordings[key]) = (file, result)
      return try result.get()
    }
  }

  private static func record(_ media: MediaFile, _ sound: SoundStream, through filters: String, in file: OpenFile)
    throws -> Recording
  {
    let strictness = sound.isChecked && media.truncation == nil ? ["-xerror"] : []
    let program = try MediaProgram(
      "ffmpeg", options: ["-v", "error", "-nostdin", "-copyts"] + strictness,
      reading: media.path, output: ["-map", "0:\(sound.index)", "-af", filters, "-f", "f32le", "pipe:1"])
    let start = file.size
    while case let bytes = try program.read(count: 1 << 20), !bytes.isEmpty { try file.append(bytes) }
    try media.requireUnchanged()
    try program.finish()
    return Recording(file: file, start: start, count: (file.size - start) / MemoryLayout<Stereo>.stride)
  }
}
