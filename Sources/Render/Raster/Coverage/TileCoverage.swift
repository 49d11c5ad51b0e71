import FlipbookCore

/// Which tiles a large shape misses, and which it covers wholly. Tiles lie on a grid from the origin.
package struct TileCoverage {
  package enum State {
    case clear, solid, mixed
  }

  @inlinable package static var tileWidth: Int { 64 }
  @inlinable package static var tileHeight: Int { 16 }

  package let firstColumn: Int
  package let firstRow: Int
  package let columns: Int
  /// Row by row, over the shape's bounds.
  package let states: [State]

  /// `nil` for a shape so small or so detailed that few tiles would be spared.
  init?(of edges: [Shape.Edge], within bounds: PixelRect) {
    guard bounds.area >= 16384, !edges.isEmpty, edges.count <= bounds.area / 64 else { return nil }
    (firstColumn, firstRow) = (bounds.minX >> 6, bounds.minY >> 4)
    let (left, top) = (bounds.minX & 63, (bounds.minY & 15) << 14)
    let (columns, rows) = ((left + bounds.width + 63) >> 6, (bounds.minY & 15 + bounds.height + 15) >> 4)
    var states = [State](repeating: .clear, count: columns * rows)
    // Each piece of an edge adds a hash of its lower end and takes away one of its upper end, for the tiles on its right.
    // Ends that meet cancel, so a sum tells whether the winding is the same all down a tile's side.
    var steps = [UInt64](repeating: 0, count: (columns + 1) * rows)
    func column(at x: Float) -> Int { (left + Int(max(0, min(x, Float(bounds.width - 1))))) >> 6 }
    for edge in edges {
      let (start, end) = (top + Int(edge.top), top + Int(edge.bottom))
      let isOnGrid = edge.slope == 0 && Int(exactly: edge.topX).map { (left + $0) & 63 } == 0
      for row in start >> 18...(end - 1) >> 18 {
        let (from, to) = (max(start, row << 18), min(end, (row + 1) << 18))
        var next = isOnGrid ? (left + Int(edge.topX)) >> 6 : 0
        if !isOnGrid {
          let (upper, lower) = (
            edge.topX + Float(from - start) * edge.slope, edge.topX + Float(to - start) * edge.slope
          )
          next = column(at: max(upper, lower) + 2) + 1
          for crossed in column(at: min(upper, lower) - 1)..<next { states[row * columns + crossed] = .mixed }
        }
        let step = scramble(UInt64(to - row << 18)) &- scramble(UInt64(from - row << 18))
        steps[row * (columns + 1) + next] &+= edge.winding > 0 ? step : 0 &- step
      }
    }
    let whole = scramble(1 << 18) &- scramble(0)
    for row in 0..<rows {
      var sum = UInt64(0)
      for column in 0..<columns {
        sum &+= steps[row * (columns + 1) + column]
        guard sum != 0, states[row * columns + column] == .clear else { continue }
        states[row * columns + column] = sum == whole || sum == 0 &- whole ? .solid : .mixed
      }
    }
    (self.columns, self.states) = (columns, states)
  }
}
