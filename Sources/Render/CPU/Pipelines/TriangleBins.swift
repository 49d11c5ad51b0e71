import FlipbookRaster

/// For each square tile of a target, row by row, the triangles whose boxes meet it, in order.
struct TriangleBins {
  private let columns: Int
  /// Where each tile's entries start, and where the last one's end.
  private let starts: [UInt32]
  private let entries: [UInt32]

  /// A tile is `1 << shift` pixels wide.
  init(_ triangles: [ScreenTriangle], in bounds: PixelRect, shift: Int) {
    let columns = (bounds.width - 1) >> shift + 1
    var ends = [UInt32](repeating: 0, count: columns * ((bounds.height - 1) >> shift + 1) + 1)
    for triangle in triangles {
      let tiles = triangle.tiles(shift: shift)
      for row in tiles.rows { for column in tiles.columns { ends[row * columns + column + 1] += 1 } }
    }
    for index in ends.indices.dropFirst() { ends[index] += ends[index - 1] }
    self.columns = columns
    starts = ends
    var entries = [UInt32](repeating: 0, count: Int(ends[ends.count - 1]))
    for index in triangles.indices {
      let tiles = triangles[index].tiles(shift: shift)
      for row in tiles.rows {
        for column in tiles.columns {
          entries[Int(ends[row * columns + column])] = UInt32(truncatingIfNeeded: index)
          ends[row * columns + column] += 1
        }
      }
    }
    self.entries = entries
  }

  subscript(column: Int, row: Int) -> ArraySlice<UInt32> {
    entries[Int(starts[row * columns + column])..<Int(starts[row * columns + column + 1])]
  }
}
