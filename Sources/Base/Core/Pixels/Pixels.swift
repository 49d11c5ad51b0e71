/// An immutable picture to draw: premultiplied, gamma-encoded sRGB, four bytes a pixel in RGBA order, rows unpadded.
package final class Bitmap: Sendable {
  package let width: Int
  package let height: Int
  package let pixels: [UInt8]
  package let digest: Digest

  /// Whoever knows a digest of all that the pixels were made from can spare them being hashed.
  package init(width: Int, height: Int, pixels: [UInt8], origin: Digest? = nil) {
    precondition(pixels.count == width * height * 4)
    self.width = width
    self.height = height
    self.pixels = pixels
    digest = (origin ?? Digest().adding(bytes: pixels)).adding(width).adding(height)
  }
}

/// Some rows and columns of a frame.
package typealias FrameArea = (columns: Range<Int>, rows: Range<Int>)

/// A finished frame: sRGB with straight alpha, four bytes a pixel in RGBA order, rows unpadded.
package struct Frame: Equatable, Sendable {
  package let width: Int
  package let height: Int
  package var pixels: [UInt8]

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
    pixels = [UInt8](repeating: 0, count: width * height * 4)
  }
}
