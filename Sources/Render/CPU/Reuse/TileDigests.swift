import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Adds draws to the tiles in which they show.
///
/// A large shape counts only where it has pixels, and a flat colour's outline only where that crosses a tile. So a disc
/// that grows changes its rim alone. A clip, a fade or the like follows its parts, in the tiles that have any.
struct TileDigests {
  private static var tileWidth: Int { TileCoverage.tileWidth }
  private static var tileHeight: Int { TileCoverage.tileHeight }

  let blank: Fingerprint
  private(set) var prints: [Fingerprint]
  /// The number of the last draw that was added to each tile.
  private var stamps: [Int32]
  private var count: Int32 = 0
  private let canvas: PixelRect
  private let columns: Int

  init(_ plan: DisplayList, columns: Int, rows: Int) {
    var start = Fingerprint()
    start.add(plan.canvas)
    start.add(plan.background)
    (blank, canvas, self.columns) = (start, plan.canvas, columns)
    prints = Array(repeating: start, count: columns * rows)
    stamps = Array(repeating: 0, count: columns * rows)
  }

  mutating func add(_ draw: borrowing Draw) {
    let opaque = draw.opaque
    if opaque.width >= Self.tileWidth, opaque.height >= Self.tileHeight {
      let whole = PixelRect(
        minX: (opaque.minX + Self.tileWidth - 1) & -Self.tileWidth,
        minY: (opaque.minY + Self.tileHeight - 1) & -Self.tileHeight,
        maxX: opaque.maxX >= canvas.maxX ? canvas.maxX : opaque.maxX & -Self.tileWidth,
        maxY: opaque.maxY >= canvas.maxY ? canvas.maxY : opaque.maxY & -Self.tileHeight)
      Self.forTiles(touching: whole.intersection(canvas), columns, of: nil) { tile, _ in prints[tile] = blank }
    }
    add(draw, within: canvas, level: 0)
  }

  /// `level` is 0 on the canvas. It tells how deep a part lies, and whether in a mask.
  private mutating func add(_ draw: borrowing Draw, within limit: PixelRect, level: UInt64) {
    let area = draw.bounds.intersection(limit)
    count &+= 1
    let first = count
    if let parts = draw.operation.parts {
      for part in parts.mask { add(part, within: area, level: (level | 1) + 1) }
      for part in parts.content { add(part, within: area, level: (level | 1) + 2) }
      let own = draw.operation.ownDigest
      var tiles: TileCoverage?
      if case .clipped(let shape, _) = draw.operation { tiles = shape.tiles }
      Self.forTiles(touching: area, columns, of: tiles) { tile, state in
        guard stamps[tile] > first else { return }
        switch state {
        case .clear: prints[tile].add(bits: 0, level)
        case .solid: prints[tile].add(bits: 1, level)
        case .mixed: prints[tile].add(bits: own.low, own.high &+ level)
        }
      }
      return
    }
    let own = draw.digest
    var (solid, tiles, hides) = (own, TileCoverage?.none, false)
    if case .fill(let fill) = draw.operation, fill.shape.tiles != nil {
      (tiles, hides) = (fill.shape.tiles, fill.hides && level == 0)
      if case .color = fill.ink { solid = fill.ink.digest.adding(fill.opacity) }
    }
    Self.forTiles(touching: area, columns, of: tiles) { tile, state in
      switch state {
      case .clear: return
      case .solid:
        if hides { prints[tile] = blank }
        prints[tile].add(bits: solid.low, solid.high &+ level)
      case .mixed: prints[tile].add(bits: own.low, own.high &+ level)
      }
      stamps[tile] = first
    }
  }

  @inline(__always) private static func forTiles(
    touching area: PixelRect, _ columns: Int, of coverage: TileCoverage?, _ body: (Int, TileCoverage.State) -> Void
  ) {
    guard !area.isEmpty else { return }
    for row in area.minY / tileHeight...(area.maxY - 1) / tileHeight {
      let start = coverage.map { (row - $0.firstRow) * $0.columns - $0.firstColumn } ?? 0
      for column in area.minX / tileWidth...(area.maxX - 1) / tileWidth {
        body(row * columns + column, coverage?.states[start + column] ?? .mixed)
      }
    }
  }
}
