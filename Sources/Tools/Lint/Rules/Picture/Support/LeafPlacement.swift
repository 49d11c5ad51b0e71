import FlipbookCore

/// Where and how one leaf is drawn in one frame. Lengths are points on the canvas.
struct LeafPlacement {
  /// Of its ink, less what it clips itself, and whether or not other views clip it.
  var bounds: Rect = .zero
  /// What the clips around it let through.
  let window: Rect
  /// Where it may change pixels, with its blurs and shadows.
  var reach: Rect = .zero
  var opacity: Double = 0
  /// The opacity with that of its paint.
  var density: Double = 0
  var blur: Double = 0
  /// Of its largest glyphs.
  var fontSize: Double = 0
  var glyphCount: Int = 0
  /// Of its glyphs, span by span.
  var colors: [Color] = []
  /// Points for one pixel of its image.
  var pixelSize: Double = 0
  let isInMask: Bool
  /// Whether it is painted as it is, with no mask, blend, blur or effect.
  let isPlain: Bool
  /// Whether something opaque that is painted later has bounds around its reach.
  var mayBeCovered: Bool = false
}
