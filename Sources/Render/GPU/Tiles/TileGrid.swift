import FlipbookCore
import FlipbookRaster

/// The tiles that an area touches. All grids line up, with a corner at pixel (0, 0).
struct TileGrid {
  static var side: Int { 16 }

  /// Counted in tiles.
  let tiles: PixelRect

  init(over area: PixelRect) {
    tiles =
      area.isEmpty
      ? .empty
      : PixelRect(
        minX: area.minX >> 4, minY: area.minY >> 4, maxX: (area.maxX &+ 15) >> 4, maxY: (area.maxY &+ 15) >> 4)
  }

  var count: Int { tiles.area }

  @inline(__always) func holds(column: Int, row: Int) -> Bool {
    column >= tiles.minX && column < tiles.maxX && row >= tiles.minY && row < tiles.maxY
  }

  @inline(__always) func index(column: Int, row: Int) -> Int {
    (row &- tiles.minY) &* tiles.width &+ column &- tiles.minX
  }

  /// Lists for each tile, in their order, those of `count` records whose bounds touch it. Returns the table of where
  /// each tile's list starts, and the last ends.
  @inline(__always)
  func list(_ count: Int, from first: Record, stride: Int, in words: WordBuffer, bounds: (Int) -> PixelRect)
    throws(Diagnostic) -> Record
  {
    @inline(__always) func forEachTile(of item: Int, _ body: (Int) -> Void) {
      let touched = TileGrid(over: bounds(item)).tiles.intersection(tiles)
      for row in touched.rows { for column in touched.columns { body(index(column: column, row: row)) } }
    }
    var places = [Int32](repeating: 0, count: self.count)
    for item in 0..<count { forEachTile(of: item) { places[$0] &+= 1 } }
    let table = try words.addLists(lengths: &places)
    for item in 0..<count {
      forEachTile(of: item) {
        words.start[Int(places[$0])] = first &+ Record(truncatingIfNeeded: item &* stride)
        places[$0] &+= 1
      }
    }
    return table
  }
}

extension WordBuffer {
  /// Adds room for lists, and a table of where each starts and the last ends. Each length becomes its list's start.
  func addLists(lengths: inout [Int32]) throws(Diagnostic) -> Record {
    let total = lengths.reduce(0) { $0 &+ Int($1) }
    try checkRoom(for: total + lengths.count + 1)
    var start = next
    _ = extend(by: total)
    for index in lengths.indices { (lengths[index], start) = (start, start &+ lengths[index]) }
    return record { [lengths, start] in
      $0.add(all: lengths)
      $0.add(start)
    }
  }
}
