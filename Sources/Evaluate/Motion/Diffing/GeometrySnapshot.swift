import FlipbookCore
import FlipbookExpression

/// Where views show at the moment of an event, which takes a whole presentation to find out.
struct GeometrySnapshot {
  /// Whether the transitions between slides count.
  var playsSlides: Bool = true
  /// What each node's late arguments were read with.
  var geometries: [Digest: Geometry] = [:]
  /// Of the `matchedGeometry` nodes.
  var matchedRects: [Digest: MatchedRect] = [:]
}

struct MatchedRect {
  /// In flight, before transforms.
  let rect: Rect
  /// The part of its place that is owed to scrolling, offsets that follow the clock, and moving geometry groups.
  let carried: Point
  /// From its space to the canvas.
  let transform: Affine
}
