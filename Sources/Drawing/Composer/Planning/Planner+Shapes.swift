import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Planner {
  mutating func shape(of path: Path, in view: Viewport) -> Shape? {
    Flattener(view: view).walk(path, into: &polygons)
    return takeShape(rule: path.fillRule, in: view)
  }

  mutating func shape(stroking path: Path, _ style: StrokeStyle, in view: Viewport) throws(Diagnostic) -> Shape? {
    guard style.width > 0 else { return nil }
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
    return takeShape(rule: .nonZero, in: view)
  }

  /// Glyphs fill as one shape, so that joined letters show neither a seam nor a darker overlap.
  mutating func addGlyphs(_ glyphs: [PlacedGlyph], _ paint: Paint, in view: Viewport) throws(Diagnostic) {
    let (flattener, window) = (Flattener(view: view), view.visible.rect)
    for rule in [FillRule.nonZero, .evenOdd] {
      for glyph in glyphs where glyph.outline.path.fillRule == rule {
        if let map = view.affine, glyph.placement.then(map).misses(window, with: glyph.outline.bounds) { continue }
        flattener.walk(glyph.outline.path, placement: glyph.placement, into: &polygons)
        if rule == .evenOdd { try fill(takeShape(rule: rule, in: view), with: paint, in: view) }
      }
      if !polygons.ends.isEmpty { try fill(takeShape(rule: rule, in: view), with: paint, in: view) }
    }
  }

  mutating func addImage(_ bitmap: Bitmap, _ rect: Rect, in view: Viewport) {
    let placement = Affine.scale(x: rect.width / Double(bitmap.width), y: rect.height / Double(bitmap.height))
      .then(.translation(rect.origin))
    guard let toBitmap = Homography(placement).then(view.toPixels).inverse, let shape = shape(of: Path(rect), in: view)
    else { return }
    draws.append(Draw(Fill(shape: shape, ink: .image(bitmap, toBitmap))))
  }

  mutating func fill(_ shape: Shape?, with paint: Paint, in view: Viewport) throws(Diagnostic) {
    guard let shape else { return }
    switch paint {
    case .color(let color): if color.alpha > 0 { draws.append(Draw(Fill(shape: shape, ink: .color(color)))) }
    case .gradient(let gradient):
      guard let last = gradient.stops.last else { return }
      guard gradient.stops.contains(where: { $0.color != last.color }),
        let ink = GradientInk(gradient, view: view, area: shape.bounds, cache: cache)
      else { return try fill(shape, with: .color(last.color), in: view) }
      gradientCount += 1
      draws.append(Draw(Fill(shape: shape, ink: .gradient(ink))))
    case .mesh(let mesh):
      guard let triangles = MeshTriangles(mesh, view: view) else { return }
      polygons.points += triangles.rim
      polygons.close()
      guard let rim = takeShape(rule: .nonZero, in: view) else { return }
      gradientCount += 1
      addClipped([Draw(Fill(shape: shape, ink: .mesh(triangles)))], to: rim)
    case .backdrop(let backdrop): try addGlass(shape, backdrop, in: view)
    case .shader(let call): try addStyle(call, in: shape, view: view)
    }
  }

  /// Empties `polygons`, keeping their memory for the next shape.
  private mutating func takeShape(rule: FillRule, in view: Viewport) -> Shape? {
    defer { polygons.removeAll() }
    view.project(&polygons)
    return Shape(polygons, rule: rule, visible: view.visible)
  }
}

extension Affine {
  /// Whether the rectangle lands wholly outside the window.
  fileprivate func misses(_ window: Rect, with rect: Rect) -> Bool {
    let distance = apply(to: rect.center) - window.center
    return 2 * abs(distance.x) > window.width + abs(a) * rect.width + abs(c) * rect.height
      || 2 * abs(distance.y) > window.height + abs(b) * rect.width + abs(d) * rect.height
  }
}
