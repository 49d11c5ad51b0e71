import FlipbookCore
import FlipbookPlatform

/// The sound that goes with a run of frames: stereo, as signed 16-bit samples in little-endian order.
package struct SoundFeed: Sendable {
  package typealias Producer = @Sendable (_ write: ([UInt8]) throws -> Void) throws -> Void

  let sampleRate: Int
  package let produce: Producer

  /// `produce` hands over all of it, a piece at a time.
  package init(sampleRate: Int, produce: @escaping Producer) {
    self.sampleRate = sampleRate
    self.produce = produce
  }

  /// Writes it as a WAV file. It lasts for these `times` of the scene, and `confirm` may still call it off.
  package func writeWAV(
    to path: String, times: Range<Double>, until cancellation: Cancellation, confirm: () throws -> Void
  ) throws {
    let sampleCount = Int(
      (times.upperBound * Double(sampleRate)).rounded() - (times.lowerBound * Double(sampleRate)).rounded())
    func word(_ value: Int, _ size: Int = 4) -> [UInt8] {
      (0..<size).map { UInt8(truncatingIfNeeded: min(value, 0xFFFF_FFFF) >> (8 * $0)) }
    }
    let format = [word(16), word(1, 2), word(2, 2), word(sampleRate), word(4 * sampleRate), word(4, 2), word(16, 2)]
    let header =
      [Array("RIFF".utf8), word(36 + 4 * sampleCount), Array("WAVEfmt ".utf8)] + format + [
        Array("data".utf8), word(4 * sampleCount),
      ]
    let whole = SoundFeed(sampleRate: sampleRate) { write in
      try write(Array(header.joined()))
      try produce(write)
    }
    let file = try whole.spooled(for: path, until: cancellation)
    do {
      try confirm()
      try file.commit()
    } catch {
      file.discard()
      throw error
    }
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
