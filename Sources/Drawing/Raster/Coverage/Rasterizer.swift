import FlipbookCore

/// Whole blocks of one row that a shape touches.
@usableFromInline package struct Span {
  @usableFromInline package var y: Int
  @usableFromInline package var minX: Int
  @usableFromInline package var maxX: Int
  /// The covered share of each pixel, indexed by its column; `nil` where all are wholly covered.
  @usableFromInline package var coverage: UnsafePointer<Int16>?

  @inlinable package init(y: Int, minX: Int, maxX: Int, coverage: UnsafePointer<Int16>?) {
    (self.y, self.minX, self.maxX, self.coverage) = (y, minX, maxX, coverage)
  }
}

/// Spans by row and then by column, in memory that its user gives back to the pool.
package struct Coverage {
  package let spans: UnsafeBufferPointer<Span>
  package let buffer: BufferPool.Buffer
}

/// Finds the exact area of each pixel that a shape covers. Edges add their signed area to the cells they cross, and a
/// running sum along each row turns that into coverage. Blocks that no edge crosses are never visited.
package final class Rasterizer {
  private let pool: BufferPool
  /// Both are all zero between calls.
  private var cells: UnsafeMutableBufferPointer<Int32> = .allocate(capacity: 0)
  private var marks: UnsafeMutableBufferPointer<UInt64> = .allocate(capacity: 0)

  package init(pool: BufferPool) { self.pool = pool }

  deinit {
    cells.deallocate()
    marks.deallocate()
  }

  /// `region` is aligned to blocks and lies within the shape's bounds. It has no effect on any pixel's value.
  @_specialize(where L == NativeLanes)
  package func coverage<L: Lanes>(of shape: Shape, in region: PixelRect, lanes: L.Type) -> Coverage {
    let blocks = region.width / 16 * region.height
    let spanBytes = (blocks * MemoryLayout<Span>.stride + 63) & ~63
    let buffer = pool.take(byteCount: spanBytes + blocks * 32)
    var writer = SpanWriter(
      spans: buffer.start.assumingMemoryBound(to: Span.self),
      shares: (buffer.start + spanBytes).assumingMemoryBound(to: Int16.self), region: region)
    if shape.edges.isEmpty {
      for y in region.rows { writer.addSolid(y: y, from: region.minX, to: region.maxX) }
    } else {
      let grid: CellGrid<L> = grid(
        width: shape.bounds.width, rows: region.minY - shape.bounds.minY..<region.maxY - shape.bounds.minY)
      grid.add(shape)
      grid.sweep(shape, into: &writer)
    }
    return Coverage(spans: UnsafeBufferPointer(start: writer.spans, count: writer.count), buffer: buffer)
  }

  private func grid<L>(width: Int, rows: Range<Int>) -> CellGrid<L> {
    // An edge on the right side spills into one more block.
    let (cellStride, markStride) = (width + 16, width / 1024 + 1)
    Self.reserve(cellStride * rows.count, in: &cells)
    Self.reserve(markStride * rows.count, in: &marks)
    return CellGrid(cells: cells, marks: marks, cellStride: cellStride, markStride: markStride, rows: rows)
  }

  private static func reserve<Value: FixedWidthInteger>(
    _ count: Int, in buffer: inout UnsafeMutableBufferPointer<Value>
  ) {
    guard buffer.count < count else { return }
    buffer.deallocate()
    buffer = .allocate(capacity: count * 2)
    buffer.initialize(repeating: 0)
  }
}

private struct CellGrid<L: Lanes> {
  let cells: UnsafeMutableBufferPointer<Int32>
  /// A bit for each block that holds a cell other than zero.
  let marks: UnsafeMutableBufferPointer<UInt64>
  let cellStride: Int
  let markStride: Int
  let rows: Range<Int>

  func add(_ shape: Shape) {
    let (top, bottom) = (Int32(rows.lowerBound << 14), Int32(rows.upperBound << 14))
    shape.edges.withUnsafeBufferPointer { edges in
      for (index, bundle) in shape.bundles.enumerated() where bundle.top < bottom && bundle.bottom > top {
        for next in index &* Shape.bundleSize..<min((index &+ 1) &* Shape.bundleSize, edges.count) {
          add(edges[next], from: max(edges[next].top, top), to: min(edges[next].bottom, bottom))
        }
      }
    }
  }

  @inline(__always) private func add(_ edge: Shape.Edge, from top: Int32, to bottom: Int32) {
    guard top < bottom else { return }
    let limit = Float(cellStride &- 16)
    @inline(__always) func crossing(_ y: Int32) -> Float {
      let x = edge.topX + Float(y &- edge.top) * edge.slope
      let positive = x > 0 ? x : 0
      return positive < limit ? positive : limit
    }
    var (y, x, row) = (top, crossing(top), Int(top >> 14) &- rows.lowerBound)
    repeat {
      let nextY = min((y | 16383) &+ 1, bottom)
      let nextX = crossing(nextY)
      add(height: (nextY &- y) &* edge.winding, from: x < nextX ? x : nextX, to: x > nextX ? x : nextX, row: row)
      (y, x, row) = (nextY, nextX, row &+ 1)
    } while y < bottom
  }

