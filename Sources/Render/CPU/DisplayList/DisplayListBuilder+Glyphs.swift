import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  /// Glyphs fill as one shape, so that joined letters show neither a seam nor a darker overlap.
  mutating func addGlyphs(_ glyphs: GlyphRun, _ paint: Paint, in view: Viewport) throws(Diagnostic) {
    guard glyphs.layout.hasEvenOddOutline else {
      return try fill(shape(of: glyphs, rule: .nonZero, in: view), with: paint, in: view)
    }
    let others = GlyphRun(glyphs.layout.glyphs.filter { !$0.isEvenOdd }, at: glyphs.origin)
    try fill(shape(of: others, rule: .nonZero, in: view), with: paint, in: view)
    for glyph in glyphs where glyph.isEvenOdd {
      try fill(shape(of: [glyph], rule: .evenOdd, in: view), with: paint, in: view)
    }
  }

  private func shape(of glyphs: GlyphRun, rule: FillRule, in whole: Viewport) -> Shape? {
    guard !glyphs.isEmpty, let view = whole.narrowed(to: glyphs) else { return nil }
    guard rule == .nonZero, let grid = GlyphGrid(for: glyphs, in: view) else {
      return shape(filling: glyphs, rule: rule, in: view)
    }
    guard storesPixels else {
      return shape(filling: grid.snapping(glyphs), rule: rule, in: Viewport(.identity, visible: view.visible))
    }
    let digest = Digest(of: .glyphMasks) {
      $0.add(glyphs)
      $0.add(view)
    }
    return cache.find(digest)
      ?? scratch.glyphMasks.shape(of: glyphs, on: grid, visible: view.visible, digest: digest, cache: cache).map {
        offered($0, digest: digest)
      }
  }

  private func shape(filling glyphs: GlyphRun, rule: FillRule, in view: Viewport) -> Shape? {
    let stretch = view.affine?.stretch ?? .infinity
    return shape(.glyphs, rule: rule, in: view) {
      $0.add(glyphs)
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
