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

  /// Glyphs fill as one shape, so that joined letters show neither a seam nor a darker overlap.
  mutating func addGlyphs(_ glyphs: [PlacedGlyph], _ paint: Paint, in view: Viewport) throws(Diagnostic) {
    guard glyphs.contains(where: \.isEvenOdd) else {
      return try fill(shape(of: glyphs, rule: .nonZero, in: view), with: paint, in: view)
    }
    try fill(shape(of: glyphs.filter { !$0.isEvenOdd }, rule: .nonZero, in: view), with: paint, in: view)
    for glyph in glyphs where glyph.isEvenOdd {
      try fill(shape(of: [glyph], rule: .evenOdd, in: view), with: paint, in: view)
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
  private func offered(_ shape: Shape, digest: Digest) -> Shape {
    // Text takes about that much, and most other shapes far less.
    let guess = min(shape.bounds.area * 3, shape.byteCount * 64 + shape.bounds.height * 256)
    guard cache.admits(digest, byteCount: guess) else { return shape }
    let stored = storesPixels ? scratch.rasterizer.storingCoverage(of: shape) : shape
    cache.keep(stored, for: digest)
    return stored
  }

  private func shape(of glyphs: [PlacedGlyph], rule: FillRule, in whole: Viewport) -> Shape? {
    guard !glyphs.isEmpty, let view = whole.narrowed(to: glyphs) else { return nil }
    let stretch = view.affine?.stretch ?? .infinity
    return shape(.glyphs, rule: rule, in: view) { hasher in
      for glyph in glyphs {
        hasher.add(glyph.outline.digest)
        hasher.add(glyph.origin)
        hasher.add(glyph.size, 0)
      }
    } trace: { polygons in
      let window = view.visible.rect
      for glyph in glyphs {
        if glyphs.count > 1, let map = view.affine, glyph.placement.then(map).misses(window, with: glyph.outline.bounds)
        {
          continue
        }
        if let flat = FlatOutline.find(glyph, stretch: stretch, in: cache) {
          flat.add(to: polygons, placement: glyph.placement)
        } else {
          Flattener(view: view).walk(glyph.outline.path, placement: glyph.placement, into: &polygons)
        }
      }
    } shortcut: { digest in
      guard glyphs.count == 1, let map = view.affine,
        let flat = FlatOutline.find(glyphs[0], stretch: stretch, in: cache)
      else { return nil }
      return Shape(
        flat.corners, under: glyphs[0].placement.then(map), rule: rule, visible: view.visible, digest: digest)
    }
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
