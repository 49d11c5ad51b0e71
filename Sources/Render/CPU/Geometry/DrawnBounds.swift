import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension RenderNode {
  /// The tight bounds of all that the node draws, in its own space. They do not depend on the canvas or its scale.
  var drawnBounds: Rect { drawnBounds(under: .identity).intersection(.boundless) }

  /// Outlines are mapped before they are measured, or a circle would grow as it turns.
  private func drawnBounds(under map: Affine) -> Rect {
    switch self {
    case .group(let children): return children.reduce(.zero) { $0.union($1.drawnBounds(under: map)) }
    case .fill(let path, _): return path.transformed(by: map).exactBounds
    case .stroke(let path, let style, _): return style.bounds(of: path, under: map)
    case .glyphs(let glyphs, _):
      return glyphs.reduce(.zero) { $0.union($1.placement.then(map).bounds(of: $1.outline.bounds)) }
    case .image(_, let rect): return map.bounds(of: rect)
    case .transform(let inner, let content): return content.drawnBounds(under: inner.then(map))
    case .perspective(let inner, let content):
      let corners = content.drawnBounds.corners
      guard corners.allSatisfy({ inner.w.value(at: $0) > 0 }) else { return .boundless }
      return Rect(enclosing: corners.map(inner.apply).map(map.apply))
    case .clip(let path, let content):
      return path.transformed(by: map).exactBounds.intersection(content.drawnBounds(under: map))
    case .mask(let mask, let content): return mask.drawnBounds(under: map).intersection(content.drawnBounds(under: map))
    case .opacity(_, let content), .blend(_, let content), .isolated(let content), .colorMatrix(_, let content),
      .marked(_, let content):
      return content.drawnBounds(under: map)
    case .blur(let sigma, let content): return content.drawnBounds(under: map).blurred(sigma: sigma, under: map)
    case .shadow(let shadow, let content):
      let bounds = content.drawnBounds(under: map)
      let shift = map.apply(to: shadow.offset) - map.apply(to: .zero)
      guard shadow.color.alpha > 0 else { return bounds }
      return bounds.union(bounds.blurred(sigma: shadow.sigma, under: map).offset(by: shift))
    case .effect(let call, let reach, let content):
      return map.bounds(of: call.shadedArea(around: content, reach: reach))
    case .transition(let call, _, _, _): return map.bounds(of: call.bounds)
    case .pipeline(let call, _): return map.bounds(of: call.bounds)
    case .sprites(let list, let pictures):
      return map.bounds(of: list.bounds(reach: pictures.flatMap(\.drawnBounds.corners).map(\.length).max() ?? 0))
    case .particles(let field, let content):
      return ParticleGrid(field, over: content.drawnBounds).map { map.bounds(of: $0.flightBounds) } ?? .zero
    }
  }
}

extension ShaderCall {
  func shadedArea(around content: RenderNode, reach: Size) -> Rect {
    bounds.union(content.drawnBounds).intersection(.boundless).grown(by: Point(x: reach.width, y: reach.height))
  }
}

extension Rect {
  /// Larger than any picture, yet small enough to compute with.
  static var boundless: Rect { Rect(x: -1e9, y: -1e9, width: 2e9, height: 2e9) }

  /// An empty rectangle stays empty, and a margin that is not positive adds nothing.
  func grown(by margin: Point) -> Rect {
    let x = margin.x > 0 ? min(margin.x, 1e9) : 0
    let y = margin.y > 0 ? min(margin.y, 1e9) : 0
    return isEmpty ? .zero : Rect(x: minX - x, y: minY - y, width: width + 2 * x, height: height + 2 * y)
  }

  func blurred(sigma: Double, under map: Affine = .identity) -> Rect {
    grown(by: map.uprightSpread(of: sigma) * BlurAxis.tail)
  }
}

extension StrokeStyle {
  /// The farthest that the stroke gets from its path.
  var reach: Double { width / 2 * (join == .miter ? max(1.5, min(miterLimit, 1000)) : 1.5) }

  /// Dashes count as a solid line, so that the bounds keep still while they move.
  fileprivate func bounds(of path: Path, under map: Affine) -> Rect {
    guard width > 0 else { return .zero }
    let fineness = 4.0
    let area = path.controlBounds.grown(by: Point(x: reach, y: reach)).intersection(.boundless)
    let toFine = Affine.scale(x: fineness, y: fineness)
    var stroker = Stroker(style: self, scale: fineness, outline: Polygons())
    Flattener(view: Viewport(toFine, visible: PixelRect(touching: toFine.bounds(of: area))), reach: reach)
      .walk(path, into: &stroker)
    let solid = Rect(enclosing: stroker.outline.withPoints { $0.map { map.move($0).point } })
    // The corner of a square cap stands out from a bend by up to (√2 - 1) / 2 of the width.
    return dash.isEmpty || cap != .square ? solid : solid.grown(by: map.uprightSpread(of: 0.21 * width))
  }
}

extension PlacedGlyph {
  var placement: Affine { Affine(a: size, b: 0, c: 0, d: size, tx: origin.x, ty: origin.y) }
}
