import FlipbookRaster

/// A shape's edges, cut at the borders of tiles. Lengths are whole numbers of 1/2,048 pixel, so that what the edges of
/// a closed outline add to a row cancels exactly.
struct TilePieces: ~Copyable {
  /// Its two ends, from the tile's corner. One that runs downward adds to the winding on its right.
  struct Piece {
    let ys: SIMD2<UInt16>
    let xs: SIMD2<UInt16>
    /// The one before it in its tile, or -1.
    let previous: Int32
  }

  static var pixel: Int32 { 2048 }
  private static var tileShift: Int32 { 15 }

  private(set) var pieces: [Piece] = []
  /// The last piece of each of the shape's tiles, or -1.
  private(set) var lasts: [Int32] = []
  private var edges: UnsafeMutableBufferPointer<Shape.Edge> = .allocate(capacity: 256)
  private var columns: Int32 = 0

  deinit { edges.deallocate() }

  /// False if they come to more than `limit`.
  mutating func cut(_ shape: Shape, limit: Int) -> Bool {
    let grid = TileGrid(over: shape.bounds)
    pieces.removeAll(keepingCapacity: true)
    lasts.removeAll(keepingCapacity: true)
    lasts.append(contentsOf: repeatElement(-1, count: grid.count))
    columns = Int32(grid.tiles.width)
    if edges.count < shape.edgeLimit {
      edges.deallocate()
      edges = .allocate(capacity: shape.edgeLimit * 2)
    }
    guard let room = edges.baseAddress else { return true }
    let drop = Int32(shape.bounds.minY & 15) * Self.pixel
    let width = Float(shape.bounds.width)
    for index in 0..<shape.copyEdges(to: room) {
      add(room[index], drop: drop, width: width)
      guard pieces.count <= limit else { return false }
    }
    return true
  }

  /// `drop` is how far the shape's top lies below that of its first tile.
  @inline(__always) private mutating func add(_ edge: Shape.Edge, drop: Int32, width: Float) {
    let top = (edge.top &+ 4) >> 3 &+ drop
    let bottom = (edge.bottom &+ 4) >> 3 &+ drop
    guard top < bottom else { return }
    @inline(__always) func place(_ x: Float) -> Int32 {
      NativeLanes.truncated((x > 0 ? min(x, width) : 0) * Float(Self.pixel) + 0.5)
    }
    let slope = edge.slope * Float(edge.bottom &- edge.top) / Float(bottom &- top)
    var x = place(edge.topX)
    var y = top
    repeat {
      let row = y >> Self.tileShift
      let rowTop = row << Self.tileShift
      let endY = min((row &+ 1) << Self.tileShift, bottom)
      let endX = place(edge.topX + Float(endY &- top) * slope)
      let upper = SIMD2(x, y &- rowTop)
      let lower = SIMD2(endX, endY &- rowTop)
      add(from: x <= endX ? upper : lower, to: x <= endX ? lower : upper, row: row, isDown: edge.winding > 0)
      x = endX
      y = endY
    } while y < bottom
  }

  /// Within one row of tiles, from left to right. What lies on the shape's right side has no pixel to its right.
  @inline(__always) private mutating func add(from left: SIMD2<Int32>, to right: SIMD2<Int32>, row: Int32, isDown: Bool)
  {
    var from = left
    var column = left.x >> Self.tileShift
    while column < columns {
      let start = column << Self.tileShift
      let border = (column &+ 1) << Self.tileShift
      var to = right
      if right.x > border {
        let share = Float(border &- left.x) / Float(right.x &- left.x)
        to = SIMD2(border, NativeLanes.truncated(Float(left.y) + Float(right.y &- left.y) * share + 0.5))
      }
      if to.y != from.y {
        let (first, second) = (to.y > from.y) == isDown ? (from, to) : (to, from)
        let tile = Int(row &* columns &+ column)
        let piece = Piece(
          ys: SIMD2(UInt16(truncatingIfNeeded: first.y), UInt16(truncatingIfNeeded: second.y)),
          xs: SIMD2(UInt16(truncatingIfNeeded: first.x &- start), UInt16(truncatingIfNeeded: second.x &- start)),
          previous: lasts[tile])
        lasts[tile] = Int32(truncatingIfNeeded: pieces.count)
        pieces.append(piece)
      }
      guard right.x > border else { return }
      from = to
      column = column &+ 1
    }
  }
}
