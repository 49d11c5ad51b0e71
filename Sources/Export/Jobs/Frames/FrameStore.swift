import FlipbookCore
import FlipbookOutput
import FlipbookPlatform

/// An encoded frame that one worker makes, and that may be written any number of times.
final class SharedFrame: Sendable {
  fileprivate let digest: Digest?
  fileprivate let encoded: EncodedFrame
  private let outcome: Monitor<Result<Void, any Error>?> = Monitor(nil)
  private let spares: Monitor<[EncodedFrame]>

  fileprivate init(digest: Digest?, spares: Monitor<[EncodedFrame]>) {
    self.digest = digest
    self.spares = spares
    encoded = spares.update { $0.popLast() } ?? EncodedFrame()
  }

  deinit { spares.update { [encoded] in $0.append(encoded) } }

  func make(_ fill: (EncodedFrame) throws -> Void) throws {
    let result = Result { try fill(encoded) }
    outcome.update { $0 = result }
    try result.get()
  }

  /// Waits for its maker, who may be at work on a later frame with the same picture.
  func content(until cancellation: Cancellation) throws -> EncodedFrame {
    let result = try outcome.update { outcome in
      try cancellation.check()
      return outcome != nil
    } then: {
      $0
    }
    try result?.get()
    return encoded
  }
}

/// The frames that are being made and the last few that were written, by the digests of their pictures.
final class FrameStore: Sendable {
  private struct Shelf: Sendable {
    var frames: [Digest: SharedFrame] = [:]
    /// The latest is last.
    var written: [(digest: Digest, size: Int)] = []
  }

  /// Bytes of written frames, though the latest always stays.
  private let budget: Int
  private let shelf: Monitor<Shelf> = Monitor(Shelf())
  private let spares: Monitor<[EncodedFrame]> = Monitor([])

  init(budget: Int = 16 << 20) { self.budget = budget }

  /// Whoever gets a new frame must make it. One without a digest is always new.
  func claim(_ digest: Digest?) -> (frame: SharedFrame, isNew: Bool) {
    shelf.update { shelf in
      if let known = digest.flatMap({ shelf.frames[$0] }) { return (known, false) }
      let frame = SharedFrame(digest: digest, spares: spares)
      if let digest { shelf.frames[digest] = frame }
      return (frame, true)
    }
  }

  func noteWritten(_ frame: SharedFrame) {
    guard let digest = frame.digest else { return }
    // The least size bounds the length of the list.
    let size = max(frame.encoded.bytes.capacity, 1 << 17)
    shelf.update { shelf in
      shelf.frames[digest] = frame
      shelf.written.removeAll { $0.digest == digest }
      shelf.written.append((digest, size))
      while shelf.written.count > 1, shelf.written.reduce(0, { $0 + $1.size }) > budget {
        shelf.frames[shelf.written.removeFirst().digest] = nil
      }
    }
  }
}
