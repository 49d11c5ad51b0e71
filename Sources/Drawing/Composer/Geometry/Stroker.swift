import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Turns a path into the outline of its stroke, to be filled by the non-zero rule.
struct Stroker: PathConsumer {
  /// A straight piece of the centre line, with the path's true directions at its ends.
  private struct Leg {
    var start: Vector
    var end: Vector
    var leaving: Vector
    var arriving: Vector
    var length: Double
    /// Whether its ends are corners of the path, as opposed to places within a curve.
    var startsAtCorner: Bool
    var endsAtCorner: Bool

    var reversed: Leg {
      Leg(
        start: end, end: start, leaving: -arriving, arriving: -leaving, length: length, startsAtCorner: endsAtCorner,
        endsAtCorner: startsAtCorner)
    }
  }

  var outline: Polygons
  private let style: StrokeStyle
  private let radius: Double
  /// The widest angle that one chord of a round cap or join may span.
  private let arcStep: Double
  private let arcStepCosine: Double
  private var legs: [Leg] = []
  private var origin: Vector = .zero

  /// `scale` is the pixels in a unit of the path's space.
  init(style: StrokeStyle, scale: Double, reusing outline: consuming Polygons) {
    (self.outline, self.style, radius) = (outline, style, style.width / 2)
    let step = (8 * Flattener.tolerance / (radius * scale)).squareRoot()
    arcStep = step > 0.004 ? min(step, 0.8) : 0.004
    arcStepCosine = cos(arcStep)
    legs.reserveCapacity(64)
  }

  mutating func move(to point: Vector) { origin = point }

  mutating func line(from start: Vector, to end: Vector) {
    let length = (end - start).norm
    guard length > 0 else { return }
    let direction = (end - start) * (1 / length)
    legs.append(
      Leg(
        start: start, end: end, leaving: direction, arriving: direction, length: length, startsAtCorner: true,
        endsAtCorner: true))
  }

  mutating func curve(_ curve: Curve, steps: Int) {
    let firstLeg = legs.count
    var from = Sample(curve, at: 0)
    for index in 1...steps {
      let to = Sample(curve, at: index == steps ? 1 : Double(index) / Double(steps))
      follow(curve, from: from, to: to, depth: 0)
      from = to
    }
    guard legs.count > firstLeg else { return }
    legs[firstLeg].startsAtCorner = true
    legs[legs.count - 1].endsAtCorner = true
  }

  mutating func finish(isClosed: Bool) {
    defer { legs.removeAll(keepingCapacity: true) }
    if legs.isEmpty {
      // A subpath without length shows as its two caps.
      guard style.cap != .butt else { return }
      addCap(at: origin, facing: Vector(1, 0))
      addCap(at: origin, facing: Vector(-1, 0))
      return outline.close()
    }
    addSide(isClosed: isClosed)
    legs.withUnsafeMutableBufferPointer { legs in
      for index in 0..<(legs.count + 1) / 2 {
        let other = legs.count - 1 - index
        (legs[index], legs[other]) = (legs[other].reversed, legs[index].reversed)
      }
    }
    addSide(isClosed: isClosed)
    outline.close()
  }

  private struct Sample {
    let t: Double
    let point: Vector
    let direction: Vector

    @inline(__always) init(_ curve: Curve, at t: Double) {
      var velocity = curve.velocity(at: t)
      // Where a control point lies on its end, the direction is that of the curve close by.
      if velocity.dot(velocity) < 1e-20 { velocity = curve.velocity(at: t < 0.5 ? t + 1e-4 : t - 1e-4) }
      (self.t, point, direction) = (t, curve.point(at: t), velocity * (1 / velocity.norm))
    }
  }

  /// The sides of a wide stroke bend further than its centre, so a step that turns much is halved.
  private mutating func follow(_ curve: Curve, from: Sample, to: Sample, depth: Int) {
    let isGentle = from.direction.dot(to.direction) >= arcStepCosine
    if !isGentle, depth < 6 {
      let middle = Sample(curve, at: (from.t + to.t) / 2)
      follow(curve, from: from, to: middle, depth: depth + 1)
      return follow(curve, from: middle, to: to, depth: depth + 1)
    }
    let chord = to.point - from.point
    let length = chord.norm
    guard length > 0 else { return }
    // In a bend tighter than the stroke, the inner side would run backward and cut a hole. Straight legs do not.
    let isRegular = isGentle && abs((to.direction - from.direction).normal.dot(chord)) * radius < length * length
    let straight = chord * (1 / length)
    legs.append(
      Leg(
        start: from.point, end: to.point, leaving: isRegular ? from.direction : straight,
        arriving: isRegular ? to.direction : straight, length: length, startsAtCorner: false, endsAtCorner: false))
  }

  /// The left side of the legs, and the cap at their end.
  private mutating func addSide(isClosed: Bool) {
    let (first, last) = (legs[0], legs[legs.count - 1])
    if isClosed { addJoin(last, first) } else { outline.points.append(first.start + first.leaving.normal * radius) }
    for index in 1..<legs.count { addJoin(legs[index - 1], legs[index]) }
    if isClosed { outline.close() } else { addCap(at: last.end, facing: last.arriving) }
  }

  @inline(__always) private mutating func addJoin(_ before: Leg, _ after: Leg) {
    if before.arriving == after.leaving { return outline.points.append(after.start + after.leaving.normal * radius) }
    addCorner(before, after)
  }

  private mutating func addCorner(_ before: Leg, _ after: Leg) {
    let (pivot, from, to) = (after.start, before.arriving.normal * radius, after.leaving.normal * radius)
    let (sine, cosine) = (before.arriving.cross(after.leaving), before.arriving.dot(after.leaving))
    let meeting = pivot + (from + to) * (1 / (1 + cosine))
    if sine < 0 {
      // The sides meet if the legs are long enough. Otherwise a detour through the corner keeps the winding positive.
      let doMeet = -sine * radius * 2 < (1 + cosine) * min(before.length, after.length)
      return doMeet
        ? outline.points.append(meeting) : outline.points.append(contentsOf: [pivot + from, pivot, pivot + to])
    }
    let join = after.startsAtCorner ? style.join : .round
    if cosine >= arcStepCosine || join == .miter && (1 + cosine) * style.miterLimit * style.miterLimit >= 2 {
      return outline.points.append(meeting)
    }
    outline.points.append(pivot + from)
    if join == .round { addArc(around: pivot, from: from, angle: atan2(abs(sine), cosine)) }
    outline.points.append(pivot + to)
  }

  private mutating func addCap(at end: Vector, facing direction: Vector) {
    let side = direction.normal * radius
    outline.points.append(end + side)
    switch style.cap {
    case .butt: break
    case .round: addArc(around: end, from: side, angle: .pi)
    case .square: outline.points += [end + side + direction * radius, end - side + direction * radius]
    }
    outline.points.append(end - side)
  }

  /// The points between the ends of a clockwise arc.
  private mutating func addArc(around center: Vector, from: Vector, angle: Double) {
    let steps = max(1, Int(saturating: (angle / arcStep).rounded(.up)))
    let (sine, cosine) = (sin(angle / Double(steps)), cos(angle / Double(steps)))
    var arm = from
    for _ in 1..<steps {
      arm = arm * cosine - arm.normal * sine
      outline.points.append(center + arm)
    }
  }
}
