import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  func shape(of path: Path, in whole: Viewport) -> Shape? {
    guard let view = whole.narrowed(to: path) else { return nil }
    return shape(.outline, rule: path.fillRule, in: view) {
      $0.add(path)
    } trace: { polygons in
      Flattener(view: view).walk(path, into: &polygons)
    } shortcut: { digest in
      guard let map = view.affine, let flat = FlatOutline.find(filling: path, stretch: map.stretch, in: cache)
      else { return nil }
      return Shape(flat.corners, under: map, rule: path.fillRule, visible: view.visible, digest: digest)
    }
  }

  func shape(stroking path: Path, _ style: StrokeStyle, in whole: Viewport) throws(Diagnostic) -> Shape? {
    let reach = style.miterLimit <= 1000 ? style.reach : .infinity
    guard style.width > 0, let view = whole.narrowed(to: path, reach: reach) else { return nil }
    return try shape(.stroke, rule: .nonZero, in: view) {
      $0.add(path)
      $0.add(style)
    } trace: { polygons throws(Diagnostic) in
      let scale =
        view.affine?.stretch
        ?? view.visiblePart(of: path.controlBounds.inset(by: -style.reach)).reduce(0) {
          max($0, view.toPixels.derivative(at: $1).stretch)
        }
      let line = style.dash.isEmpty ? path : try path.dashed(style.dash, phase: style.dashPhase)
      var stroker = Stroker(style: style, scale: scale, outline: polygons)
      Flattener(view: view, reach: style.reach).walk(line, into: &stroker)
    } shortcut: { digest in
      guard let map = view.affine, let flat = FlatOutline.find(stroking: path, style, stretch: map.stretch, in: cache)
      else { return nil }
      return Shape(flat.corners, under: map, rule: .nonZero, visible: view.visible, digest: digest)
    }
  }

  /// The shape of the polygons that `trace` adds in the view's space, and that `describe` tells apart from all others.
  /// `shortcut` may give it without tracing.
  @inline(__always) func shape<Failure>(
    _ subject: DigestDomain, rule: FillRule, in view: Viewport, describe: (inout Fingerprint) -> Void,
    trace: (inout Polygons) throws(Failure) -> Void, shortcut: (Digest) -> Shape? = { _ in nil }
  ) throws(Failure) -> Shape? {
    let digest = Digest(of: subject) {
      describe(&$0)
      $0.add(view)
    }
    if let shape: Shape = cache.find(digest) { return shape }
    if let shape = shortcut(digest) { return offered(shape, digest: digest) }
    var polygons = polygons
    polygons.removeAll()
    try trace(&polygons)
    view.project(polygons)
    return Shape(polygons, rule: rule, visible: view.visible, digest: digest).map { offered($0, digest: digest) }
  }

  /// A shape that is seen again is kept with its coverage.
  func offered(_ shape: Shape, digest: Digest) -> Shape {
    // Text takes about that much, and most other shapes far less.
    let guess = min(shape.bounds.area * 3, shape.byteCount * 64 + shape.bounds.height * 256)
    guard cache.admits(digest, byteCount: guess) else { return shape }
    let stored = storesPixels ? scratch.rasterizer.storingCoverage(of: shape) : shape
    cache.keep(stored, for: digest)
    return stored
  }
}
