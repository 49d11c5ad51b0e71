/// Tiles of one row that a shape covers alike.
struct TileRun {
  let row: Int32
  let start: Int32
  let end: Int32
  let coverage: Record
}

/// A shape's coverage in every tile of a grid.
final class CoverageTable {
  /// Stands for a tile that is wholly covered.
  static var whole: Record { 0 }

  private let grid: TileGrid
  private let empty: Record
  private(set) var records: [Record]

  /// `empty` is the coverage of the tiles that no run has.
  init(_ runs: ArraySlice<TileRun>, over grid: TileGrid, empty: Record) {
    self.grid = grid
    self.empty = empty
    records = Array(repeating: empty, count: grid.count)
    for run in runs where grid.tiles.rows.contains(Int(run.row)) {
      for column in (Int(run.start)..<Int(run.end)).clamped(to: grid.tiles.columns) {
        records[grid.index(column: column, row: Int(run.row))] = run.coverage
      }
    }
  }

  subscript(column: Int, row: Int) -> Record {
    grid.holds(column: column, row: row) ? records[grid.index(column: column, row: row)] : empty
  }

  func isEmpty(column: Int, row: Int) -> Bool { self[column, row] == empty }
}
