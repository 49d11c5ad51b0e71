import FlipbookCore

/// Takes the coverage of a shape by row and then by column.
protocol CoverageWriter {
  mutating func add(_ block: Words, isClear: Bool, y: Int, x: Int)
  /// A stretch in which every pixel has the same coverage.
  mutating func addEven(_ block: Words, y: Int, from: Int, to: Int)
  mutating func endRow(_ y: Int)
}

/// Some rows of a shape, as the change in signed area from each pixel to the next.
struct CellGrid<L: Lanes> {
  let cells: UnsafeMutableBufferPointer<Int32>
  /// A bit for each block that holds a cell other than zero.
  let marks: UnsafeMutableBufferPointer<UInt64>
  let width: Int
  /// Counted from the top of the shape.
  let rows: Range<Int>

  /// An edge on the right side spills into one more block.
  @inline(__always) static func cellStride(width: Int) -> Int { width &+ 16 }
  @inline(__always) static func markStride(width: Int) -> Int { width >> 10 &+ 1 }

  /// How many rows an edge crosses is too irregular to predict, so the loop does not branch on it.
  @inline(__always) func add(_ crossing: UnsafeBufferPointer<Shape.Edge>) {
    let top = Int32(rows.lowerBound << 14)
    let bottom = Int32(rows.upperBound << 14)
    var index = 0
    var reached = Int32(0)
    while index < crossing.count {
      let edge = crossing[index]
      let from = max(max(edge.top, top), reached)
      let end = min(edge.bottom, bottom)
      let to = min((from | 16383) &+ 1, end)
      add(edge, from: from, to: to)
      let unfinished = (to &- end) >> 31
      index = index &+ 1 &+ Int(unfinished)
      reached = to & unfinished
    }
  }

  /// Returns the edges that come near some columns. Of those to the left only the heights count, and those to the
  /// right do not count at all, so the grid is then right only for those columns.
  @inline(__always) func keepingNear(_ columns: Range<Int>, _ edges: UnsafeMutableBufferPointer<Shape.Edge>)
    -> UnsafeMutableBufferPointer<Shape.Edge>
  {
    var count = 0
    for edge in edges {
      var from = max(edge.top, Int32(rows.lowerBound << 14))
      let end = min(edge.bottom, Int32(rows.upperBound << 14))
      let upper = edge.topX + Float(from &- edge.top) * edge.slope
      let lower = edge.topX + Float(end &- edge.top) * edge.slope
      if max(upper, lower) + 3 <= Float(columns.lowerBound) {
        while from < end {
          let (row, to) = (Int(from >> 14) &- rows.lowerBound, min((from | 16383) &+ 1, end))
          cells[row &* Self.cellStride(width: width)] &+= (to &- from) &* edge.winding
          mark(0, row: row)
          from = to
        }
      } else if min(upper, lower) - 1 < Float(columns.upperBound) {
        edges[count] = edge
        count &+= 1
      }
    }
    return UnsafeMutableBufferPointer(rebasing: edges[..<count])
  }

  /// Adds the piece of an edge within one row: to each cell the area right of it, less what the cells before it got.
  @inline(__always) private func add(_ edge: Shape.Edge, from top: Int32, to bottom: Int32) {
    let height = (bottom &- top) &* edge.winding
    let row = Int(top >> 14) &- rows.lowerBound
    let upper = Floats(repeating: edge.topX + Float(top &- edge.top) * edge.slope)
    let lower = Floats(repeating: edge.topX + Float(bottom &- edge.top) * edge.slope)
    let left = L.clamp(L.min(upper, lower), 0, Float(width))
    let run = L.clamp(L.max(upper, lower), 0, Float(width)) - left
    let isUpright = L.less(run, Floats(repeating: 0x1p-10))
    let rise = Floats(repeating: Float(height)) / run
    var column = Int(L.truncated(left[0]))
    let last = Int(L.truncated(left[0] + run[0])) &+ 1
    // From the piece's left end to the right side of each pixel.
    var reach = Floats.ramp + 1 - (left - L.floor(left))
    var given = Int32(0)
    @inline(__always) func integral(_ distance: Floats) -> Floats {
      let inside = L.clamp(distance, 0, 1)
      return inside * (distance - inside * 0.5)
    }
    guard let line = cells.baseAddress?.advanced(by: row &* Self.cellStride(width: width)) else { return }
    repeat {
      // The last cell takes all that is left, whatever rounding did to the others.
      let isCrossed = L.less(.ramp, Floats(repeating: Float(last &- column)))
      let slanted = (integral(reach) - integral(reach - run)) * rise
      let partial = L.select(isUpright, L.min(reach, Floats(repeating: 1)) * Float(height), else: slanted)
      let areas = L.rounded(L.select(isCrossed, partial, else: Floats(repeating: Float(height))))

      let before = Ints(given, areas[0], areas[1], areas[2], areas[3], areas[4], areas[5], areas[6])
      let address = UnsafeMutableRawPointer(line + column)
      address.storeBytes(of: address.loadUnaligned(as: Ints.self) &+ areas &- before, as: Ints.self)
      mark(column, row: row)
      mark(min(column &+ 7, last), row: row)
      reach = reach + 8
      given = areas[7]
      column = column &+ 8
    } while column <= last
  }

