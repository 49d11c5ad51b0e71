import FlipbookCore
import FlipbookLayout

extension Figure.Layer.Curve {
  /// Between two points it lies on the straight line. It is `nil` beyond the ends, and NaN in a gap.
  func sample(at step: Double) -> (point: Point, base: Double)? {
    let next = steps.partitionIndex { $0 >= step }
    guard next < steps.count, next > 0 || steps[0] == step else { return nil }
    let last = steps[next] == step ? next : next - 1
    let share = last == next ? 0 : (step - steps[last]) / (steps[next] - steps[last])
    return (
      points[last] + (points[next] - points[last]) * share, bases.isEmpty ? 0 : mix(bases[last], bases[next], share)
    )
  }

  /// With more points, on a curve that never overshoots.
  func smoothed(along axis: Axis) -> Self {
    let pieces = min(24, 1500 / max(1, points.count))
    guard pieces > 1, points.count > 2 else { return self }
    func dense(_ values: [Double]) -> [Double] {
      guard !values.isEmpty else { return [] }
      func slope(_ place: Int) -> Double {
        let before = place > 0 ? (values[place] - values[place - 1]) / (steps[place] - steps[place - 1]) : .nan
        let after =
          place + 1 < values.count ? (values[place + 1] - values[place]) / (steps[place + 1] - steps[place]) : .nan
        return before.isFinite && after.isFinite
          ? Polyline.slope(before, after) : [before, after].first(where: \.isFinite) ?? 0
      }
      return (0..<values.count - 1).flatMap { place -> [Double] in
        let (rise, run) = (values[place + 1] - values[place], steps[place + 1] - steps[place])
        let (first, last) = (slope(place) * run - rise, rise - slope(place + 1) * run)
        let between = (1..<pieces).map { piece -> Double in
          let share = Double(piece) / Double(pieces)
          return values[place] + share * (rise + (1 - share) * mix(first, last, share))
        }
        return [values[place]] + between
      } + [values[values.count - 1]]
    }
    let even = zip(steps, steps.dropFirst()).flatMap { from, to in
      (0..<pieces).map { mix(from, to, Double($0) / Double(pieces)) }
    }
    return Self(
      name: name, color: color, steps: even + [steps[steps.count - 1]],
      points: zip(dense(points.map(\.x)), dense(points.map(\.y))).map(Point.init), bases: dense(bases))
  }

  /// Keeps the first, least, greatest and last point of each sliver of the plot, which draw as all of them would.
  func thinned(along axis: Axis, on scale: Scale, sliver: Double) -> Self {
    guard Double(steps.count) > 4 * abs(scale.end - scale.start) / sliver, let first = steps.first,
      let last = steps.last, last > first
    else { return self }
    let (domain, coarse) = (scale.domain, 2 * abs(scale.end - scale.start) / (last - first))
    var (kept, bucket) = ([Int](), Double.nan)
    var own = (first: 0, least: 0, greatest: 0, last: 0)
    func flush() { kept += Set([own.first, own.least, own.greatest, own.last]).sorted() }
    for place in steps.indices {
      let value = points[place][axis]
      // What lies beyond the domain may come into view while that changes.
      let next =
        domain.contains(steps[place])
        ? (scale.position(of: steps[place]) / sliver).rounded(.down)
        : ((steps[place] - first) * coarse).rounded(.down) + 0.5
      if next != bucket {
        if place > 0 { flush() }
        (bucket, own) = (next, (place, place, place, place))
      }
      if value < points[own.least][axis] || points[own.least][axis].isNaN { own.least = place }
      if value > points[own.greatest][axis] || points[own.greatest][axis].isNaN { own.greatest = place }
      own.last = place
    }
    flush()
    return picking(kept)
  }

  /// Puts a gap where a function leaps against its own slope. Returns the values that an axis should reach.
  mutating func breakAtPoles() -> [Double] {
    let values = points.map(\.y)
    let sorted = values.filter(\.isFinite).sorted()
    guard let least = sorted.first, let greatest = sorted.last else { return [] }
    let (low, high) = (sorted[sorted.count / 12], sorted[sorted.count - 1 - sorted.count / 12])
    var hasPole = false
    for place in values.indices.dropFirst(2).dropLast(2) {
      let rises = (-1...1).map { values[place + $0] - values[place + $0 - 1] }
      let leaps =
        rises[0] * rises[1] <= 0 && rises[1] * rises[2] <= 0
        && abs(rises[1]) > max(abs(rises[0]), abs(rises[2]), (high - low) / 50)
      if leaps { points[place].y = .nan }
      if leaps || values[place].isNaN || abs(rises[1]) > (greatest - least) / 4 { hasPole = true }
    }
    let reach = 1.2 * (high - low)
    return hasPole && reach > 0 ? [max(least, low - reach), min(greatest, high + reach)] : [least, greatest]
  }
}
