import FlipbookCore
import FlipbookRaster

/// Reads one level of a texture. Edge pixels carry on beyond it.
struct Sampler<L: Lanes> {
  /// Eight places, in the pixels of the whole texture.
  typealias Points = (x: Floats, y: Floats)

  /// The top left pixel of each of sixteen bilinear taps, and how far past it they lie, where 32,768 is a pixel.
  struct Taps {
    let first: Ints
    let second: Ints
    let across: Words
    let down: Words
  }

  let grid: Footprint.Grid
  let pixels: UnsafeRawPointer
  let nextRow: UnsafeRawPointer
  let width: Int
  private let scale: Float
  let lastColumn: Float
  let lastRow: Float

  init(pixels: UnsafeRawPointer, width: Int, height: Int, grid: Footprint.Grid) {
    self.pixels = pixels
    nextRow = pixels + (height > 1 ? width * 4 : 0)
    self.width = width
    self.grid = grid
    scale = 1 / Float(1 << grid.level)
    lastColumn = Float(width - 1)
    lastRow = Float(height - 1)
  }

  /// Starts loading what the area of the canvas will read.
  func prefetch(_ area: PixelRect, through map: Affine) {
    let across = Floats(0, 1, 0, 1, 0, 1, 0, 1) * Float(area.width)
    let down = Floats(0, 0, 1, 1, 0, 0, 1, 1) * Float(area.height)
    let corner = map.move(Vector(Double(area.minX), Double(area.minY)))
    let x: Floats = across * Float(map.a) + down * Float(map.c) + Float(corner.x)
    let y: Floats = across * Float(map.b) + down * Float(map.d) + Float(corner.y)
    let columns = L.rounded(L.clamp(x * scale, 0, lastColumn))
    let rows = L.rounded(L.clamp(y * scale, 0, lastRow))
    let left = Int(columns.min())
    let right = Int(columns.max())
    for row in Int(rows.min())...Int(rows.max()) {
      forBlocks(from: left, to: right &+ 15) { L.prefetch(pixels + (row &* width &+ $0) &* 4) }
    }
  }

  func average(_ first: Points, _ second: Points) -> Block<L> {
    let corner = (grid.columnStep * Double(1 - grid.columns) + grid.rowStep * Double(1 - grid.rows)) * 0.5
    var mean = Block<L>.clear
    for row in 0..<grid.rows {
      for column in 0..<grid.columns {
        let shift = corner + grid.columnStep * Double(column) + grid.rowStep * Double(row)
        let share = Words(repeating: Self.share(ofTap: row &* grid.columns &+ column))
        mean = mean.mixed(with: read(locate(first, second, shift: shift)), by: share)
      }
    }
    return mean
  }

  /// A tap's share of a running mean, which unlike a sum leaves a flat area exactly as it is.
  @inline(__always) static func share(ofTap index: Int) -> Int16 {
    Int16(truncatingIfNeeded: L.truncated(16384 / Float(index &+ 1)))
  }

  @inline(__always) func locate(_ first: Points, _ second: Points, shift: Vector) -> Taps {
    let a = column(first.x, shift: shift.x)
    let b = column(second.x, shift: shift.x)
    let c = row(first.y, shift: shift.y)
    let d = row(second.y, shift: shift.y)
    return Taps(
      first: a.index &+ c.start, second: b.index &+ d.start, across: L.words(a.across, b.across),
      down: L.words(c.down, d.down))
  }

  @inline(__always) func read(_ taps: Taps) -> Block<L> {
    let upper = Self.between(in: pixels, at: taps.first, taps.second, by: taps.across)
    let lower = Self.between(in: nextRow, at: taps.first, taps.second, by: taps.across)
    return Self.widened(upper + (lower - upper).product(taps.down))
  }

  @inline(__always) func column(_ places: Floats, shift: Double) -> (index: Ints, across: Floats) {
    let x = L.clamp(places * scale + Float(shift - 0.5), 0, lastColumn)
    let column = L.min(L.floor(x), Floats(repeating: lastColumn - 1))
    return (L.rounded(column), (x - column) * 32768)
  }

  @inline(__always) func row(_ places: Floats, shift: Double) -> (start: Ints, down: Floats) {
    let y = L.clamp(places * scale + Float(shift - 0.5), 0, lastRow)
    let row = L.min(L.floor(y), Floats(repeating: max(lastRow - 1, 0)))
    return (L.rounded(row) &* Int32(truncatingIfNeeded: width), (y - row) * 32768)
  }

  /// Blends each indexed pixel with the next, as bytes times 128.
  @inline(__always) static func between(in pixels: UnsafeRawPointer, at first: Ints, _ second: Ints, by across: Words)
    -> Block<L>
  {
    @inline(__always) func blended(_ pair: Words) -> Words {
      let (left, right) = L.negatedBytes(pair)
      return L.product(left &- right, across) &- left
    }
    let (red, green, blue, alpha) = L.gatherNeighbours(from: pixels, at: first, second)
    return Block(blended(red), blended(green), blended(blue), blended(alpha))
  }

  /// Each byte times 128.
  @inline(__always) static func unpacked(_ redGreen: Words, _ blueAlpha: Words) -> Block<L> {
    Block((redGreen &<< 7) & 0x7F80, (redGreen &>> 1) & 0x7F80, (blueAlpha &<< 7) & 0x7F80, (blueAlpha &>> 1) & 0x7F80)
  }

  /// From bytes times 128 to pixels.
  @inline(__always) static func widened(_ block: Block<L>) -> Block<L> { block.product(Words(repeating: 16448)) }
}
