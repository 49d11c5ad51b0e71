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
    digest = (origin ?? Self.digest(of: pixels)).adding(width).adding(height)
  }

  /// Four sums that do not wait for each other, which is several times as fast as `Digest.adding(bytes:)`.
  private static func digest(of pixels: [UInt8]) -> Digest {
    let raw = pixels.span.bytes
    let whole = pixels.count & ~31
    var a: UInt64 = 1
    var b: UInt64 = 2
    var c: UInt64 = 3
    var d: UInt64 = 4
    for offset in stride(from: 0, to: whole, by: 32) {
      a = scramble(a ^ raw.unsafeLoadUnaligned(fromUncheckedByteOffset: offset, as: UInt64.self))
      b = scramble(b ^ raw.unsafeLoadUnaligned(fromUncheckedByteOffset: offset &+ 8, as: UInt64.self))
      c = scramble(c ^ raw.unsafeLoadUnaligned(fromUncheckedByteOffset: offset &+ 16, as: UInt64.self))
      d = scramble(d ^ raw.unsafeLoadUnaligned(fromUncheckedByteOffset: offset &+ 24, as: UInt64.self))
    }
    return Digest().adding(bits: a).adding(bits: b).adding(bits: c).adding(bits: d).adding(
      bytes: Array(pixels[whole...]))
  }
}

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
