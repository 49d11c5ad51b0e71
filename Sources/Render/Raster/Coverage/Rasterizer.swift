import FlipbookCore

/// Whole blocks of one row that a shape touches.
@usableFromInline package struct Span {
  @usableFromInline package var y: Int
  @usableFromInline package var minX: Int
  @usableFromInline package var maxX: Int
  /// The covered share of each pixel, indexed by its column; `nil` where all are wholly covered.
  @usableFromInline package var coverage: UnsafePointer<Int16>?

  @inlinable package init(y: Int, minX: Int, maxX: Int, coverage: UnsafePointer<Int16>?) {
    self.y = y
    self.minX = minX
    self.maxX = maxX
    self.coverage = coverage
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
  let pool: BufferPool
  /// Both are all zero between calls.
  @exclusivity(unchecked) private var cells: UnsafeMutableBufferPointer<Int32> = .allocate(capacity: 0)
  @exclusivity(unchecked) private var marks: UnsafeMutableBufferPointer<UInt64> = .allocate(capacity: 0)

  @exclusivity(unchecked) var held: HeldShapes = HeldShapes()

  package init(pool: BufferPool) { self.pool = pool }

  deinit {
    held.removeAll(to: pool)
    cells.deallocate()
    marks.deallocate()
  }

  /// Lets go of the shapes whose last band never came.
  package func endFrame() { held.removeAll(to: pool) }

  /// `region` is aligned to blocks and lies within the shape's bounds. It has no effect on any pixel's value.
  @_specialize(where L == NativeLanes)
  package func coverage<L: Lanes>(of shape: Shape, in region: PixelRect, lanes: L.Type) -> Coverage {
    let blocks = region.width / 16 * region.height
    let spanBytes = (blocks * MemoryLayout<Span>.stride + 63) & ~63
    let buffer = pool.take(byteCount: spanBytes + (blocks + 2 * region.height) * 32)
    var writer = SpanWriter(
      spans: buffer.start.assumingMemoryBound(to: Span.self),
      shares: (buffer.start + spanBytes).assumingMemoryBound(to: Int16.self), region: region)
    if let stored = shape.stored, !region.isEmpty {
      stored.copySpans(into: &writer)
    } else if shape.corners != nil, !region.isEmpty {
      copySmall(shape, into: &writer, lanes: lanes)
    } else if shape.masks != nil, !region.isEmpty {
      shape.masks?.write(into: &writer, lanes: lanes)
    } else if shape.edges.isEmpty || region.isEmpty {
      for y in region.rows { writer.addSolid(y: y, from: region.minX, to: region.maxX) }
    } else {
      let crossing = pool.take(byteCount: (shape.edges.count + 1) * MemoryLayout<Shape.Edge>.stride)
      defer { pool.giveBack(crossing) }
      let rows = region.minY - shape.bounds.minY..<region.maxY - shape.bounds.minY
      let edges = shape.edges(crossing: rows, in: crossing.start.assumingMemoryBound(to: Shape.Edge.self))
      let areAlike = edges.allSatisfy {
        $0.slope == 0 && $0.top <= rows.lowerBound << 14 && $0.bottom >= rows.upperBound << 14
      }
      let grid: CellGrid<L> = grid(width: shape.bounds.width, rows: areAlike ? rows.prefix(1) : rows)
      let columns = region.minX - shape.bounds.minX..<region.maxX - shape.bounds.minX
      grid.add(UnsafeBufferPointer(region.width < shape.bounds.width ? grid.keepingNear(columns, edges) : edges))
      grid.sweep(shape.bounds, rule: shape.rule, rowsAreOpen: true, into: &writer)
      if areAlike { writer.repeatFirstRow() }
    }
    return Coverage(spans: UnsafeBufferPointer(start: writer.spans, count: writer.count), buffer: buffer)
  }

  /// Whether all pixels of a region within the shape's bounds are wholly covered. It may say no to spare the work.
  package func isCovered(_ region: PixelRect, by shape: Shape) -> Bool {
    guard shape.edges.count <= 128, shape.corners == nil, shape.masks == nil else { return false }
    let coverage = coverage(of: shape, in: region, lanes: NativeLanes.self)
    defer { pool.giveBack(coverage.buffer) }
    var missing = region.width * region.height
    for span in coverage.spans {
      missing -= span.maxX - span.minX
      guard let shares = span.coverage else { continue }
      for x in stride(from: span.minX, to: span.maxX, by: 16) where !NativeLanes.isZero(Words(at: shares + x) ^ .unit) {
        return false
      }
    }
    return missing == 0
  }

  @inline(__always) func grid<L>(width: Int, rows: Range<Int>, spareRows: Int = 0) -> CellGrid<L> {
    Self.reserve(CellGrid<L>.cellStride(width: width) * (rows.count + spareRows), in: &cells)
    Self.reserve(CellGrid<L>.markStride(width: width) * (rows.count + spareRows), in: &marks)
    return CellGrid(cells: cells, marks: marks, width: width, rows: rows)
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

struct SpanWriter: CoverageWriter {
  let spans: UnsafeMutablePointer<Span>
  var shares: UnsafeMutablePointer<Int16>
  let region: PixelRect
  var count: Int = 0

  @inline(__always) mutating func add(_ span: Span) {
    spans[count] = span
    count &+= 1
  }

  @inline(__always) mutating func addSolid(y: Int, from minX: Int, to maxX: Int) {
    add(Span(y: y, minX: minX, maxX: maxX, coverage: nil))
  }

  /// Makes the other rows of the region like the first, which is the only one written so far.
  @inline(__always) mutating func repeatFirstRow() {
    for index in 0..<count &* (region.height &- 1) {
      var span = spans[index]
      span.y &+= 1
      add(span)
    }
  }

  @inline(__always) mutating func add(_ block: Words, isClear: Bool, y: Int, x: Int) {
    guard x >= region.minX, x < region.maxX else { return }
    block.store(at: shares)
    add(Span(y: y, minX: x, maxX: x &+ 16, coverage: shares - x))
    shares += 16
  }

  @inline(__always) func endRow(_ y: Int) {}

  @inline(__always) mutating func addEven(_ block: Words, y: Int, from: Int, to: Int) {
    let minX = max(from, region.minX)
    let maxX = min(to, region.maxX)
    guard minX < maxX, block[0] != 0 else { return }
    if block[0] == 16384 { return addSolid(y: y, from: minX, to: maxX) }
    add(Span(y: y, minX: minX, maxX: maxX, coverage: shares - minX))
    for _ in 0..<(maxX &- minX) / 16 {
      block.store(at: shares)
      shares += 16
    }
  }
}
