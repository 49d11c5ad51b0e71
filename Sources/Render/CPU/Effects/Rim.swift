import FlipbookCore
import FlipbookRaster

/// The pixels that a shaded area covers in part. Content that fills the area has that coverage in it already, so there
/// it is divided out of what the shader reads, and what the shader returns is multiplied by it.
enum Rim<L: Lanes> {
  /// Content may cover more of a pixel than the area does, where edges coincide or a shadow spills. None of it is lost.
  @inline(__always) static func share(coverage: Words, content: Block<L>) -> Words {
    L.min(L.max(coverage, content.greatest), .unit)
  }

  /// The block as it would be if its pixels were wholly covered.
  @inline(__always) static func filled(_ block: Block<L>, share: Words) -> Block<L> {
    L.isZero(block.greatest) ? block : block.divided(by: share)
  }

  /// The pixels of `area` whose share is neither 0 nor 1, in as few rectangles as come easily.
  static func pieces(of shares: Surface, in area: PixelRect) -> [PixelRect] {
    var pieces: [PixelRect] = []
    func add(_ run: PixelRect) {
      let above = pieces.indices.suffix(4).last { pieces[$0].maxY == run.minY && pieces[$0].columns == run.columns }
      if let above { pieces[above].maxY = run.maxY } else { pieces.append(run) }
    }
    for y in area.rows {
      let row = shares[y].address(0)
      var x = area.minX
      while x < area.maxX {
        if x & 15 == 0, L.isZero(Words(at: row + x) & 16383) {
          x += 16
          continue
        }
        let start = x
        while x < area.maxX, row[x] & 16383 != 0 { x += 1 }
        if x > start { add(PixelRect(minX: start, minY: y, maxX: x, maxY: y + 1)) } else { x += 1 }
      }
    }
    return pieces
  }
}
