import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension DisplayListBuilder {
  mutating func addBlurred(_ content: RenderNode, sigma: Double, in view: Viewport) throws(Diagnostic) {
    guard sigma > 0, sigma * (view.affine?.stretch ?? .infinity) >= BlurAxis.leastSigma else {
      return try add(content, in: view)
    }
    try addSoftened(content, sigma: sigma, tint: nil, in: view)
  }

  mutating func addShadowed(_ content: RenderNode, _ shadow: Shadow, in view: Viewport) throws(Diagnostic) {
    guard shadow.color.alpha > 0 else { return try add(content, in: view) }
    let sigma = shadow.sigma > 0 ? shadow.sigma : 0
    if let map = view.affine, let spread = map.spread(of: sigma) {
      let shift = map.apply(to: shadow.offset) - map.apply(to: .zero)
      // The content's own draws serve for its shadow too, or each shadow around it would double the work.
      if shift.length <= 256, case let blur = BlurPlan(sigma: spread, shift: shift, canShrink: true),
        blur.contentScale == .identity
      {
        var wider = view
        wider.visible = try reserve(view.visible.union(blur.source(for: view.visible.blockAligned)))
        let inner = try collect(content, in: wider)
        addLayer(of: inner, blur: blur, tint: shadow.color, hasGradient: false, visible: view.visible)
        draws += inner
        return
      }
    }
    let start = draws.count
    try addSoftened(.transform(.translation(shadow.offset), content), sigma: sigma, tint: shadow.color, in: view)
    let beneath = takeDraws(from: start)
    try add(content, in: view)
    draws.insert(contentsOf: beneath, at: start)
  }

  mutating func addGlass(_ shape: Shape, _ backdrop: Backdrop, in view: Viewport) throws(Diagnostic) {
    let blur = BlurPlan(sigma: view.derivative(over: shape.bounds).uprightSpread(of: backdrop.sigma), canShrink: false)
    let source = try reserve(blur.source(for: shape.bounds).clamped(to: spaces[spaces.count - 1].extent))
    for index in spaces[spaces.count - 1].start..<draws.count where draws[index].effort >= 8 {
      let bounds = draws[index].bounds
      if bounds.intersection(source).area * 5 >= bounds.area, bounds.area > source.area {
        draws[index].isBehindGlass = true
      }
    }
    let layer = BlurLayer(
      content: painted(in: source, level: spaces.count - 1), source: source, blur: blur, bounds: shape.bounds,
      finish: .glass(backdrop.filter, tint: backdrop.tint), isDithered: true)
    gradientCount += 1
    layerBytes += layer.byteCount
    add(Draw(Fill(shape: shape, ink: .blur(layer))))
  }

  /// All that has been painted in an area of one of the spaces, in it or outside it.
  private func painted(in area: PixelRect, level: Int) -> [Draw] {
    let space = spaces[level]
    let own = draws[space.start..<(level + 1 < spaces.count ? spaces[level + 1].start : draws.count)]
      .filter { $0.bounds.overlaps(area) }
    guard level > 0 else { return own }
    let extent = spaces[level - 1].extent
    let corners = area.blockAligned.rect.corners
    let outer =
      corners.allSatisfy { space.toOuter.w.value(at: $0) > 0 }
      ? PixelRect(touching: Rect(enclosing: corners.map(space.toOuter.apply))).outset(by: 2).clamped(to: extent)
      : extent
    let projection = Projection(content: painted(in: outer, level: level - 1), bounds: outer)
    let map = space.toOuter.then(Homography(.translation(-outer.rect.origin)))
    return [Draw(Fill(shape: Shape(blocksOf: area), ink: .projection(projection, map)))] + own
  }

  /// The blurred content, or with a tint its blurred alpha in that colour.
  private mutating func addSoftened(_ content: RenderNode, sigma: Double, tint: Color?, in view: Viewport)
    throws(Diagnostic)
  {
    guard let spread = view.affine?.spread(of: sigma) else {
      return try addSoftenedFlat(content, sigma: sigma, tint: tint, in: view)
    }
    let blur = BlurPlan(sigma: spread, canShrink: true)
    let inner = view.scaled(by: blur.contentScale, visible: try reserve(blur.source(for: view.visible.blockAligned)))
    let gradientsBefore = gradientCount
    let isShrunk = blur.contentScale != .identity
    if isShrunk {
      let toOuter = Affine.scale(x: 1 / blur.x.contentScale, y: 1 / blur.y.contentScale)
      spaces.append(Space(start: draws.count, extent: inner.visible, toOuter: Homography(toOuter)))
    }
    let sharp = try collect(content, in: inner)
    if isShrunk { spaces.removeLast() }
    let hasGradient = gradientCount > gradientsBefore
    guard tint == nil else {
      return addLayer(of: sharp, blur: blur, tint: tint, hasGradient: false, visible: view.visible)
    }
    keepingBlend(of: sharp) {
      $0.addLayer(of: $1, blur: blur, tint: nil, hasGradient: hasGradient, visible: view.visible)
    }
  }

  /// Under perspective or shear a Gaussian is not separable in pixels, so it is made upright and then projected.
  private mutating func addSoftenedFlat(_ content: RenderNode, sigma: Double, tint: Color?, in view: Viewport)
    throws(Diagnostic)
  {
    let bounds = content.drawnBounds.blurred(sigma: sigma)
    if tint == nil, sigma * view.footing(of: bounds).stretch < BlurAxis.leastSigma { return try add(content, in: view) }
    // Finer than the pixels while the blur is too slight to hide the resampling; coarser once it is wide.
    func resolution(stretch: Double) -> Double {
      min(stretch * (1.6 - 0.3 * sigma * stretch).clamped(to: 1...1.6), 16 / sigma)
    }
    try addFlattened(bounds, in: view, resolution: resolution) { planner, flat throws(Diagnostic) in
      try planner.addSoftened(content, sigma: sigma, tint: tint, in: flat)
    }
  }

  private mutating func addLayer(
    of content: [Draw], blur: BlurPlan, tint: Color?, hasGradient: Bool, visible: PixelRect
  ) {
    let bounds = blur.result(of: content.bounds).intersection(visible).blockAligned
    guard !bounds.isEmpty else { return }
    // A rim of clear pixels, carried on outward, makes all beyond the content clear.
    let source = blur.source(for: bounds).intersection(content.bounds.outset(by: 1))
    guard !source.isEmpty else { return }
    let layer = BlurLayer(
      content: content, source: source, blur: blur, bounds: bounds, finish: tint == nil ? .plain : .alphaOnly,
      isDithered: hasGradient || min(blur.x.doublings, blur.y.doublings) >= 4)
    layerBytes += layer.byteCount
    add(Draw(Fill(shape: Shape(blocksOf: bounds), ink: tint.map { .shadow(layer, $0) } ?? .blur(layer))))
  }
}

extension Affine {
  /// The sigma along each axis of pixels that a round Gaussian comes to.
  func uprightSpread(of sigma: Double) -> Point { Point(x: hypot(a, c) * sigma, y: hypot(b, d) * sigma) }

  /// `nil` if the Gaussian comes to lie aslant.
  fileprivate func spread(of sigma: Double) -> Point? {
    sigma == 0 || abs(a * b + c * d) <= 0.01 * hypot(a, c) * hypot(b, d) ? uprightSpread(of: sigma) : nil
  }
}