  /// Each cell gets the area to the right of the edge in its pixel, less what the cells before it got.
  @inline(__always) private func add(height: Int32, from left: Float, to right: Float, row: Int) {
    let (first, last) = (Int(L.truncated(left)), Int(L.truncated(right)))
    let (start, size) = (row &* cellStride, Float(height))
    var given: Int32 = 0
    if first != last {
      let (rise, part) = (size / (right - left), Float(first &+ 1) - left)
      given = L.truncated(rise * part * part * 0.5)
      cells[start &+ first] &+= given
      mark(first, row: row)
      var column = first &+ 1
      while column < last {
        let area = L.truncated(rise * (Float(column) + 0.5 - left))
        cells[start &+ column] &+= area &- given
        mark(column, row: row)
        (given, column) = (area, column &+ 1)
      }
      let tail = right - Float(last)
      finish(height: height, given: given, beyond: L.truncated(rise * tail * tail * 0.5), column: last, row: row)
    } else {
      finish(
        height: height, given: 0, beyond: L.truncated(size * ((left + right) * 0.5 - Float(last))), column: last,
        row: row)
    }
  }

  @inline(__always) private func finish(height: Int32, given: Int32, beyond: Int32, column: Int, row: Int) {
    cells[row &* cellStride &+ column] &+= height &- beyond &- given
    cells[row &* cellStride &+ column &+ 1] &+= beyond
    mark(column, row: row)
  }

  @inline(__always) private func mark(_ column: Int, row: Int) {
    marks[row &* markStride &+ column >> 10] |= 1 &<< UInt64(truncatingIfNeeded: column >> 4)
  }

  @inline(__always) func sweep(_ shape: Shape, into writer: inout SpanWriter) {
    guard let base = cells.baseAddress else { return }
    let (left, isEvenOdd) = (shape.bounds.minX, shape.rule == .evenOdd)
    @inline(__always) func shares(_ first: Ints, _ second: Ints) -> Words {
      guard isEvenOdd else { return L.min(L.narrow(L.magnitude(first), L.magnitude(second)), .unit) }
      let folded = L.narrow(first & 32767, second & 32767) &- .unit
      return .unit &- L.max(folded, .zero &- folded)
    }
    for row in 0..<rows.count {
      let (y, line) = (shape.bounds.minY &+ rows.lowerBound &+ row, base + row &* cellStride)
      var (sum, done) = (Int32(0), 0)
      for word in 0..<markStride {
        var bits = marks[row &* markStride &+ word]
        marks[row &* markStride &+ word] = 0
        while bits != 0 {
          let x = word &* 1024 &+ bits.trailingZeroBitCount &* 16
          bits &= bits &- 1
          if x > done {
            // The last cell of a block spills into the next, which is not marked for it.
            sum &+= line[done]
            line[done] = 0
            if sum != 0 {
              let even = Ints(repeating: sum)
              writer.addEven(shares(even, even), y: y, from: left &+ done, to: left &+ x)
            }
          }
          let block = UnsafeMutableRawPointer(line + x)
          let first = L.runningSum(block.loadUnaligned(as: Ints.self)) &+ sum
          let second = L.runningSum(block.loadUnaligned(fromByteOffset: 32, as: Ints.self)) &+ first[7]
          Words.zero.store(at: block)
          Words.zero.store(at: block + 32)
          writer.add(shares(first, second), y: y, x: left &+ x)
          (sum, done) = (second[7], x &+ 16)
        }
      }
      if done < cellStride { line[done] = 0 }
    }
  }
}

private struct SpanWriter {
  let spans: UnsafeMutablePointer<Span>
  var shares: UnsafeMutablePointer<Int16>
  let region: PixelRect
  var count: Int = 0

  @inline(__always) mutating func addSolid(y: Int, from minX: Int, to maxX: Int) {
    spans[count] = Span(y: y, minX: minX, maxX: maxX, coverage: nil)
    count &+= 1
  }

  @inline(__always) mutating func add(_ block: Words, y: Int, x: Int) {
    guard x >= region.minX, x < region.maxX else { return }
    block.store(at: shares)
    spans[count] = Span(y: y, minX: x, maxX: x &+ 16, coverage: shares - x)
    count &+= 1
    shares += 16
  }

  /// A stretch in which every pixel has the same coverage.
  @inline(__always) mutating func addEven(_ block: Words, y: Int, from: Int, to: Int) {
    let (minX, maxX) = (max(from, region.minX), min(to, region.maxX))
    guard minX < maxX, block[0] != 0 else { return }
    if block[0] == 16384 { return addSolid(y: y, from: minX, to: maxX) }
    spans[count] = Span(y: y, minX: minX, maxX: maxX, coverage: shares - minX)
    count &+= 1
    for _ in 0..<(maxX &- minX) / 16 {
      block.store(at: shares)
      shares += 16
    }
  }
}
