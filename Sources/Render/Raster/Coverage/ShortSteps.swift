import FlipbookCore

/// Adds whole polygons to a grid in steps of less than a pixel. Such a step changes at most three cells in each of two
/// rows, so eight are worked out at once and without a branch. For small shapes that beats following each edge.
struct ShortSteps<L: Lanes> {
  /// A row's marks must fit in 32 bits, with the block that an edge on the right side spills into.
  static func suit(_ bounds: PixelRect) -> Bool { bounds.width <= 480 && bounds.area <= 40960 }

  /// The steps that are gathered before they are added.
  private static var batch: Int { 512 }
  /// An edge may overshoot the batch by its length, and a vector by its own.
  private static func capacity(_ bounds: PixelRect) -> Int { batch + max(bounds.width, bounds.height) * 2 + 32 }
  /// A step has two coordinates and nine results, and a corner has five numbers.
  static func byteCount(for shape: Shape) -> Int {
    capacity(shape.bounds) * 44 + (shape.corners?.paddedCount ?? 0) * 20
  }

  private let grid: CellGrid<L>
  private let results: UnsafeMutablePointer<Int32>
  private let xs: UnsafeMutablePointer<Float>
  private let ys: UnsafeMutablePointer<Float>
  private let edges: UnsafeMutableRawPointer

  /// The grid has two rows to spare below the bounds.
  @inline(__always) init(grid: CellGrid<L>, bounds: PixelRect, in memory: UnsafeMutableRawPointer) {
    let capacity = Self.capacity(bounds)
    self.grid = grid
    results = memory.assumingMemoryBound(to: Int32.self)
    xs = (memory + capacity * 36).assumingMemoryBound(to: Float.self)
    ys = xs + capacity
    edges = memory + capacity * 44
  }

  @inline(__always) func add(_ corners: Corners) {
    let cornerXs = edges.assumingMemoryBound(to: Float.self)
    let room = corners.paddedCount
    let edgeCount = corners.edgeCount
    let cornerYs = cornerXs + room
    let acrosses = cornerXs + room &* 2
    let downs = cornerXs + room &* 3
    let stepCounts = (edges + room &* 16).assumingMemoryBound(to: Int32.self)
    // Rounding must not take a corner out of the grid. An x of -1 parts the polygons: no step to or from it counts.
    corners.forEachEight { first, x, y in
      let isCorner = L.less(x, Floats(repeating: .infinity))
      store(L.select(isCorner, L.clamp(x, 0, Float(grid.width)), else: Floats(repeating: -1)), at: cornerXs + first)
      store(L.clamp(y, 0, Float(grid.rows.count)), at: cornerYs + first)
    }
    for first in stride(from: 0, to: edgeCount, by: 8) {
      let fromX = load(cornerXs + first)
      let toX = load(cornerXs + first + 1)
      let across = toX - fromX
      let down = load(cornerYs + first + 1) - load(cornerYs + first)
      let length = L.select(
        L.less(L.min(fromX, toX), .zero), .zero, else: L.max(L.magnitude(across), L.magnitude(down)))
      let steps = L.floor(length * 1.01) + 1
      UnsafeMutableRawPointer(stepCounts + first).storeBytes(of: L.rounded(steps), as: Ints.self)
      store(across / steps, at: acrosses + first)
      store(down / steps, at: downs + first)
    }
    var edge = 0
    while edge < edgeCount {
      var count = 0
      repeat {
        let x = cornerXs[edge]
        let y = cornerYs[edge]
        let across = acrosses[edge]
        let down = downs[edge]
        var taken = Floats.ramp
        var next = count
        count = count &+ Int(stepCounts[edge])
        edge = edge &+ 1
        repeat {
          store(x + taken * across, at: xs + next)
          store(y + taken * down, at: ys + next)
          taken = taken + 8
          next = next &+ 8
        } while next < count
      } while edge < edgeCount && count < Self.batch
      store(Floats(repeating: cornerXs[edge]), at: xs + count)
      store(Floats(repeating: cornerYs[edge]), at: ys + count)
      split(count)
      measure(count)
      scatter(count)
    }
  }

  /// Steps mark only the upper of their rows. This marks the lower too, and counts the marks.
  @inline(__always) func finish() -> Int {
    var above = UInt64(0)
    var count = 0
    for row in 0..<grid.rows.count {
      (grid.marks[row], above) = (grid.marks[row] | above, grid.marks[row])
      count &+= grid.marks[row].nonzeroBitCount
    }
    grid.marks[grid.rows.count] = 0
    return count
  }

