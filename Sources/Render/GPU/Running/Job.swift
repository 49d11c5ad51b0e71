import FlipbookCore

/// What the device is to do for one frame, besides the frame's words.
struct Job: Sendable {
  /// Passes that share a kernel, and read nothing that a batch of the same level or a higher one makes.
  struct Batch: Sendable {
    let kernel: Kernel
    let level: Int
    let table: Record
    var passCount: Int = 0
    var tileCount: Int = 0
  }

  struct Image: Sendable {
    let bitmap: Bitmap
    /// The word that is to hold its address.
    let record: Record
    /// Where its pixels are in the upload buffer, in bytes; `nil` if the device seemed to have them.
    var stagedAt: Int?
  }

  let batches: [Batch]
  var images: [Image]
  /// How much of the heap the passes use, from its start.
  let layerWords: Int
  let frameWords: Int
}

/// The words that go before a frame's pixels, to the device and back.
struct Status: BitwiseCopyable {
  static var wordCount: Int { 64 }
  static var byteCount: Int { wordCount * 4 }

  /// No two frames share it, so it tells this frame's pixels from those that were in a buffer before.
  let serialNumber: UInt32
  /// What a user's function reported, or 0.
  private(set) var error: UInt32 = 0
  private var cutShort: UInt32 = 0

  init(serialNumber: UInt32) { self.serialNumber = serialNumber }

  var isCutShort: Bool { cutShort != 0 }
}
