import FlipbookCore
import FlipbookRaster

/// Turns painted bands into RGBA bytes.
enum ByteConversion<L: Lanes> {
  /// `bytes` holds all of `area`, of which the band is a part. Alpha is premultiplied unless `straight`.
  @inline(never) static func write(
    _ band: Surface, of area: PixelRect, to bytes: UnsafeMutableRawBufferPointer, straight: Bool
  ) {
    guard let base = bytes.baseAddress else { return }
    let part = band.bounds.intersection(area)
    let whole = part.minX &+ part.width & ~15
    // The processor cannot foresee the jump from one short row to the next.
    let lookahead = area.width * 4 * 4
    for y in band.bounds.rows {
      let row = band[y]
      let line = base + ((y - area.minY) * area.width - area.minX) * 4
      var x = part.minX
      while x < whole {
        let (first, second) = packed(row.load(x), straight: straight)
        L.prefetch(line + (x &* 4 &+ lookahead))
        first.store(at: line + x &* 4)
        second.store(at: line + (x &* 4 &+ 32))
        x &+= 16
      }
      guard whole < part.maxX else { continue }
      withUnsafeBytes(of: packed(row.load(whole), straight: straight)) {
        UnsafeMutableRawBufferPointer(start: line + whole * 4, count: (part.maxX - whole) * 4)
          .copyMemory(from: UnsafeRawBufferPointer(rebasing: $0.prefix((part.maxX - whole) * 4)))
      }
    }
  }

  /// `bytes` holds all of `area`, whose origin is zero.
  static func fill(_ blocks: PixelRect, of area: PixelRect, in bytes: UnsafeMutableRawBufferPointer, with pixel: UInt32)
  {
    let part = blocks.intersection(area)
    let pixels = bytes.assumingMemoryBound(to: UInt32.self)
    for y in part.rows {
      pixels.baseAddress?.advanced(by: y * area.width + part.minX).update(repeating: pixel, count: part.width)
    }
  }

  @inline(__always) private static func packed(_ painted: Block<L>, straight: Bool) -> (Words, Words) {
    let block = (straight && !painted.isOpaque ? straightened(painted) : painted).product(Words(repeating: 510))
    return L.bytes(block.red, block.green, block.blue, block.alpha)
  }

  /// A pixel whose alpha rounds to no level at all is black.
  @inline(__always) private static func straightened(_ block: Block<L>) -> Block<L> {
    let visible = (Words(repeating: 32) &- block.alpha) &>> 15
    if L.isZero(visible) { return .clear }
    var straight = Block<L>(block.red & visible, block.green & visible, block.blue & visible, .zero).divided(
      by: block.alpha)
    straight.alpha = block.alpha
    return straight
  }
}

extension Painter {
  /// The four bytes of a frame's pixel at the origin.
  func pixel(of draws: [Draw]) -> UInt32 {
    let area = PixelRect(minX: 0, minY: 0, maxX: 1, maxY: 1)
    var pixel: UInt32 = 0
    withUnsafeMutableBytes(of: &pixel) { bytes in
      paintBands(draws, over: area) { ByteConversion<L>.write($0, of: area, to: bytes, straight: true) }
    }
    return pixel
  }
}
