import FlipbookCore

/// Straight RGBA, with red in the lowest byte.
typealias Pixels = UnsafeMutableBufferPointer<UInt32>

extension Frame {
  func withPixels<Value>(_ body: (UnsafeBufferPointer<UInt32>) -> Value) -> Value {
    pixels.withUnsafeBytes { $0.withMemoryRebound(to: UInt32.self, body) }
  }

  /// Copies the frame if the composer has kept it.
  mutating func changePixels<Value>(_ body: (Pixels) -> Value) -> Value {
    pixels.withUnsafeMutableBytes { $0.withMemoryRebound(to: UInt32.self, body) }
  }
}

/// What a format could not keep of a frame's alpha.
enum AlphaLoss: Sendable {
  case flattened, cut
}

/// The loops are plain enough for the compiler to vectorise.
extension Pixels {
  /// Puts the pixels on black.
  func flatten() {
    guard let pixels = baseAddress else { return }
    for index in 0..<count {
      pixels[index] = pixels[index].scalingChannels(by: pixels[index] >> 24) | 0xFF00_0000
    }
  }

  /// Makes each pixel clear or opaque, whichever is nearer. An edge keeps its own colour, so it has no halo.
  func cutOut() -> AlphaLoss? {
    guard let pixels = baseAddress else { return nil }
    var partial: UInt32 = 0
    for index in 0..<count {
      let pixel = pixels[index]
      let alpha = pixels[index] >> 24
      partial |= alpha &* (255 &- alpha)
      pixels[index] = alpha < 128 ? 0 : pixel | 0xFF00_0000
    }
    return partial == 0 ? nil : .cut
  }

  /// Copies visible pixels two steps into the clear ones, whose black would otherwise leak into the edges when chroma
  /// is halved. Save the alpha first.
  func bleed(width: Int) {
    guard let pixels = baseAddress else { return }
    for step in [1, width, 1, width] {
      let later = pixels + step
      let pairs = count - step
      // Each loop reads a pixel before it writes it, so a colour travels one step.
      for i in 0..<pairs { pixels[i] = pixels[i] >> 24 == 0 ? later[i] : pixels[i] }
      for i in (0..<pairs).reversed() { later[i] = later[i] >> 24 == 0 ? pixels[i] : later[i] }
    }
  }
}
