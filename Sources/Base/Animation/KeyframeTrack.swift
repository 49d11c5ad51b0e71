import FlipbookCore

/// A vector that moves through keyframes, as in SwiftUI's `KeyframeTimeline`.
package struct KeyframeTrack: Sendable {
  package enum Keyframe: Sendable {
    case linear(to: [Double], duration: Double, curve: UnitCurve)
    case cubic(to: [Double], duration: Double, startVelocity: [Double]?, endVelocity: [Double]?)
    /// Cut off where it stands after `duration`; without one, it runs until it settles.
    case spring(to: [Double], duration: Double?, Spring, startVelocity: [Double]?)
    case move(to: [Double])
  }

  private struct Segment: Sendable {
    let start: Double
    let end: Double
    let value: @Sendable (_ elapsed: Double) -> [Double]
  }

  private let initial: [Double]
  private var final: [Double]
  private var segments: [Segment] = []
  package private(set) var duration: Double = 0

  /// All vectors have one length.
  package init(initial: [Double], keyframes: [Keyframe]) {
    self.initial = initial
    final = initial
    var velocity = initial.map { _ in 0.0 }
    for (index, keyframe) in keyframes.enumerated() {
      velocity = append(keyframe, before: keyframes.dropFirst(index + 1).first, arrivingAt: velocity)
    }
  }

  /// Holds its end values outside its duration. At the very instant of a jump, the earlier value shows.
  package func value(at time: Double) -> [Double] {
    guard time > 0 else { return initial }
    let index = segments.partitionIndex { time <= $0.end + 1e-9 }
    guard index < segments.count else { return final }
    return segments[index].value(min(time, segments[index].end) - segments[index].start)
  }

  /// Returns the velocity at the keyframe's end.
  private mutating func append(_ keyframe: Keyframe, before next: Keyframe?, arrivingAt velocity: [Double]) -> [Double]
  {
    let from = final
    switch keyframe {
    case .linear(let to, let length, let curve) where length > 0:
      append(length, to: to) { elapsed in
        let progress = curve.value(at: elapsed / length)
        return zip(from, to).map { mix($0, $1, progress) }
      }
      return Self.slope(from, to, over: length / curve.slope(atEnd: true))
    case .cubic(let to, let length, let startVelocity, let endVelocity) where length > 0:
      let first = startVelocity ?? velocity
      let last = endVelocity ?? Self.velocity(from: from, through: to, after: length, into: next)
      append(length, to: to) { elapsed in
        let s = elapsed / length
        return from.indices.map {
          mix(from[$0], to[$0], s * s * (3 - 2 * s)) + length * s * (1 - s) * (first[$0] * (1 - s) - last[$0] * s)
        }
      }
      return last
    case .spring(let to, let cutOff, let spring, let startVelocity):
      let starts = Array(zip(zip(from, to).map(-), startVelocity ?? velocity))
      let length = cutOff ?? starts.map { spring.settlingTime(from: $0, velocity: $1, tolerance: 1e-4) }.max() ?? 0
      let value: @Sendable (Double) -> [Double] = { elapsed in
        let response = spring.response(at: elapsed)
        return zip(to, starts).map { $0 + response.displacement(from: $1.0, velocity: $1.1) }
      }
      append(length, to: cutOff.map(value) ?? to, value)
      return starts.map { cutOff == nil ? 0 : spring.response(at: length).velocity(from: $0, velocity: $1) }
    case .move(let to), .linear(let to, _, _), .cubic(let to, _, _, _):
      final = to
      return to.map { _ in 0 }
    }
  }

  private mutating func append(_ length: Double, to end: [Double], _ value: @escaping @Sendable (Double) -> [Double]) {
    segments.append(Segment(start: duration, end: duration + length, value: value))
    duration += length
    final = end
  }

  /// The velocity with which a cubic passes into the next keyframe.
  private static func velocity(from: [Double], through point: [Double], after length: Double, into next: Keyframe?)
    -> [Double]
  {
    switch next {
    case .cubic(let to, let nextLength, let given, _): given ?? slope(from, to, over: length + nextLength)
    case .linear(let to, let nextLength, let curve) where nextLength > 0:
      slope(point, to, over: nextLength / curve.slope(atEnd: false))
    case .spring(_, _, _, let given?): given
    default: point.map { _ in 0 }
    }
  }

  private static func slope(_ from: [Double], _ to: [Double], over time: Double) -> [Double] {
    zip(from, to).map { ($1 - $0) / time }
  }
}
