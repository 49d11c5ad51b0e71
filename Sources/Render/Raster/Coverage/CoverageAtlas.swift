import FlipbookCore

/// The coverage of small outlines that are drawn again and again, such as glyphs. It only grows, so its owner starts
/// another when it is full, and the shapes that use the old one keep it.
package final class CoverageAtlas {
  /// An outline's coverage, in columns that are one block wide.
  package struct Mask {
    fileprivate let shares: UnsafePointer<Words>
    fileprivate var minX: Int32
    fileprivate var minY: Int32
    fileprivate let width: Int16
    fileprivate let height: Int16

    @inline(__always) package var bounds: PixelRect {
      PixelRect(minX: Int(minX), minY: Int(minY), maxX: Int(minX) &+ Int(width), maxY: Int(minY) &+ Int(height))
    }

    @inline(__always) package func moved(x: Int, y: Int) -> Mask {
      var mask = self
      mask.minX &+= Int32(truncatingIfNeeded: x)
      mask.minY &+= Int32(truncatingIfNeeded: y)
      return mask
    }
  }

  /// The widest and highest that an outline may be.
  package static var largestSide: Int { 160 }
  private static var pageBlocks: Int { 8192 }

  @exclusivity(unchecked) private var pages: [UnsafeMutablePointer<Words>] = []
  @exclusivity(unchecked) private var used: Int = pageBlocks

  package init() {}

  deinit { for page in pages { page.deallocate() } }

  package var byteCount: Int { pages.count * Self.pageBlocks * 32 }

  /// The shape reaches no further right than `maxX`.
  package func add(_ shape: Shape, maxX: Int, by rasterizer: Rasterizer) -> Mask {
    let bounds = shape.bounds
    let count = bounds.area / 16
    precondition(count <= Self.pageBlocks)
    if used + count > Self.pageBlocks {
      pages.append(.allocate(capacity: Self.pageBlocks))
      used = 0
    }
    let shares = pages[pages.count - 1] + used
    used += count
    shares.initialize(repeating: .zero, count: count)
    let coverage = rasterizer.coverage(of: shape, in: bounds, lanes: NativeLanes.self)
    defer { rasterizer.pool.giveBack(coverage.buffer) }
    for span in coverage.spans {
      for x in stride(from: span.minX, to: span.maxX, by: 16) {
        shares[(x - bounds.minX) / 16 * bounds.height + span.y - bounds.minY] =
          span.coverage.map { Words(at: $0 + x) } ?? .unit
      }
    }
    return Mask(
      shares: shares, minX: Int32(bounds.minX), minY: Int32(bounds.minY),
      width: Int16(min(maxX, bounds.maxX) - bounds.minX), height: Int16(bounds.height))
  }
}

/// Masks in their places, whose coverage adds up to a shape's.
struct PlacedMasks {
  private static var bundleSize: Int { 16 }

  private let masks: [CoverageAtlas.Mask]
  /// Around each few masks, which lie close together and so can be passed over at once.
  private let bundles: [PixelRect]
  private let atlas: CoverageAtlas

  init(_ masks: [CoverageAtlas.Mask], in atlas: CoverageAtlas) {
    self.masks = masks
    self.atlas = atlas
    bundles = stride(from: 0, to: masks.count, by: Self.bundleSize).map { first in
      var box = masks[first].bounds
      for index in first..<min(first + Self.bundleSize, masks.count) {
        let next = masks[index].bounds
        box = PixelRect(
          minX: min(box.minX, next.minX), minY: min(box.minY, next.minY), maxX: max(box.maxX, next.maxX),
          maxY: max(box.maxY, next.maxY))
      }
      return box
    }
  }

  var bounds: PixelRect { bundles.reduce(.empty) { $0.union($1) } }
  var byteCount: Int { masks.count * MemoryLayout<CoverageAtlas.Mask>.stride }

  /// The writer's shares have a block to spare on each side of each row.
  @inline(__always) func write<L: Lanes>(into writer: inout SpanWriter, lanes: L.Type) {
    let region = writer.region
    let rowStride = region.width &+ 32
    writer.shares.initialize(repeating: 0, count: rowStride &* region.height)
    let corner = writer.shares + 16 - region.minX - region.minY &* rowStride
    for bundle in bundles.indices where bundles[bundle].overlaps(region) {
      for index in bundle &* Self.bundleSize..<min((bundle &+ 1) &* Self.bundleSize, masks.count) {
        let mask = masks[index]
        let bounds = mask.bounds
        let top = max(bounds.minY, region.minY)
        let rows = min(bounds.maxY, region.maxY) &- top
        var x = bounds.minX
        var source = mask.shares + (top &- bounds.minY)
        while x < min(bounds.maxX, region.maxX) {
          var target = corner + (top &* rowStride &+ x)
          var row = x &+ 16 > region.minX ? 0 : rows
          while row < rows {
            L.saturatingSum(Words(at: target), source[row]).store(at: target)
            target += rowStride
            row &+= 1
          }
          x &+= 16
          source += bounds.height
        }
      }
    }
    for y in region.rows {
      let row = corner + y &* rowStride
      var start = region.minX
      for x in stride(from: region.minX, to: region.maxX, by: 16) {
        let block = L.min(Words(at: row + x), .unit)
        block.store(at: row + x)
        guard L.isZero(block) else { continue }
        if start < x { writer.add(Span(y: y, minX: start, maxX: x, coverage: row)) }
        start = x &+ 16
      }
      if start < region.maxX { writer.add(Span(y: y, minX: start, maxX: region.maxX, coverage: row)) }
    }
  }
}

extension Shape {
  /// `nil` if none of the masks is visible.
  package convenience init?(_ masks: [CoverageAtlas.Mask], in atlas: CoverageAtlas, visible: PixelRect, digest: Digest)
  {
    let placed = PlacedMasks(masks, in: atlas)
    let bounds = placed.bounds.blockAligned.intersection(visible.blockAligned)
    guard !masks.isEmpty, !bounds.isEmpty else { return nil }
    self.init(digest: digest, bounds: bounds, interior: .empty, masks: placed)
  }
}
