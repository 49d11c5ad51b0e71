/// An arc given by its ends, as in SVG.
struct EllipticalArc {
  var start: Point
  var radii: Point
  var degrees: Double
  var isLarge: Bool
  var isClockwise: Bool
  var end: Point

  /// Cubics of at most an eighth of a turn, which stray from the ellipse by under 5 millionths of its radius.
  var segments: [Path.Segment] {
    guard start != end else { return [] }
    let stretch = Affine.scale(x: abs(radii.x), y: abs(radii.y)).then(.rotation(degrees: degrees))
    guard let squeeze = stretch.inverse else { return [.line(end)] }

    // Squeezed, the ellipse is a circle: of radius 1, or larger if that cannot reach both ends.
    let halfChord = squeeze.apply(to: (end - start) * 0.5)
    let radius = max(1, halfChord.length)
    let sine = halfChord.length / radius
    let side: Double = isLarge == isClockwise ? -1 : 1
    let toCenter = Point(x: -halfChord.y, y: halfChord.x) * (side * (1 - sine * sine).squareRoot() / sine)
    let first = -halfChord - toCenter
    let sweep = (isLarge ? 2 * .pi - 2 * asin(sine) : 2 * asin(sine)) * (isClockwise ? 1 : -1)
    guard first.length < 1e100 else { return [.line(end)] }

    let count = max(1, Int(saturating: (abs(sweep) / (.pi / 4) - 1e-6).rounded(.up)))
    let step = sweep / Double(count)
    let reach = 4.0 / 3 * tan(step / 4)
    func knot(_ index: Int) -> (point: Point, handle: Point) {
      let spoke = Affine.rotation(degrees: Double(index) * step * 180 / .pi).apply(to: first)
      let point = index == count ? end : start + stretch.apply(to: spoke - first)
      return (point, stretch.apply(to: Point(x: -spoke.y, y: spoke.x) * reach))
    }
    return (0..<count).map { index in
      let from = knot(index)
      let to = knot(index + 1)
      return .cubic(from.point + from.handle, to.point - to.handle, to.point)
    }
  }
}
