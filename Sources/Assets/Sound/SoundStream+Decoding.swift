import FlipbookCore
import FlipbookPlatform

extension SoundStream {
  /// Hands `write` the samples of a range at the mix's rate, as pairs of floats, a piece at a time.
  ///
  /// It is trimmed here and not by a filter, since ffmpeg starts its filters anew where the sample rate changes.
  func decode(_ range: Range<Int>, of media: MediaFile, write: ([UInt8]) throws -> Void) throws {
    let size = MemoryLayout<Stereo>.stride
    guard !isShort else {
      let samples = try ShortSound(OpenFile(reading: media.path), at: media.path)?.resampled() ?? []
      try media.requireUnchanged()
      return try write(samples[range.clamped(to: samples.indices)].withUnsafeBytes(Array.init))
    }
    let strictness = isChecked && media.isFlawless ? ["-xerror"] : []
    let program = try MediaProgram(
      "ffmpeg", options: ["-v", "error", "-nostdin", "-copyts"] + strictness, reading: media.path,
      output: [
        "-map", "0:\(index)", "-af", filters + "," + MediaProgram.stampFilters(named: "ametadata"), "-f", "f32le",
        "pipe:1",
      ])
    // The number of the sample that comes next, in the file's time.
    var position: Int?
    while (position ?? .min) < range.upperBound {
      let bytes = try program.read(count: 1 << 18)
      let stamps = program.takeStamps()
      try media.requireUnchanged()
      guard !bytes.isEmpty else { return try program.finish() }
      let first = position ?? stamps.first.map(sample(stamped:)) ?? 0
      let silence = position == nil ? first.clamped(to: range.lowerBound...range.upperBound) - range.lowerBound : 0
      for left in stride(from: silence, to: 0, by: -Soundtrack.sampleRate) {
        try write([UInt8](repeating: 0, count: min(left, Soundtrack.sampleRate) * size))
      }
      let arrived = first..<first + bytes.count / size
      let wanted = range.clamped(to: arrived)
      try write(Array(bytes[(wanted.lowerBound - first) * size..<(wanted.upperBound - first) * size]))
      position = arrived.upperBound
    }
  }
}
