import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Planner {
  mutating func shape(of path: Path, in whole: Viewport) -> Shape? {
    guard let view = whole.narrowed(to: path) else { return nil }
    let digest = Digest(of: .outline) {
      $0.add(path)
      $0.add(view)
    }
    if let shape: Shape = cache.find(digest) { return shape }
    Flattener(view: view).walk(path, into: &polygons)
    return takeShape(rule: path.fillRule, in: view, digest: digest)
  }

  mutating func shape(stroking path: Path, _ style: StrokeStyle, in whole: Viewport) throws(Diagnostic) -> Shape? {
    let reach = style.miterLimit <= 1000 ? style.reach : .infinity
    guard style.width > 0, let view = whole.narrowed(to: path, reach: reach) else { return nil }
    let digest = Digest(of: .stroke) {
      $0.add(path)
      $0.add(style)
      $0.add(view)
    }
    if let shape: Shape = cache.find(digest) { return shape }
    let scale =
      view.affine?.stretch
      ?? view.visiblePart(of: path.controlBounds.inset(by: -style.reach)).reduce(0) {
        max($0, view.toPixels.derivative(at: $1).stretch)
      }
    let line = style.dash.isEmpty ? path : try path.dashed(style.dash, phase: style.dashPhase)
    var spare = Polygons()
    swap(&spare, &polygons)
    var stroker = Stroker(style: style, scale: scale, reusing: consume spare)
    Flattener(view: view, reach: style.reach).walk(line, into: &stroker)
    swap(&stroker.outline, &polygons)
    return takeShape(rule: .nonZero, in: view, digest: digest)
  }

  /// Glyphs fill as one shape, so that joined letters show neither a seam nor a darker overlap.
  mutating func addGlyphs(_ glyphs: [PlacedGlyph], _ paint: Paint, in view: Viewport) throws(Diagnostic) {
    let apart = glyphs.filter { $0.isEvenOdd }
    let together = apart.isEmpty ? glyphs : glyphs.filter { !$0.isEvenOdd }
    try fill(shape(of: together, rule: .nonZero, in: view), with: paint, in: view)
    for glyph in apart { try fill(shape(of: [glyph], rule: .evenOdd, in: view), with: paint, in: view) }
  }

  /// Empties `polygons`, keeping their memory for the next shape. A shape that is seen again is kept with its coverage.
  mutating func takeShape(rule: FillRule, in view: Viewport, digest: Digest) -> Shape? {
    defer { polygons.removeAll() }
    view.project(&polygons)
    guard let shape = Shape(polygons, rule: rule, visible: view.visible, digest: digest) else { return nil }
    // Text takes about that much, and most other shapes far less.
    let guess = min(shape.bounds.area * 3, shape.byteCount * 64 + shape.bounds.height * 256)
    guard cache.admits(digest, byteCount: guess) else { return shape }
    let stored = kit.rasterizer.storingCoverage(of: shape)
    cache.keep(stored, for: digest)
    return stored
  }

  private mutating func shape(of glyphs: [PlacedGlyph], rule: FillRule, in whole: Viewport) -> Shape? {
    guard !glyphs.isEmpty, let view = whole.narrowed(to: glyphs) else { return nil }
    let digest = Digest(of: .glyphs) { print in
      print.add(view)
      for glyph in glyphs {
        print.add(glyph.outline.digest)
        print.add(glyph.origin)
        print.add(glyph.size, 0)
      }
    }
    if let shape: Shape = cache.find(digest) { return shape }
    let (flattener, window) = (Flattener(view: view), view.visible.rect)
    for glyph in glyphs {
      if glyphs.count > 1, let map = view.affine, glyph.placement.then(map).misses(window, with: glyph.outline.bounds) {
        continue
      }
      flattener.walk(glyph.outline.path, placement: glyph.placement, into: &polygons)
    }
    return takeShape(rule: rule, in: view, digest: digest)
  }
}

extension PlacedGlyph {
  fileprivate var isEvenOdd: Bool { if case .evenOdd = outline.path.fillRule { true } else { false } }
}

extension Affine {
  /// Whether the rectangle lands wholly outside the window.
  fileprivate func misses(_ window: Rect, with rect: Rect) -> Bool {
    let distance = apply(to: rect.center) - window.center
    return 2 * abs(distance.x) > window.width + abs(a) * rect.width + abs(c) * rect.height
      || 2 * abs(distance.y) > window.height + abs(b) * rect.width + abs(d) * rect.height
  }
}
