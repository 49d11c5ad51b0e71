import FlipbookCore

/// A filled outline in pixels, as straight edges cut to what is visible, or as its corners if it is small and uncut.
package final class Shape {
  /// Relative to the top left of the shape's bounds. Heights are whole numbers of 1/16,384 pixel, so that what the
  /// edges of a closed outline add to a row cancels exactly.
  package struct Edge {
    package var top: Int32
    package var bottom: Int32
    package var topX: Float
    /// Pixels across for each unit of height.
    package var slope: Float
    package var winding: Int32
  }

  /// Consecutive edges lie close together, so a band skips them in bundles of this many.
  static var bundleSize: Int { 8 }

  /// Shapes with one digest have the same bounds and coverage.
  package let digest: Digest
  /// Aligned to blocks.
  package let bounds: PixelRect
  /// Pixels known to be wholly covered.
  package let interior: PixelRect
  package let rule: FillRule
  package let tiles: TileCoverage?
  /// A shape has edges, corners, masks or stored coverage, or else it is all of its bounds.
  let edges: [Edge]
  let bundles: [(top: Int32, bottom: Int32)]
  /// Those of a small shape, placed from the top left of its bounds.
  let corners: Corners?
  let masks: PlacedMasks?
  let stored: StoredCoverage?

  init(
    digest: Digest, bounds: PixelRect, interior: PixelRect, rule: FillRule = .nonZero, edges: [Edge] = [],
    corners: Corners? = nil, masks: PlacedMasks? = nil, stored: StoredCoverage? = nil, tiles: TileCoverage? = nil
  ) {
    self.digest = digest
    self.bounds = bounds
    self.interior = interior
    self.corners = corners
    self.masks = masks
    self.rule = rule
    self.edges = edges
    self.stored = stored
    self.tiles = tiles
    bundles = Self.bundles(of: edges)
  }

  /// Every block that the rectangle touches.
  package convenience init(blocksOf rect: PixelRect) {
    let blocks = rect.blockAligned
    let digest = Digest().adding(blocks.minX).adding(blocks.minY).adding(blocks.maxX).adding(blocks.maxY)
    self.init(digest: digest, bounds: blocks, interior: blocks)
  }

  package var byteCount: Int {
    edges.count * (MemoryLayout<Edge>.stride + 1) + (corners?.byteCount ?? 0) + (masks?.byteCount ?? 0)
      + (stored?.byteCount ?? 0) + (tiles?.states.count ?? 0)
  }

  private static func bundles(of edges: [Edge]) -> [(top: Int32, bottom: Int32)] {
    if edges.isEmpty { return [] }
    return Array(unsafeUninitializedCapacity: (edges.count + bundleSize - 1) / bundleSize) { bundles, count in
      edges.withUnsafeBufferPointer { edges in
        for start in stride(from: 0, to: edges.count, by: bundleSize) {
          var top = Int32.max
          var bottom = Int32(0)
          for index in start..<min(start &+ bundleSize, edges.count) {
            top = min(top, edges[index].top)
            bottom = max(bottom, edges[index].bottom)
          }
          bundles[count] = (top, bottom)
          count &+= 1
        }
      }
    }
  }
}
