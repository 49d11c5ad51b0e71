import FlipbookCore
import FlipbookRaster

/// Writes what coverage.glsl needs for each tile of a shape: the pieces of edges in it, and the winding on its left.
final class ShapeTiler {
  private let words: WordBuffer
  private let empty: Record
  private var cutter: TilePieces = TilePieces()
  private var allRuns: [TileRun] = []
  private var known: [Digest: Range<Int>] = [:]
  /// For each row of pixels, the heights of all pieces to the left of the tile at hand.
  private let windings: UnsafeMutablePointer<Int32> = .allocate(capacity: TileGrid.side)

  init(words: WordBuffer) {
    self.words = words
    empty = words.record { $0.add(all: [Int32](repeating: 0, count: 2)) }
  }

  deinit { windings.deallocate() }

  /// The tiles of which it covers anything.
  func runs(of shape: Shape) throws(Diagnostic) -> ArraySlice<TileRun> {
    if let range = known[shape.digest] { return allRuns[range] }
    let start = allRuns.count
    if !cutter.cut(shape, limit: words.room / 2) { try words.checkRoom(for: cutter.pieces.count * 2) }
    let tiles = TileGrid(over: shape.bounds).tiles
    let isEvenOdd = shape.rule == .evenOdd
    for row in tiles.rows { sweep(row: row, of: tiles, isEvenOdd: isEvenOdd) }
    known[shape.digest] = start..<allRuns.count
    return allRuns[start...]
  }

  func table(of shape: Shape, over area: PixelRect) throws(Diagnostic) -> CoverageTable {
    CoverageTable(try runs(of: shape), over: TileGrid(over: area), empty: empty)
  }

  private func sweep(row: Int, of tiles: PixelRect, isEvenOdd: Bool) {
    windings.update(repeating: 0, count: TileGrid.side)
    let lasts = cutter.lasts
    let offset = (row - tiles.minY) * tiles.width - tiles.minX
    var column = tiles.minX
    while column < tiles.maxX {
      let start = column
      let last = lasts[offset &+ column]
      column &+= 1
      while last < 0, column < tiles.maxX, lasts[offset &+ column] < 0 { column &+= 1 }
      guard let coverage = coverage(upTo: last, isEvenOdd: isEvenOdd) else { continue }
      allRuns.append(
        TileRun(
          row: Int32(truncatingIfNeeded: row), start: Int32(truncatingIfNeeded: start),
          end: Int32(truncatingIfNeeded: column), coverage: coverage))
    }
  }

  /// Of the tile that ends with this piece, which is then added to the windings. `nil` if nothing is covered.
  private func coverage(upTo last: Int32, isEvenOdd: Bool) -> Record? {
    let pixel = TilePieces.pixel
    let winding = windings[0]
    var differences: Int32 = 0
    for row in 0..<TileGrid.side { differences |= windings[row] ^ winding }
    if last < 0, differences == 0, winding & (pixel - 1) == 0 {
      return (isEvenOdd ? winding & pixel : winding) == 0 ? nil : CoverageTable.whole
    }
    let record = words.next
    let rowCount = differences == 0 ? 1 : TileGrid.side
    (words.extend(by: 1 + rowCount) + 1).update(from: windings, count: rowCount)
    let pieces = cutter.pieces
    var index = last
    var count = Int32(0)
    while index >= 0 {
      let piece = pieces[Int(index)]
      words.add(bits: SIMD4(lowHalf: piece.ys, highHalf: piece.xs))
      let from = Int32(piece.ys.x)
      let to = Int32(piece.ys.y)
      for row in Int32(0)..<16 {
        let top = row &* pixel
        windings[Int(row)] &+= min(max(to &- top, 0), pixel) &- min(max(from &- top, 0), pixel)
      }
      index = piece.previous
      count = count &+ 1
    }
    words.start[Int(record)] = count << 2 | (isEvenOdd ? 2 : 0) | (differences == 0 ? 0 : 1)
    return record
  }
}
