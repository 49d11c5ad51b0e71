import FlipbookCore
import FlipbookRaster

/// What the paint kernel is to do in each tile of one pass. A group reaches only the tiles that it has commands in.
final class CommandLists {
  private struct Entry {
    let tile: Int32
    let record: Record
    let coverage: Record
  }

  private struct Group {
    let opening: Record
    let clip: CoverageTable?
    /// Whether it is open in all the tiles that it ever will be.
    var isSealed: Bool = false
    var tiles: [(index: Int32, coverage: Record)] = []

    /// Where a clip covers all, its content is painted as if there were none.
    func matters(under coverage: Record) -> Bool { clip == nil || coverage != CoverageTable.whole }
  }

  let bounds: PixelRect
  let grid: TileGrid
  /// The highest of the surfaces that the commands read.
  private(set) var level: Int = 0
  private(set) var greatestDepth: Int = 0
  private var entries: [Entry] = []
  private var groups: [Group] = []
  /// For each tile: the words of its list, its first entry that is not hidden, and the groups that are open in it.
  private var lengths: [Int32]
  private var firsts: [Int32]
  private var depths: [Int32]

  init(over bounds: PixelRect) {
    self.bounds = bounds
    grid = TileGrid(over: bounds)
    lengths = Array(repeating: 0, count: grid.count)
    firsts = lengths
    depths = lengths
    entries.reserveCapacity(grid.count * 2)
  }

  var depth: Int32 { Int32(groups.count) }
  var wordCount: Int { entries.count * 2 }

  func kinds(in words: WordBuffer) -> PaintCommand.Set {
    PaintCommand.Set(rawValue: entries.reduce(0) { $0 | 1 << words.start[Int($1.record)] })
  }

  func read(_ surface: DeviceSurface) { level = max(level, surface.level) }

  /// An ink that `hides` lets nothing show through where it covers a tile.
  func add(_ ink: Record, in runs: ArraySlice<TileRun>, hides: Bool = false) {
    add(in: runs, hides: hides) { _, _ in ink }
  }

  @inline(__always) func add(in runs: ArraySlice<TileRun>, hides: Bool, ink: (_ column: Int, _ row: Int) -> Record) {
    let tiles = grid.tiles
    let isGrouped = !groups.isEmpty
    for run in runs where run.row >= tiles.minY && run.row < tiles.maxY {
      let covers = hides && !isGrouped && run.coverage == CoverageTable.whole
      let row = Int(run.row)
      var column = max(Int(run.start), tiles.minX)
      while column < min(Int(run.end), tiles.maxX) {
        let tile = grid.index(column: column, row: row)
        if covers {
          lengths[tile] = 0
          firsts[tile] = Int32(truncatingIfNeeded: entries.count)
        }
        if !isGrouped || depths[tile] == depth || openGroups(column: column, row: row) {
          append(ink(column, row), run.coverage, to: tile)
        }
        column &+= 1
      }
    }
  }

  /// Adds the command to the tiles that a table over the same grid does not wholly cover. No group is open.
  func add(_ record: Record, outside table: CoverageTable) {
    for (tile, coverage) in table.records.enumerated() where coverage != CoverageTable.whole {
      append(record, coverage, to: tile)
    }
  }

  func open(with opening: Record, clip: CoverageTable? = nil) {
    groups.append(Group(opening: opening, clip: clip))
    greatestDepth = max(greatestDepth, groups.count)
  }

  /// Opens a group in the tiles where the innermost is open, and in no others.
  func openWherePainted(with opening: Record) {
    let tiles = groups[groups.count - 1].tiles
    open(with: opening)
    (groups[groups.count - 1].tiles, groups[groups.count - 1].isSealed) = (tiles, true)
    for tile in tiles {
      append(opening, CoverageTable.whole, to: Int(tile.index))
      depths[Int(tile.index)] += 1
    }
  }

  func close(with closing: Record?) {
    let group = groups.removeLast()
    for (tile, coverage) in group.tiles {
      depths[Int(tile)] -= 1
      if let closing, group.matters(under: coverage) { append(closing, coverage, to: Int(tile)) }
    }
  }

  /// Returns the table of where each tile's list starts.
  func write(to words: WordBuffer) throws(Diagnostic) -> Record {
    var places = lengths
    let table = try words.addLists(lengths: &places)
    let start = words.start
    let firsts = firsts
    for (index, entry) in entries.enumerated() where index >= firsts[Int(entry.tile)] {
      let place = Int(places[Int(entry.tile)])
      (start[place], start[place &+ 1]) = (entry.record, entry.coverage)
      places[Int(entry.tile)] &+= 2
    }
    return table
  }

  @inline(__always) private func append(_ record: Record, _ coverage: Record, to tile: Int) {
    entries.append(Entry(tile: Int32(truncatingIfNeeded: tile), record: record, coverage: coverage))
    lengths[tile] &+= 2
  }

  /// False if one of them lets nothing into the tile.
  private func openGroups(column: Int, row: Int) -> Bool {
    let tile = grid.index(column: column, row: row)
    let closed = Int(depths[tile])..<groups.count
    for index in closed where groups[index].isSealed || groups[index].clip?.isEmpty(column: column, row: row) == true {
      return false
    }
    for index in closed {
      let coverage = groups[index].clip?[column, row] ?? CoverageTable.whole
      groups[index].tiles.append((Int32(truncatingIfNeeded: tile), coverage))
      if groups[index].matters(under: coverage) { append(groups[index].opening, CoverageTable.whole, to: tile) }
    }
    depths[tile] = depth
    return true
  }
}
