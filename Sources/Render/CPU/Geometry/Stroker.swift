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
    var squaredLength: Double
    /// Whether its ends are corners of the path, as opposed to places within a curve.
    var startsAtCorner: Bool
    var endsAtCorner: Bool

    var reversed: Leg {
      Leg(
        start: end, end: start, leaving: -arriving, arriving: -leaving, squaredLength: squaredLength,
        startsAtCorner: endsAtCorner,
        endsAtCorner: startsAtCorner)
    }
  }

  let outline: Polygons
  private let style: StrokeStyle
  private let radius: Double
  /// The widest angle that one chord of a round cap or join may span.
  private let arcStep: Double
  private let arcStepCosine: Double
  private var legs: [Leg] = []
  private var origin: Vector = .zero

  /// `scale` is the pixels in a unit of the path's space.
  init(style: StrokeStyle, scale: Double, outline: Polygons) {
    self.outline = outline
    self.style = style
    radius = style.width / 2
    let step = (8 * Flattener.tolerance / (radius * scale)).squareRoot()
    arcStep = step > 0.004 ? min(step, 0.8) : 0.004
    arcStepCosine = cos(arcStep)
    legs.reserveCapacity(128)
  }

  mutating func move(to point: Vector) { origin = point }

  mutating func line(from start: Vector, to end: Vector) {
    let length = (end - start).norm
    guard length > 0 else { return }
    let direction = (end - start) * (1 / length)
    legs.append(
      Leg(
        start: start, end: end, leaving: direction, arriving: direction, squaredLength: length * length,
        startsAtCorner: true,
        endsAtCorner: true))
  }

  mutating func curve(_ curve: Curve, steps: Int) {
    let firstLeg = legs.count
    // Apart from the legs, the square roots and divisions of many samples overlap in time.
    withUnsafeTemporaryAllocation(of: Sample.self, capacity: steps + 1) { samples in
      @inline(__always) func t(_ index: Int) -> Double { Double(index) / Double(steps) }
      for index in 0..<steps + 1 { samples[index] = Sample(curve, at: t(index)) }
      for index in 0..<steps {
        guard !addLeg(from: samples[index], to: samples[index &+ 1], isFinest: false) else { continue }
        halve(curve, from: (t(index), samples[index]), to: (t(index + 1), samples[index + 1]), depth: 1)
      }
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
    legs.withUnsafeBufferPointer { legs in
      addSide(legs, isReversed: false, isClosed: isClosed)
      addSide(legs, isReversed: true, isClosed: isClosed)
    }
    outline.close()
  }

  private struct Sample {
    let point: Vector
    let direction: Vector

    @inline(__always) init(_ curve: Curve, at t: Double) {
      var velocity = curve.velocity(at: t)
      // Where a control point lies on its end, the direction is that of the curve close by.
      if velocity.dot(velocity) < 1e-20 { velocity = curve.velocity(at: t < 0.5 ? t + 1e-4 : t - 1e-4) }
      point = curve.point(at: t)
      direction = velocity * (1 / velocity.norm)
    }
  }

  /// The sides of a wide stroke bend further than its centre, so a step that turns much is refused, to be halved.
  @inline(__always) private mutating func addLeg(from: Sample, to: Sample, isFinest: Bool) -> Bool {
    let isGentle = from.direction.dot(to.direction) >= arcStepCosine
    guard isGentle || isFinest else { return false }
    let chord = to.point - from.point
    let square = chord.dot(chord)
    guard square > 0 else { return true }
    // In a bend tighter than the stroke, the inner side would run backward and cut a hole. Straight legs do not.
    let isRegular = isGentle && abs((to.direction - from.direction).normal.dot(chord)) * radius < square
    let straight = isRegular ? .zero : chord * (1 / square.squareRoot())
    legs.append(
      Leg(
        start: from.point, end: to.point, leaving: isRegular ? from.direction : straight,
        arriving: isRegular ? to.direction : straight, squaredLength: square, startsAtCorner: false, endsAtCorner: false
      ))
    return true
  }

  @inline(never)
  private mutating func halve(
    _ curve: Curve, from: (t: Double, sample: Sample), to: (t: Double, sample: Sample), depth: Int
  ) {
    let middle = (t: (from.t + to.t) / 2, sample: Sample(curve, at: (from.t + to.t) / 2))
    if !addLeg(from: from.sample, to: middle.sample, isFinest: depth == 6) {
      halve(curve, from: from, to: middle, depth: depth + 1)
    }
    if !addLeg(from: middle.sample, to: to.sample, isFinest: depth == 6) {
      halve(curve, from: middle, to: to, depth: depth + 1)
    }
  }

  /// The left side of the legs, and the cap at their end.
  @inline(__always) private func addSide(_ legs: UnsafeBufferPointer<Leg>, isReversed: Bool, isClosed: Bool) {
    @inline(__always) func leg(_ index: Int) -> Leg {
      isReversed ? legs[legs.count &- 1 &- index].reversed : legs[index]
    }
    let outline = outline
    let radius = radius
    let last = legs.count - 1
    if !isClosed { outline.add(leg(0).start + leg(0).leaving.normal * radius) }
    for index in (isClosed ? 0 : 1)..<legs.count {
      let before = index == 0 ? last : index &- 1
      let arriving = leg(before).arriving
      let leaving = leg(index).leaving
      let pivot = leg(index).start
      if arriving.x == leaving.x, arriving.y == leaving.y {
        outline.add(pivot + leaving.normal * radius)
      } else {
        let room = min(leg(before).squaredLength, leg(index).squaredLength).squareRoot()
        addCorner(
          at: pivot, arriving: arriving, leaving: leaving, room: room,
          join: leg(index).startsAtCorner ? style.join : .round)
      }
    }
    if isClosed { outline.close() } else { addCap(at: leg(last).end, facing: leg(last).arriving) }
  }

  /// `room` is the length of the shorter leg.
  private func addCorner(at pivot: Vector, arriving: Vector, leaving: Vector, room: Double, join: StrokeStyle.Join) {
    let from = arriving.normal * radius
    let to = leaving.normal * radius
    let sine = arriving.cross(leaving)
    let cosine = arriving.dot(leaving)
    let meeting = pivot + (from + to) * (1 / (1 + cosine))
    if sine < 0 {
      // The sides meet if the legs are long enough. Otherwise a detour through the corner keeps the winding positive.
      let doMeet = -sine * radius * 2 < (1 + cosine) * room
      return doMeet
        ? outline.add(meeting) : outline.add([pivot + from, pivot, pivot + to])
    }
    if cosine >= arcStepCosine || join == .miter && (1 + cosine) * style.miterLimit * style.miterLimit >= 2 {
      return outline.add(meeting)
    }
    outline.add(pivot + from)
    if join == .round { addArc(around: pivot, from: from, angle: atan2(abs(sine), cosine)) }
    outline.add(pivot + to)
  }

  private func addCap(at end: Vector, facing direction: Vector) {
    let side = direction.normal * radius
    outline.add(end + side)
    switch style.cap {
    case .butt: break
    case .round: addArc(around: end, from: side, angle: .pi)
    case .square: outline.add([end + side + direction * radius, end - side + direction * radius])
    }
    outline.add(end - side)
  }

  /// The points between the ends of a clockwise arc.
  private func addArc(around center: Vector, from: Vector, angle: Double) {
    let steps = max(1, Int(saturating: (angle / arcStep).rounded(.up)))
    let sine = sin(angle / Double(steps))
    let cosine = cos(angle / Double(steps))
    var arm = from
    for _ in 1..<steps {
      arm = arm * cosine - arm.normal * sine
      outline.add(center + arm)
    }
  }
}
