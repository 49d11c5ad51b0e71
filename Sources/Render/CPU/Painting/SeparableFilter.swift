import FlipbookCore
import FlipbookRaster

/// The weights of a convolution, where 32,768 is 1.
struct Taps {
  /// Each in all lanes.
  let weights: [Words]
  let first: Int

  init(_ axis: BlurAxis) {
    weights = axis.weights.map(Words.init(repeating:))
    first = axis.firstTap
  }
}

enum ColumnFilter {
  case keep
  /// Pixel i is made of pixels 2i - 1 to 2i + 2, weighted 1, 3, 3, 1.
  case halve
  case convolve(Taps)
}

enum RowFilter {
  case keep, halve
  /// The transpose of halving. Repeated, it tends to a quadratic B-spline.
  case double
  case convolve(Taps)
}

/// Filters down the columns into one line, and along that into the target. Edge pixels carry on beyond the source.
struct SeparableFilter<L: Lanes> {
  private typealias Line = UnsafeMutablePointer<Int16>

  private static var rowsAtOnce: Int { 4 }

  let across: RowFilter
  let down: ColumnFilter
  let pool: BufferPool

  func apply(from source: Surface, to target: Surface) {
    let columns = target.bounds.columns
    let needed = columnsNeeded(for: target.bounds.columns)
    let present = PixelRect(columns: needed, rows: source.bounds.rows).clamped(to: source.bounds).columns
    let first = min(needed.lowerBound, present.lowerBound)
    let last = max(needed.upperBound, present.upperBound)
    let lineStride = (last - first + 127) & ~31
    let rows = target.bounds.rows
    let buffer = pool.take(byteCount: lineStride * 2 * Self.rowsAtOnce)
    defer { pool.giveBack(buffer) }
    let margin = (present.lowerBound - first + 15) & ~15
    let lines = buffer.start.assumingMemoryBound(to: Int16.self) + (16 + margin - present.lowerBound)
    @inline(__always) func finish(_ line: Line, y: Int, plane: Int) {
      let left = Words(repeating: line[present.lowerBound])
      let right = Words(repeating: line[present.upperBound - 1])
      forBlocks(from: 0, to: present.lowerBound - first) { left.store(at: line + (present.lowerBound - 16 - $0)) }
      forBlocks(from: present.upperBound, to: last) { right.store(at: line + $0) }
      filterRow(line, columns: columns, into: target[y].address(0, plane: plane))
    }
    if case .convolve(let taps) = down {
      // One plane at a time, so that the rows that the taps read stay in the cache.
      for plane in 0..<target.planes {
        for top in stride(from: rows.lowerBound, to: rows.upperBound, by: Self.rowsAtOnce) {
          convolve(columns: present, of: source, plane: plane, from: top, with: taps, into: lines, stride: lineStride)
          for y in top..<min(top + Self.rowsAtOnce, rows.upperBound) {
            finish(lines + (y - top) * lineStride, y: y, plane: plane)
          }
        }
      }
      return
    }
    for y in rows {
      for plane in 0..<target.planes {
        reduce(columns: present, of: source, plane: plane, y: y, into: lines)
        finish(lines, y: y, plane: plane)
      }
    }
  }

  private func columnsNeeded(for columns: Range<Int>) -> Range<Int> {
    let start = columns.lowerBound
    let end = columns.upperBound
    return switch across {
    case .keep: columns
    case .halve: 2 * start - 1..<2 * end + 1
    case .double: (start >> 1) - 1..<(end >> 1) + 2
    case .convolve(let taps): start + taps.first..<end + taps.first + taps.weights.count
    }
  }

  @inline(__always) private static func row(_ y: Int, of source: Surface, plane: Int) -> Line {
    source[min(max(y, source.bounds.minY), source.bounds.maxY &- 1)].address(0, plane: plane)
  }

  @inline(__always) private func reduce(columns: Range<Int>, of source: Surface, plane: Int, y: Int, into line: Line) {
    let start = columns.lowerBound
    let end = columns.upperBound
    @inline(__always) func row(_ y: Int) -> Line { Self.row(y, of: source, plane: plane) }
    guard case .halve = down else {
      let only = row(y)
      return forBlocks(from: start, to: end) { Words(at: only + $0).store(at: line + $0) }
    }
    let a = row(2 * y - 1)
    let b = row(2 * y)
    let c = row(2 * y + 1)
    let d = row(2 * y + 2)
    forBlocks(from: start, to: end) {
      Self.halved(Words(at: a + $0), Words(at: b + $0), Words(at: c + $0), Words(at: d + $0)).store(at: line + $0)
    }
  }

