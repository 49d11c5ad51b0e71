import FlipbookCore

/// A filled outline in pixels, as straight edges cut to what is visible.
package struct Shape: Sendable {
  /// Relative to the top left of the shape's bounds. Heights are whole numbers of 1/16,384 pixel, so that what the
  /// edges of a closed outline add to a row cancels exactly.
  struct Edge {
    var top: Int32
    var bottom: Int32
    var topX: Float
    /// Pixels across for each unit of height.
    var slope: Float
    var winding: Int32
  }

  /// Consecutive edges lie close together, so a band skips them in bundles of this many.
  static var bundleSize: Int { 8 }

  /// Aligned to blocks.
  package let bounds: PixelRect
  /// Pixels known to be wholly covered.
  package let interior: PixelRect
  let rule: FillRule
  /// None if the shape is all of its bounds.
  let edges: [Edge]
  let bundles: [(top: Int32, bottom: Int32)]
}

extension Shape {
  /// Every block that the rectangle touches.
  package init(blocksOf rect: PixelRect) {
    self.init(bounds: rect.blockAligned, interior: rect.blockAligned, rule: .nonZero, edges: [], bundles: [])
  }
}

/// Closed polygons in one list of points.
package struct Polygons: Sendable {
  package var points: [Vector] = []
  /// Where in `points` each polygon ends.
  package var ends: [Int] = []

  package init() {}

  /// Ends the polygon that points were last added to.
  package mutating func close() {
    if points.count > ends.last ?? 0 { ends.append(points.count) }
  }

  package mutating func removeAll() {
    points.removeAll(keepingCapacity: true)
    ends.removeAll(keepingCapacity: true)
  }
}
