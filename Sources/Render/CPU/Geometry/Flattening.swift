import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A cubic Bézier curve.
struct Curve {
  var start: Vector
  var leaving: Vector
  var arriving: Vector
  var end: Vector

  @inline(__always) func point(at t: Double) -> Vector {
    let rest = 1 - t
    return start * (rest * rest * rest) + (leaving * rest + arriving * t) * (3 * rest * t) + end * (t * t * t)
  }

  /// A third of the derivative.
  @inline(__always) func velocity(at t: Double) -> Vector {
    let rest = 1 - t
    return (leaving - start) * (rest * rest) + (arriving - leaving) * (2 * rest * t) + (end - arriving) * (t * t)
  }

  var halves: (Curve, Curve) {
    let near = (start + leaving) * 0.5
    let between = (leaving + arriving) * 0.5
    let far = (arriving + end) * 0.5
    let before = (near + between) * 0.5
    let after = (between + far) * 0.5
    let middle = (before + after) * 0.5
    return (
      Curve(start: start, leaving: near, arriving: before, end: middle),
      Curve(start: middle, leaving: after, arriving: far, end: end)
    )
  }

  @inline(__always) func map(_ move: (Vector) -> Vector) -> Curve {
    Curve(start: move(start), leaving: move(leaving), arriving: move(arriving), end: move(end))
  }
}

/// Takes the pieces of a path in turn. Every subpath begins with `move` and ends with `finish`.
protocol PathConsumer {
  mutating func move(to point: Vector)
  mutating func line(from: Vector, to: Vector)
  /// `steps` equal steps of the parameter follow the curve closely enough.
  mutating func curve(_ curve: Curve, steps: Int)
  mutating func finish(isClosed: Bool)
}

/// Decides how finely to follow curves: closely where they can be seen, and not at all elsewhere.
struct Flattener {
  /// How far, in pixels, a chord may stray from its curve.
  static var tolerance: Double { 0.02 }

  let view: Viewport
  /// How far from the path, in its own space, paint reaches.
  var reach: Double = 0

  func walk(_ path: Path, placement: Affine = .identity, into consumer: inout some PathConsumer) {
    @inline(__always) func place(_ point: Point) -> Vector { placement.move(Vector(point.x, point.y)) }
    var first = place(.zero)
    var pen = place(.zero)
    var isOpen = false
    for segment in path.segments {
      if case .move(let point) = segment {
        if isOpen { consumer.finish(isClosed: false) }
        first = place(point)
        pen = first
        isOpen = false
        continue
      }
      if !isOpen { consumer.move(to: pen) }
      isOpen = true
      let start = pen
      switch segment {
      case .move, .close:
        if pen != first { consumer.line(from: pen, to: first) }
        consumer.finish(isClosed: true)
        pen = first
        isOpen = false
      case .line(let end):
        pen = place(end)
        consumer.line(from: start, to: pen)
      case .quadratic(let control, let end):
        let pull = place(control) * (2 / 3)
        pen = place(end)
        follow(
          Curve(start: start, leaving: start * (1 / 3) + pull, arriving: pen * (1 / 3) + pull, end: pen), &consumer)
      case .cubic(let leaving, let arriving, let end):
        pen = place(end)
        follow(
          Curve(start: start, leaving: place(leaving), arriving: place(arriving), end: pen),
          &consumer)
      }
    }
    if isOpen { consumer.finish(isClosed: false) }
  }

  @inline(__always) private func follow(_ curve: Curve, _ consumer: inout some PathConsumer) {
    if let map = view.affine {
      let steps = Self.steps(for: curve.map(map.move))
      if steps <= 16 { return consumer.curve(curve, steps: max(1, Int(steps))) }
    }
    var budget = 4096
    divide(curve, depth: 0, budget: &budget, &consumer)
  }

  private func divide(_ curve: Curve, depth: Int, budget: inout Int, _ consumer: inout some PathConsumer) {
    budget -= 1
    let inFront =
      view.horizons.isEmpty ? 4 : [curve.start, curve.leaving, curve.arriving, curve.end].count(where: view.isInFront)
    let seen = if let map = view.affine { curve.map(map.move) } else { curve.map(view.toPixels.move) }
    let steps = Self.steps(for: seen)
    if inFront == 0 || depth == 48 || budget < 0 || inFront == 4 && (!steps.isFinite || isHidden(seen, from: curve)) {
      consumer.line(from: curve.start, to: curve.end)
    } else if inFront == 4, steps <= 24 {
      consumer.curve(curve, steps: max(1, Int(steps)))
    } else {
      let (first, second) = curve.halves
      divide(first, depth: depth + 1, budget: &budget, &consumer)
      divide(second, depth: depth + 1, budget: &budget, &consumer)
    }
  }

  private func isHidden(_ seen: Curve, from curve: Curve) -> Bool {
    let a = seen.start
    let b = seen.leaving
    let c = seen.arriving
    let d = seen.end
    let window = view.visible.blockAligned
    if a.x >= Double(window.minX), a.x <= Double(window.maxX), a.y >= Double(window.minY), a.y <= Double(window.maxY) {
      return false
    }
    let margin = reach == 0 ? 0 : 2 * reach * view.toPixels.derivative(at: curve.start.point).stretch
    return max(max(a.x, b.x), max(c.x, d.x)) + margin < Double(window.minX)
      || max(max(a.y, b.y), max(c.y, d.y)) + margin < Double(window.minY)
      || min(min(a.x, b.x), min(c.x, d.x)) - margin > Double(window.maxX)
      || min(min(a.y, b.y), min(c.y, d.y)) - margin > Double(window.maxY)
  }

  /// Wang's bound, from the second differences of the control points.
  @inline(__always) private static func steps(for curve: Curve) -> Double {
    let first = curve.start - curve.leaving * 2 + curve.arriving
    let second = curve.leaving - curve.arriving * 2 + curve.end
    return (max(first.dot(first), second.dot(second)).squareRoot() * (0.75 / tolerance)).squareRoot().rounded(.up)
  }
}

extension Polygons: PathConsumer {
  @inline(__always) func move(to point: Vector) { add(point) }
  @inline(__always) func line(from: Vector, to: Vector) { add(to) }
  func finish(isClosed: Bool) { close() }

  @inline(__always) func curve(_ curve: Curve, steps: Int) {
    let step = 1 / Double(steps)
    add(count: steps &- 1) { curve.point(at: Double($0 &+ 1) * step) }
    add(curve.end)
  }
}
