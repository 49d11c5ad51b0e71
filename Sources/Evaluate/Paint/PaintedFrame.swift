import FlipbookLayout
import FlipbookRenderTree

/// What to draw for one moment.
package struct PaintedFrame: Sendable {
  /// In points.
  package let tree: RenderNode
  package let layout: PlacedView
  /// Whether stand-ins take the place of pictures that were not decoded, and whether any of those is a clip's.
  package let hasStandIns: Bool
  package let hasFootage: Bool
}