  @inline(__always) private func mark(_ column: Int, row: Int) {
    marks[row &* Self.markStride(width: width) &+ column >> 10] |= 1 &<< UInt64(truncatingIfNeeded: column >> 4)
  }

  /// Sums along each row, and leaves the grid all zero again. Rows are open if edges on the right were left out.
  @inline(__always) func sweep(
    _ bounds: PixelRect, rule: FillRule, rowsAreOpen: Bool = false, into writer: inout some CoverageWriter
  ) {
    guard let base = cells.baseAddress else { return }
    let left = bounds.minX
    let top = bounds.minY &+ rows.lowerBound
    let isEvenOdd = rule == .evenOdd
    let markStride = Self.markStride(width: width)
    @inline(__always) func shares(_ first: Ints, _ second: Ints) -> Words {
      guard isEvenOdd else { return L.min(L.narrow(L.magnitude(first), L.magnitude(second)), .unit) }
      let folded = L.narrow(first & 32767, second & 32767) &- .unit
      return .unit &- L.max(folded, .zero &- folded)
    }
    for row in 0..<rows.count {
      let y = top &+ row
      let line = base + row &* Self.cellStride(width: width)
      var sum = Int32(0)
      var done = 0
      var word = 0
      repeat {
        var bits = marks[row &* markStride &+ word]
        marks[row &* markStride &+ word] = 0
        while bits != 0 {
          let x = word &* 1024 &+ bits.trailingZeroBitCount &* 16
          bits &= bits &- 1
          if (x &- done) &* Int(sum) != 0 {
            writer.addEven(shares(Ints(repeating: sum), Ints(repeating: sum)), y: y, from: left &+ done, to: left &+ x)
          }
          let block = UnsafeMutableRawPointer(line + x)
          let first = L.runningSum(block.loadUnaligned(as: Ints.self)) &+ sum
          let second = L.runningSum(block.loadUnaligned(fromByteOffset: 32, as: Ints.self)) &+ first[7]
          Words.zero.store(at: block)
          Words.zero.store(at: block + 32)
          let covered = shares(first, second)
          writer.add(covered, isClear: L.isZero(covered), y: y, x: left &+ x)
          sum = second[7]
          done = x &+ 16
        }
        word &+= 1
      } while word < markStride
      if rowsAreOpen, sum != 0, done < width {
        writer.addEven(shares(Ints(repeating: sum), Ints(repeating: sum)), y: y, from: left &+ done, to: left &+ width)
      }
      writer.endRow(y)
    }
  }
}

extension Shape {
  /// `room` holds one more than all edges. Which of them cross the rows is irregular, so the loop does not branch on it.
  @inline(__always) func edges(crossing rows: Range<Int>, in room: UnsafeMutablePointer<Edge>)
    -> UnsafeMutableBufferPointer<Edge>
  {
    let top = Int32(rows.lowerBound << 14)
    let bottom = Int32(rows.upperBound << 14)
    var count = 0
    edges.withUnsafeBufferPointer { edges in
      var start = 0
      for bundle in bundles {
        if (bundle.top &- bottom) & (top &- bundle.bottom) < 0 {
          for index in start..<min(start &+ Shape.bundleSize, edges.count) {
            room[count] = edges[index]
            count &+= Int(((edges[index].top &- bottom) & (top &- edges[index].bottom)) >> 31 & 1)
          }
        }
        start &+= Shape.bundleSize
      }
    }
    return UnsafeMutableBufferPointer(start: room, count: count)
  }
}
