import FlipbookCore

/// Pixels on their way from a decoder to a `Bitmap`: four bytes each, rows unpadded.
struct PixelGrid {
  let width: Int
  let height: Int
  var bytes: [UInt8]

  init(width: Int, height: Int) {
    self.width = width
    self.height = height
    bytes = [UInt8](repeating: 0, count: width * height * 4)
  }

  /// Each pixel as one number, with red in its low byte and alpha in its high one.
  mutating func withPixels(_ body: (UnsafeMutableBufferPointer<UInt32>) -> Void) {
    bytes.withUnsafeMutableBytes { body($0.assumingMemoryBound(to: UInt32.self)) }
  }

  mutating func premultiply() { withPixels { $0.premultiply() } }

  mutating func unpremultiply() {
    for index in bytes.indices where index % 4 != 3 && (1..<255).contains(bytes[index | 3]) {
      bytes[index] = UInt8(clamping: (255 * Int(bytes[index]) + Int(bytes[index | 3]) / 2) / Int(bytes[index | 3]))
    }
  }

  /// From inks that are inverted, as the light that each lets through, to opaque colours.
  mutating func multiplyInks() {
    withPixels { pixels in
      for index in pixels.indices { pixels[index] = pixels[index].scalingChannels(by: pixels[index] >> 24) | 255 << 24 }
    }
  }

  /// Cairo puts blue first.
  mutating func swapRedAndBlue() {
    withPixels { pixels in
      for index in pixels.indices {
        let redAndBlue: UInt32 = pixels[index] & 0x00FF_00FF
        pixels[index] = (pixels[index] ^ redAndBlue) | redAndBlue &<< 16 | redAndBlue &>> 16
      }
    }
  }

  /// The pixels must be premultiplied by now.
  func bitmap(turned orientation: Orientation) -> Bitmap {
    guard orientation != Orientation() else { return Bitmap(width: width, height: height, pixels: bytes) }
    var upright = orientation.swapsAxes ? Self(width: height, height: width) : Self(width: width, height: height)
    let columns = upright.width
    let rows = upright.height
    let right = orientation.flipsX ? -1 : 1
    let down = orientation.flipsY ? -width : width
    let first = (orientation.flipsX ? width - 1 : 0) + (orientation.flipsY ? (height - 1) * width : 0)
    let (columnStep, rowStep) = orientation.swapsAxes ? (down, right) : (right, down)
    bytes.withUnsafeBytes { raw in
      let source = raw.assumingMemoryBound(to: UInt32.self)
      upright.withPixels { target in
        // In strips, so that reading down the columns stays in the processor's cache.
        for left in stride(from: 0, to: columns, by: 64) {
          for y in 0..<rows {
            let from = first + y * rowStep
            let to = y * columns
            for x in left..<min(left + 64, columns) { target[to &+ x] = source[from &+ x &* columnStep] }
          }
        }
      }
    }
    return Bitmap(width: columns, height: rows, pixels: upright.bytes)
  }
}

extension PixelGrid {
  init(width: Int, height: Int, premultiplying straight: consuming [UInt8]) {
    self.width = width
    self.height = height
    bytes = straight
    premultiply()
  }
}
