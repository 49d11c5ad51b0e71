import FlipbookCore
import FlipbookRaster

/// Turns painted bands into RGBA bytes.
enum ByteConversion<L: Lanes> {
  /// `bytes` holds all of `area`, of which the band is a part. Alpha is premultiplied unless `straight`.
  static func write(_ band: Surface, of area: PixelRect, to bytes: UnsafeMutableRawBufferPointer, straight: Bool) {
    guard let base = bytes.baseAddress else { return }
    let part = band.bounds.intersection(area)
    let whole = part.minX &+ part.width & ~15
    for y in band.bounds.rows {
      let (row, line) = (band[y], base + ((y - area.minY) * area.width - area.minX) * 4)
      for x in stride(from: part.minX, to: whole, by: 16) {
        let (first, second) = packed(row.load(x), straight: straight)
        first.store(at: line + x &* 4)
        second.store(at: line + (x &* 4 &+ 32))
      }
      guard whole < part.maxX else { continue }
      withUnsafeBytes(of: packed(row.load(whole), straight: straight)) {
        UnsafeMutableRawBufferPointer(start: line + whole * 4, count: (part.maxX - whole) * 4)
          .copyMemory(from: UnsafeRawBufferPointer(rebasing: $0.prefix((part.maxX - whole) * 4)))
      }
    }
  }

  /// Copies the top row of `area`, whose origin is zero, to all other pixels that lie outside `hole`.
  static func repeatTopRow(of area: PixelRect, around hole: PixelRect, in bytes: UnsafeMutableRawBufferPointer) {
    guard let top = bytes.baseAddress else { return }
    for y in area.rows.dropFirst() {
      let (line, gap) = (top + y * area.width * 4, hole.rows.contains(y) ? hole.columns : 0..<0)
      memcpy(line, top, gap.lowerBound * 4)
      memcpy(line + gap.upperBound * 4, top, (area.width - gap.upperBound) * 4)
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
