import FlipbookCore
import FlipbookRaster

/// Turns painted bands into RGBA bytes.
enum ByteConversion<L: Lanes> {
  /// `bytes` holds all of `area`, of which the band is some rows. Alpha is premultiplied unless `straight`.
  static func write(_ band: Surface, of area: PixelRect, to bytes: UnsafeMutableRawBufferPointer, straight: Bool) {
    guard let base = bytes.baseAddress else { return }
    let whole = area.minX &+ area.width & ~15
    for y in band.bounds.rows {
      let (row, line) = (band[y], base + ((y - area.minY) * area.width - area.minX) * 4)
      for x in stride(from: area.minX, to: whole, by: 16) {
        let (first, second) = packed(row.load(x), straight: straight)
        first.store(at: line + x &* 4)
        second.store(at: line + (x &* 4 &+ 32))
      }
      guard whole < area.maxX else { continue }
      withUnsafeBytes(of: packed(row.load(whole), straight: straight)) {
        UnsafeMutableRawBufferPointer(start: line + whole * 4, count: (area.maxX - whole) * 4)
          .copyMemory(from: UnsafeRawBufferPointer(rebasing: $0.prefix((area.maxX - whole) * 4)))
      }
    }
  }

  @inline(__always) private static func packed(_ painted: Block<L>, straight: Bool) -> (Words, Words) {
    let block = straight && !painted.isOpaque ? straightened(painted) : painted
    @inline(__always) func byte(_ channel: Words) -> Words {
      L.product(L.clamp(channel, .zero, .unit), Words(repeating: 510))
    }
    return L.interleave(byte(block.red) | byte(block.green) &<< 8, byte(block.blue) | byte(block.alpha) &<< 8)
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