  /// Cuts each step into a piece in its upper row and one in its lower. A group of eight gets the height, start and
  /// end of both pieces, then the index of the first cell, the upper row, and the marks.
  @inline(__always) private func split(_ count: Int) {
    let stride = Float(CellGrid<L>.cellStride(width: grid.width))
    var first = 0
    while first < count {
      let fromX = load(xs + first)
      let toX = load(xs + first + 1)
      // Heights are whole numbers, so that what a closed outline adds to a row cancels exactly.
      let fromY = L.floor(load(ys + first) * 16384 + 0.5)
      let toY = L.select(L.less(L.min(fromX, toX), .zero), fromY, else: L.floor(load(ys + first + 1) * 16384 + 0.5))
      let row = L.floor(L.min(fromY, toY) * 0x1p-14)
      let column = L.floor(L.max(L.min(fromX, toX), .zero))
      let border = row * 16384 + 16384
      let isDownward = L.less(fromY, toY)
      let height = toY - fromY
      let upper = L.min(toY, border) - L.min(fromY, border)
      let topX = L.select(isDownward, fromX, else: toX) - column
      let bottomX = L.select(isDownward, toX, else: fromX) - column
      let borderX = topX + (bottomX - topX) * L.min(upper / height, Floats(repeating: 1))
      let columns = L.rounded(column)
      let bit = Ints(repeating: 1)

      let pieces = UnsafeMutableRawPointer(results + first &* 9).assumingMemoryBound(to: Floats.self)
      let places = UnsafeMutableRawPointer(pieces + 6).assumingMemoryBound(to: Ints.self)
      pieces[0] = upper
      pieces[1] = topX
      pieces[2] = borderX
      pieces[3] = height - upper
      pieces[4] = borderX
      pieces[5] = bottomX
      places[0] = L.rounded(row * stride + column)
      places[1] = L.rounded(row)
      places[2] = bit &<< (columns &>> 4) | bit &<< ((columns &+ 2) &>> 4)
      first &+= 8
    }
  }

  /// Replaces each piece with what its three cells get: the area right of it, less what the cells before got.
  @inline(__always) private func measure(_ count: Int) {
    @inline(__always) func measure(_ piece: UnsafeMutableRawPointer) {
      let height = load(piece)
      let from = load(piece + 32)
      let to = load(piece + 64)
      let left = L.min(from, to)
      let right = L.max(from, to)
      let near = L.max(1 - left, .zero)
      let far = L.max(1 - right, .zero)
      let inFirst = L.min(near / (right - left), Floats(repeating: 1)) * ((near + far) * 0.5 * height)
      let one = L.rounded(inFirst)
      let two = L.rounded((2 - (from + to) * 0.5) * height - inFirst)
      piece.storeBytes(of: one, as: Ints.self)
      piece.storeBytes(of: two &- one, toByteOffset: 32, as: Ints.self)
      piece.storeBytes(of: L.rounded(height) &- two, toByteOffset: 64, as: Ints.self)
    }
    for group in 0..<(count &+ 7) >> 3 {
      measure(results + group &* 72)
      measure(results + (group &* 72 &+ 24))
    }
  }

  @inline(__always) private func load(_ address: UnsafeRawPointer) -> Floats { address.loadUnaligned(as: Floats.self) }

  @inline(__always) private func store(_ values: Floats, at address: UnsafeMutableRawPointer) {
    address.storeBytes(of: values, as: Floats.self)
  }

  @inline(__always) private func scatter(_ count: Int) {
    guard let cells = grid.cells.baseAddress, let marks = grid.marks.baseAddress else { return }
    let stride = CellGrid<L>.cellStride(width: grid.width)
    // Neighbouring steps would wait for each other's cells, so these go eight apart. Those past the end add nothing.
    let end = ((count &+ 7) >> 3) &* 72
    let last = ((count &+ 7) >> 3) &* 8
    var offset = 0
    for _ in 0..<last {
      let step = results + offset
      offset &+= 72
      offset &-= offset >= end ? end &- 1 : 0
      let upper = cells + Int(step[48])
      let lower = upper + stride
      upper[0] &+= step[0]
      upper[1] &+= step[8]
      upper[2] &+= step[16]
      lower[0] &+= step[24]
      lower[1] &+= step[32]
      lower[2] &+= step[40]
      marks[Int(step[56])] |= UInt64(UInt32(truncatingIfNeeded: step[64]))
    }
  }
}

extension Rasterizer {
  /// The first band that asks works out all of a small shape, and the last lets go of it.
  @inline(__always) func copySmall<L: Lanes>(_ shape: Shape, into writer: inout SpanWriter, lanes: L.Type) {
    let coverage = held.take(shape.digest) ?? wholeCoverage(of: shape, lanes: lanes)
    coverage.copy(into: &writer)
    if writer.region.maxY == shape.bounds.maxY, writer.region.maxX == shape.bounds.maxX {
      pool.giveBack(coverage.buffer)
    } else {
      held.hold(coverage, pool: pool)
    }
  }

  @inline(never) private func wholeCoverage<L: Lanes>(of shape: Shape, lanes: L.Type) -> HeldCoverage {
    let bounds = shape.bounds
    let grid: CellGrid<L> = grid(width: bounds.width, rows: 0..<bounds.height, spareRows: 2)
    let buffer = pool.take(byteCount: ShortSteps<L>.byteCount(for: shape))
    let steps = ShortSteps(grid: grid, bounds: bounds, in: buffer.start)
    if let corners = shape.corners { steps.add(corners) }
    pool.giveBack(buffer)
    var coverage = HeldCoverage(of: shape, blocks: steps.finish(), pool: pool)
    grid.sweep(bounds, rule: shape.rule, into: &coverage)
    return coverage
  }
}
