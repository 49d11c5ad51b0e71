import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// For each tile of the canvas, a digest of the draws that show in it. Tiles with one digest have the same pixels.
struct TileMap {
  /// What is to be done so that one frame becomes another.
  struct Work {
    /// Aligned to blocks, from the top down.
    var painted: [PixelRect] = []
    /// These show the background alone.
    var bare: [PixelRect] = []
  }

  private static var tileWidth: Int { TileCoverage.tileWidth }
  private static var tileHeight: Int { TileCoverage.tileHeight }
  /// Each run of tiles has a cost of its own, so a gap of fewer than these is painted too.
  private static var leastGap: Int { 4 }

  private let canvas: PixelRect
  private let columns: Int
  private let rows: Int
  private let blank: Fingerprint
  private let tiles: [Fingerprint]

  init(_ plan: DisplayList) {
    canvas = plan.canvas
    columns = (canvas.width - 1) / Self.tileWidth + 1
    rows = (canvas.height - 1) / Self.tileHeight + 1
    var digests = TileDigests(plan, columns: columns, rows: rows)
    blank = digests.blank
    for index in plan.background.count..<plan.draws.count { digests.add(plan.draws[index]) }
    tiles = digests.prints
  }

  /// The share of the tiles that are the same as in `other`.
  func stillShare(since other: TileMap?) -> Double {
    guard let other, other.canvas == canvas else { return 0 }
    return Double(tiles.indices.count { tiles[$0].isSame(as: other.tiles[$0]) }) / Double(tiles.count)
  }

  /// No rectangle crosses a multiple of `pieceHeight`. Without an earlier map all is to be done.
  func work(since earlier: TileMap?, pieceHeight: Int) -> Work {
    var work = Work()
    var paintedAbove = 0
    var bareAbove = 0
    for row in 0..<rows {
      let first = row * columns
      func hasChanged(_ column: Int) -> Bool {
        earlier?.tiles[first + column].isSame(as: tiles[first + column]) != true
      }
      let painted = runs(gap: Self.leastGap) { hasChanged($0) && !tiles[first + $0].isSame(as: blank) }
      let bare = runs(gap: 1) { column in hasChanged(column) && !painted.contains { $0.contains(column) } }
      let continues = row * Self.tileHeight % pieceHeight != 0
      append(painted, row: row, to: &work.painted, countAbove: &paintedAbove, continues: continues)
      append(bare, row: row, to: &work.bare, countAbove: &bareAbove, continues: continues)
    }
    return work
  }

  private func runs(gap: Int, where isChosen: (Int) -> Bool) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    for column in 0..<columns where isChosen(column) {
      if let last = runs.last, column - last.upperBound < gap {
        runs[runs.count - 1] = last.lowerBound..<column + 1
      } else {
        runs.append(column..<column + 1)
      }
    }
    return runs
  }

  /// Runs like those of the row above make its rectangles taller.
  private func append(
    _ runs: [Range<Int>], row: Int, to areas: inout [PixelRect], countAbove: inout Int, continues: Bool
  ) {
    let new = runs.map {
      PixelRect(
        minX: $0.lowerBound * Self.tileWidth, minY: row * Self.tileHeight, maxX: $0.upperBound * Self.tileWidth,
        maxY: (row + 1) * Self.tileHeight
      ).intersection(canvas.blockAligned)
    }
    if continues, areas.suffix(countAbove).elementsEqual(new, by: { $0.columns == $1.columns }) {
      for (index, area) in zip(areas.count - countAbove..<areas.count, new) { areas[index].maxY = area.maxY }
    } else {
      areas += new
    }
    countAbove = new.count
  }
}
