import FlipbookCore
import FlipbookPlatform

/// Keeps a loud mix from passing full scale when it is decoded.
///
/// A lossy codec moves peaks by an amount that depends on the sound, so no fixed ceiling is both safe and loud. A loud
/// mix is encoded on trial, and turned down as a whole until it decodes within full scale.
struct Headroom {
  /// -3 dB: a mix whose peak is lower needs no trial.
  private static let safePeak: Double = 0.708
  /// A mix that was limited to -2 dB, as one with a `loudness` is, keeps its true peaks under the `ceiling`.
  private static let limitedPeak: Double = 0.8
  /// -1 dB, the peak that is tried first. Most mixes then need one trial.
  private static let ceiling: Double = 0.891
  private static let mostTrials: Int = 5

  private var peak: Double = 0

  /// Takes a piece of the mix, as signed 16-bit samples.
  mutating func note(_ bytes: [UInt8]) { peak = max(peak, Self.peak(in: bytes) { abs(Double($0 as Int16)) / 32768 }) }

  /// The options that turn it down, if any must. `trial` encodes it with some, and returns the peak of the result.
  func options(in context: SinkContext, trial: ([String]) throws -> Double) throws -> [String] {
    // A filter of the user's takes the place of ours, and decides the level.
    let isUsers = FurtherArguments(context.ffmpegArguments).others.contains {
      ["-an", "-af", "-filter:a", "-filter_complex", "-lavfi"].contains($0)
    }
    guard peak > Self.safePeak, !isUsers else { return [] }
    var gain = min(1, Self.ceiling / peak)
    func options() -> [String] { gain < 1 ? ["-af", gain.printed(as: "volume=%.5f")] : [] }
    for _ in 0..<Self.mostTrials {
      let decoded = try trial(options())
      if decoded <= (peak <= Self.limitedPeak ? 0.995 * Self.ceiling : 1) { break }
      gain *= (peak <= Self.limitedPeak ? 0.98 * Self.ceiling : 0.96) / decoded
    }
    return options()
  }

  /// The true peak of some `samples` of a stereo file in ffmpeg's `format`.
  static func decodedPeak(
    of file: PendingFile, as format: String, in samples: Range<Int> = 0..<1 << 50, name: String, context: SinkContext
  ) throws -> Double {
    let decoder = try Subprocess(
      context.ffmpeg,
      arguments: [
        "-v", "error", "-f", format, "-i", "file:" + file.temporaryPath, "-ar", "192000", "-f", "f32le", "pipe:1",
      ],
      flow: .fromProgram, until: context.cancellation)
    var highest = 0.0
    var done = 0
    while case let bytes = try decoder.read(count: 1 << 20), !bytes.isEmpty {
      let wanted = (32 * samples.lowerBound - done..<32 * samples.upperBound - done).clamped(to: bytes.indices)
      highest = max(highest, peak(in: Array(bytes[wanted])) { Double(abs($0 as Float)) })
      done += bytes.count
    }
    let ending = try decoder.finish()
    guard ending != .exited(status: 0) else { return highest }
    throw Diagnostic(
      rule: "encoder-failed", "cannot check the sound of `\(name)`: ffmpeg \(ending)\n" + decoder.errorOutput,
      hint: ending.hint ?? "run `flipbook doctor`")
  }

  private static func peak<Sample: BitwiseCopyable>(in bytes: [UInt8], level: (Sample) -> Double) -> Double {
    let raw = bytes.span.bytes
    let size = MemoryLayout<Sample>.size
    var highest = 0.0
    for index in 0..<bytes.count / size {
      highest = max(highest, level(raw.unsafeLoadUnaligned(fromByteOffset: index * size, as: Sample.self)))
    }
    return highest
  }
}
