import FlipbookRaster

/// Pixels in the device's heap, which a pass of this frame makes or an image holds.
struct DeviceSurface {
  /// As the kernels number them.
  enum Format: Int32 {
    /// Premultiplied, in 16 bits a channel.
    case deep
    /// Premultiplied.
    case bytes
    /// Straight bytes.
    case frame

    var wordsPerPixel: Int { self == .deep ? 2 : 1 }
  }

  /// Its address, bounds and format.
  let record: Record
  let bounds: PixelRect
  /// The words of the heap that are its own.
  var memory: Range<Int> = 0..<0
  /// Passes of a higher level may read it.
  var level: Int = 0

  init(_ bounds: PixelRect, _ format: Format, at address: Int, in words: WordBuffer) {
    self.bounds = bounds
    record = words.record {
      for value in [address, bounds.minX, bounds.minY, bounds.width, bounds.height] { $0.add(int: value) }
      $0.add(format.rawValue)
    }
  }
}