  /// Makes four lines at once, which share all but three of the rows that they read.
  @inline(never) private func convolve(
    columns: Range<Int>, of source: Surface, plane: Int, from top: Int, with taps: Taps, into lines: Line, stride: Int
  ) {
    withUnsafeTemporaryAllocation(of: Line.self, capacity: taps.weights.count + 3) { rows in
      for index in rows.indices { rows[index] = Self.row(top &+ taps.first &+ index, of: source, plane: plane) }
      taps.weights.withUnsafeBufferPointer { weights in
        forBlocks(from: columns.lowerBound, to: columns.upperBound) { x in
          var a = Words(at: rows[0] + x)
          var b = Words(at: rows[1] + x)
          var c = Words(at: rows[2] + x)
          var sums = Block<L>.clear
          for tap in weights.indices {
            let d = Words(at: rows[tap &+ 3] + x)
            sums = sums + Block<L>(a, b, c, d).product(weights[tap])
            a = b
            b = c
            c = d
          }
          sums.red.store(at: lines + x)
          sums.green.store(at: lines + (stride &+ x))
          sums.blue.store(at: lines + (2 &* stride &+ x))
          sums.alpha.store(at: lines + (3 &* stride &+ x))
        }
      }
    }
  }

  @inline(__always) private func filterRow(_ line: Line, columns: Range<Int>, into target: Line) {
    let start = columns.lowerBound
    let end = columns.upperBound
    switch across {
    case .keep: forBlocks(from: start, to: end) { Words(at: line + $0).store(at: target + $0) }
    case .halve:
      forBlocks(from: start, to: end) { x in
        let at = line + 2 &* x
        let (a, b) = L.deinterleave(Words(at: at - 1), Words(at: at + 15))
        let (c, d) = L.deinterleave(Words(at: at + 1), Words(at: at + 17))
        Self.halved(a, b, c, d).store(at: target + x)
      }
    case .double:
      // Pixels 2i - 1 and 2i lie between pixels i - 1 and i; pixels 2i and 2i + 1 lie on either side of pixel i.
      let quarter = Words(repeating: 8192)
      var x = start
      while x < end {
        let at = line + x >> 1
        let here = Words(at: at)
        let next = Words(at: at + 1)
        let (first, second) =
          x & 1 == 0
          ? L.interleave(
            here &+ L.product(Words(at: at - 1) &- here, quarter), here &+ L.product(next &- here, quarter))
          : L.interleave(here &+ L.product(next &- here, quarter), next &+ L.product(here &- next, quarter))
        first.store(at: target + x)
        if x &+ 16 < end { second.store(at: target + (x &+ 16)) }
        x &+= 32
      }
    case .convolve(let taps): Self.convolve(line + taps.first, with: taps, from: start, to: end, into: target)
    }
  }

  /// Works on differences, so that a flat area keeps its exact value.
  @inline(__always) private static func halved(_ a: Words, _ b: Words, _ c: Words, _ d: Words) -> Words {
    let half = Words(repeating: 16384)
    let inner = b &+ L.product(c &- b, half)
    let outer = d &+ L.product(a &- d, half)
    return inner &+ L.product(outer &- inner, Words(repeating: 8192))
  }

  @inline(__always)
  private static func convolve(_ line: Line, with taps: Taps, from start: Int, to end: Int, into target: Line) {
    taps.weights.withUnsafeBufferPointer { weights in
      var x = start
      while x &+ 48 < end {
        var sums = Block<L>.clear
        for tap in weights.indices {
          let at = line + (tap &+ x)
          let run = Block<L>(Words(at: at), Words(at: at + 16), Words(at: at + 32), Words(at: at + 48))
          sums = sums + run.product(weights[tap])
        }
        sums.red.store(at: target + x)
        sums.green.store(at: target + x + 16)
        sums.blue.store(at: target + x + 32)
        sums.alpha.store(at: target + x + 48)
        x &+= 64
      }
      forBlocks(from: x, to: end) { x in
        var sum = Words.zero
        for tap in weights.indices {
          sum &+= L.product(Words(at: line + (tap &+ x)), weights[tap])
        }
        sum.store(at: target + x)
      }
    }
  }
}
