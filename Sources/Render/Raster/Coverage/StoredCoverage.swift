import FlipbookCore

/// The spans of a whole shape, for one that is filled again and again.
final class StoredCoverage {
  private let spans: [Span]
  /// Where each row begins in `spans`, and where the last ends.
  private let rowStarts: [Int]
  private let top: Int
  private let shares: UnsafeMutableBufferPointer<Int16>

  init(of shape: Shape, rasterizer: Rasterizer) {
    let bounds = shape.bounds
    var runs = [(span: Span, offset: Int?)]()
    var values = [Int16]()
    for first in stride(from: bounds.minY, to: bounds.maxY, by: 32) {
      let band = PixelRect(columns: bounds.columns, rows: first..<min(first + 32, bounds.maxY))
      let coverage = rasterizer.coverage(of: shape, in: band, lanes: NativeLanes.self)
      for span in coverage.spans {
        guard let row = span.coverage else {
          runs.append((span, nil))
          continue
        }
        if let last = runs.last, last.offset != nil, last.span.y == span.y, last.span.maxX == span.minX {
          runs[runs.count - 1].span.maxX = span.maxX
        } else {
          runs.append((span, values.count - span.minX))
        }
        values += UnsafeBufferPointer(start: row + span.minX, count: span.maxX - span.minX)
      }
      rasterizer.pool.giveBack(coverage.buffer)
    }
    let shares = UnsafeMutableBufferPointer<Int16>.allocate(capacity: values.count)
    _ = shares.initialize(from: values)
    var rowStarts = [Int](repeating: 0, count: bounds.height + 1)
    for run in runs { rowStarts[run.span.y - bounds.minY + 1] += 1 }
    for row in 0..<bounds.height { rowStarts[row + 1] += rowStarts[row] }
    self.shares = shares
    self.rowStarts = rowStarts
    top = bounds.minY
    spans = runs.map { span, offset in
      Span(
        y: span.y, minX: span.minX, maxX: span.maxX, coverage: offset.flatMap { shares.baseAddress?.advanced(by: $0) })
    }
  }

  deinit { shares.deallocate() }

  var byteCount: Int { spans.count * MemoryLayout<Span>.stride + rowStarts.count * 8 + shares.count * 2 }

  func copySpans(into writer: inout SpanWriter) {
    let region = writer.region
    for var span in spans[rowStarts[region.minY - top]..<rowStarts[region.maxY - top]] {
      (span.minX, span.maxX) = (max(span.minX, region.minX), min(span.maxX, region.maxX))
      if span.minX < span.maxX { writer.add(span) }
    }
  }
}

extension Rasterizer {
  /// The same shape, with its coverage worked out once and for all.
  package func storingCoverage(of shape: Shape) -> Shape {
    if shape.edges.isEmpty, shape.corners == nil, shape.masks == nil { return shape }
    let stored = StoredCoverage(of: shape, rasterizer: self)
    return Shape(
      digest: shape.digest, bounds: shape.bounds, interior: shape.interior, stored: stored, tiles: shape.tiles)
  }
}
