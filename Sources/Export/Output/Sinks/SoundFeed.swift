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
