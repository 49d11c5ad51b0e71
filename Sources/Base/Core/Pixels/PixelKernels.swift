// A pixel as one number has red in its low byte and alpha in its high one.
extension UInt32 {
  /// Every channel times `share` / 255, rounded. Every other byte at a time, which leaves room for the products.
  @inlinable @inline(__always) package func scalingChannels(by share: UInt32) -> UInt32 {
    @inline(__always) func bytes(from shift: UInt32) -> UInt32 {
      let mask: UInt32 = 0x00FF_00FF
      let product: UInt32 = (self &>> shift & mask) &* share &+ 0x0080_0080
      return ((product &+ (product &>> 8 & mask)) &>> 8 & mask) &<< shift
    }
    return bytes(from: 0) | bytes(from: 8)
  }
}

extension UnsafeBufferPointer<UInt32> {
  @inlinable package var isOpaque: Bool {
    guard let pixels = baseAddress else { return true }
    return stride(from: 0, to: count, by: 4096).allSatisfy { start in
      var common = UInt32.max
      for index in start..<Swift.min(start + 4096, count) { common &= pixels[index] }
      return common >> 24 == 255
    }
  }
}

extension UnsafeMutableBufferPointer<UInt32> {
  package func premultiply() {
    for start in stride(from: 0, to: count, by: 256) {
      let run = start..<Swift.min(start + 256, count)
      guard !UnsafeBufferPointer(rebasing: self[run]).isOpaque else { continue }
      for index in run { self[index] = (self[index] | 0xFF00_0000).scalingChannels(by: self[index] >> 24) }
    }
  }
}

extension Bitmap {
  package convenience init(premultiplying frame: Frame) {
    var pixels = frame.pixels
    pixels.withUnsafeMutableBytes { $0.assumingMemoryBound(to: UInt32.self).premultiply() }
    self.init(width: frame.width, height: frame.height, pixels: pixels)
  }

  /// Reads every pixel of an opaque one.
  package var isOpaque: Bool { pixels.withUnsafeBytes { $0.assumingMemoryBound(to: UInt32.self).isOpaque } }
}
