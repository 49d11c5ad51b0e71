import FlipbookAnimation
import FlipbookAssets
import FlipbookCore

/// Some numbers that may change by keyframes. Time is in the frames of its composition.
struct Animated: Sendable {
  struct Keyframe: Sendable {
    let time: Double
    let start: [Double]
    /// `nil` if it holds until the next.
    let end: [Double]?
    /// One for all numbers, or one for each.
    let curves: [UnitCurve]
    /// The curve along which a position moves.
    var route: MeasuredPath?
  }

  var constant: [Double]
  var keyframes: [Keyframe] = []
  var slot: String?

  /// The values that it moves between.
  var extremes: [[Double]] { keyframes.isEmpty ? [constant] : keyframes.flatMap { [$0.start, $0.end ?? $0.start] } }

  func value(at time: Double) -> [Double] {
    guard let first = keyframes.first else { return constant }
    let next = keyframes.partitionIndex { $0.time > time }
    guard next > 0 else { return first.start }
    let key = keyframes[next - 1]
    guard next < keyframes.count, let end = key.end, end.count == key.start.count else { return key.start }
    let elapsed = (time - key.time) / (keyframes[next].time - key.time)
    let share = key.curves[0].value(at: elapsed)
    if let route = key.route, let (point, _) = route.place(at: share * route.length) {
      return [point.x, point.y]
    }
    return end.indices.map { index in
      let own = index > 0 && index < key.curves.count ? key.curves[index].value(at: elapsed) : share
      return key.start[index] + (end[index] - key.start[index]) * own
    }
  }
}

extension [Double] {
  /// Missing numbers are 0.
  func number(_ index: Int = 0) -> Double { index < count ? self[index] : 0 }
  var point: Point { Point(x: number(0), y: number(1)) }

  /// Early exporters count to 255.
  var color: Color {
    let scale = prefix(3).contains { $0 > 2 } ? 255.0 : 1
    func channel(_ index: Int) -> Double { (number(index) / scale).clamped(to: 0...1) }
    return Color(red: channel(0), green: channel(1), blue: channel(2))
  }

  /// A path is whether it is closed, and then each vertex with its two handles.
  var contour: Contour {
    Contour(
      vertices: stride(from: 1, to: count - 5, by: 6).map {
        Contour.Vertex(
          point: Point(x: self[$0], y: self[$0 + 1]), arriving: Point(x: self[$0 + 2], y: self[$0 + 3]),
          leaving: Point(x: self[$0 + 4], y: self[$0 + 5]))
      }, isClosed: number() > 0.5)
  }
}
