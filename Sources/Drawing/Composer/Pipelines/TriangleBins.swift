import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// For each square tile of a target, row by row, the triangles whose boxes meet it, in order.
package struct TriangleBins {
  /// Counted in squares of 16 pixels, so that it is the same for every back end.
  private static let mostSquares: Int = 1 << 24

  package let columns: Int
  /// Where each tile's entries start, and where the last one's end.
  package private(set) var starts: [UInt32]
  package private(set) var entries: [UInt32] = []

  /// A tile is `1 << shift` pixels wide.
  package init(_ triangles: [ScreenTriangle], of pass: PipelinePass, in bounds: PixelRect, shift: Int)
    throws(Diagnostic)
  {
    @inline(__always) func tiles(_ triangle: ScreenTriangle, _ shift: Int) -> PixelRect {
      let box = triangle.bounds
      return PixelRect(
        minX: box.minX &>> shift, minY: box.minY &>> shift, maxX: (box.maxX - 1) &>> shift + 1,
        maxY: (box.maxY - 1) &>> shift + 1)
    }
    guard triangles.reduce(0, { $0 + tiles($1, 4).area }) <= Self.mostSquares else {
      throw Diagnostic(
        rule: "too-much-overdraw", "the triangles of this pass cover more than 4 billion pixels in all",
        hint: "make them smaller, or draw fewer", at: pass.span)
    }
    let columns = (bounds.width - 1) >> shift + 1
    var ends = [UInt32](repeating: 0, count: columns * ((bounds.height - 1) >> shift + 1) + 1)
    for triangle in triangles {
      let tiles = tiles(triangle, shift)
      for row in tiles.rows { for column in tiles.columns { ends[row * columns + column + 1] += 1 } }
    }
    for index in ends.indices.dropFirst() { ends[index] += ends[index - 1] }
    (self.columns, starts) = (columns, ends)
    var entries = [UInt32](repeating: 0, count: Int(ends[ends.count - 1]))
    for index in triangles.indices {
      let tiles = tiles(triangles[index], shift)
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
