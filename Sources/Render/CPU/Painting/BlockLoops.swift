import FlipbookRaster

extension PixelRect {
  /// Visits the left pixel of each block.
  @inline(__always) func forEachBlock(_ body: (_ x: Int, _ y: Int) -> Void) {
    for y in rows { forBlocks(from: minX, to: maxX) { body($0, y) } }
  }

  /// From left to right, cut at the multiples of a power of two.
  func slices(width: Int) -> [PixelRect] {
    stride(from: minX & -width, to: maxX, by: width).map {
      PixelRect(columns: max($0, minX)..<min($0 + width, maxX), rows: rows)
    }
  }
}

@inline(__always) func forBlocks(from start: Int, to end: Int, _ body: (_ x: Int) -> Void) {
  var x = start
  while x < end {
    body(x)
    x &+= 16
  }
}

extension Coverage {
  var bounds: PixelRect {
    spans.reduce(.empty) { $0.union(PixelRect(minX: $1.minX, minY: $1.y, maxX: $1.maxX, maxY: $1.y + 1)) }
  }

  /// Visits the blocks that are not wholly covered, with their coverage.
  @inline(__always) func forEachOpenBlock(in region: PixelRect, _ body: (Int, Int, Words) -> Void) {
    var next = 0
    for y in region.rows {
      var done = region.minX
      while next < spans.count, case let span = spans[next], span.y == y {
        forBlocks(from: done, to: span.minX) { body($0, y, .zero) }
        if let shares = span.coverage {
          forBlocks(from: span.minX, to: span.maxX) { body($0, y, Words(at: shares + $0)) }
        }
        done = span.maxX
        next = next + 1
      }
      forBlocks(from: done, to: region.maxX) { body($0, y, .zero) }
    }
  }
}
