import FlipbookCore
import FlipbookLayout

extension ChartFrame {
  struct Curve {
    let name: String
    let color: Color
    let presence: Double
    /// NaN is a gap.
    var points: [Point] = []
    /// An area's other edge.
    var bases: [Point] = []
    /// The last point that has been drawn.
    var head: (point: Point, base: Point, value: Double)?
  }

  func curves(of track: Track) -> [Curve] {
    let lists = zip(contents, track.places).map { content, place in
      Dictionary((place.map { content.plot.curves[$0] } ?? []).map { ($0.name, $0) }) { first, _ in first }
    }
    let names = zip(contents, track.places).flatMap { content, place in
      place.map { content.plot.curves[$0].map(\.name) } ?? []
    }.withoutRepeats
    let range = track.layer.mark[Mark.sorted] == false ? nil : drawnRange(along: track.layer.valueAxis.cross)
    return names.compactMap { name in curve(lists.map { $0[name] }, in: track, within: range) }
  }

  /// All lines of a chart are drawn in at one pace.
  private func drawnRange(along axis: Axis) -> (from: Double, to: Double) {
    let scale = self[axis]
    guard progress < 1 else { return (scale.domain.lowerBound, scale.domain.upperBound) }
    let all = contents.flatMap { zip($0.plot.figure.layers, $0.plot.curves) }.filter { $0.0.mark[Mark.sorted] != false }
      .flatMap(\.1)
    let from = max(scale.domain.lowerBound, all.map { $0.steps[0] }.min() ?? -.infinity)
    let to = min(scale.domain.upperBound, all.map { $0.steps[$0.steps.count - 1] }.max() ?? .infinity)
    return (from, scale.restored(mix(scale.transformed(from), scale.transformed(to), progress)))
  }

  private func curve(_ versions: [Figure.Layer.Curve?], in track: Track, within range: (from: Double, to: Double)?)
    -> Curve?
  {
    let present = zip(contents, versions).compactMap { content, curve in
      curve.map { (curve: $0, weight: content.weight) }
    }
    guard let newest = present.last?.curve, progress > 0 else { return nil }
    let presence = present.reduce(0) { $0 + $1.weight }
    var curve = Curve(name: newest.name, color: Color(meanOf: present.map { ($0.color, $1) }), presence: presence)
    let all =
      present.allSatisfy { $0.curve.steps == newest.steps }
      ? newest.steps : Set(present.flatMap(\.curve.steps)).sorted()
    func mean(_ value: (_ content: Int, _ steps: [Double]) -> Double) -> Double {
      let own = contents.indices.map { value($0, (versions[$0] ?? newest).steps) }
      return zip(own, contents).reduce(own[0]) { $0 + ($1.0 - own[0]) * $1.1.weight }
    }
    var (from, to) = (mean { $1[0] }, mean { $1[$1.count - 1] })
    (from, to) = range.map { (max(from, $0.from), min(to, $0.to)) } ?? (from, to * progress)
    guard from <= to else { return nil }
    let (axis, isArea) = (track.layer.valueAxis, !newest.bases.isEmpty)
    let inner =
      all.partitionIndex { $0 > from }..<max(all.partitionIndex { $0 > from }, all.partitionIndex { $0 >= to })
    let isPlain = contents.count == 1
    for (place, step) in ([from] + all[inner] + [to]).enumerated() {
      // Rows that share a place are each kept, where nothing is blended.
      let own = inner.lowerBound + place - 1
      let exact = isPlain && inner.contains(own) ? (newest.points[own], isArea ? newest.bases[own] : 0) : nil
      var (point, base, value) = (Point.zero, 0.0, 0.0)
      for (content, version) in zip(contents, versions) {
        var sample = exact ?? version?.sample(at: step)
        if !isPlain, sample == nil || (sample?.0[axis].isNaN == true && content.weight < 0.5) {
          sample = present.reversed().lazy.compactMap { $0.curve.sample(at: step) }.first { !$0.point[axis].isNaN }
          // A band that comes or goes grows from its own floor.
          if version == nil, track.layer.isStacked, let own = sample {
            sample = (Point(axis, main: own.1, cross: own.0[axis.cross]), own.1)
          }
        }
        let (data, floor) = sample ?? (Point(x: .nan, y: .nan), 0)
        point += data * content.pull
        base += floor * content.pull
        value += (data[axis] - floor) * content.weight
      }
      point = Point(x: x.position(of: point.x), y: y.position(of: point.y))
      let foot = isArea ? Point(axis, main: self[axis].position(of: base), cross: point[axis.cross]) : point
      curve.points.append(point)
      if isArea { curve.bases.append(foot) }
      if !(point.x + point.y).isNaN { curve.head = (point, foot, value) }
    }
    return curve
  }
}
