import FlipbookCore

/// How far an animated vector is from its target. The value shown is the target plus this, which decays to nothing.
package struct Residual: Sendable {
  private struct Layer: Sendable {
    let animation: Animation
    let start: Double
    let end: Double
    let jump: [Double]
    let motion: Motion

    func hasTakenOver(at time: Double) -> Bool {
      if case .takeover = motion { time >= start + animation.delay } else { false }
    }
  }

  private enum Motion: Sendable {
    /// Scales the jump, and all the layers beneath, down to nothing.
    case fade(legDuration: Double)
    /// Replaces the layers beneath once its delay is over.
    case takeover(Spring, displacement: [Double], velocity: [Double])
  }

  /// Oldest first.
  private var layers: [Layer] = []

  package init() {}

  /// When it is gone for good; infinite if it never is.
  package var end: Double { layers.last?.end ?? -.infinity }

  /// The changes that it still has to add up.
  package var changeCount: Int { layers.count }

  package func isSettled(at time: Double) -> Bool { time >= end - 1e-9 }

  /// Empty once it has settled.
  package func value(at time: Double) -> [Double] {
    var value: [Double] = []
    for layer in layers {
      let elapsed = time.since(layer.start)
      if time >= layer.end - 1e-9 {
        value = []
      } else if case .takeover(let spring, let start, let velocity) = layer.motion, elapsed >= layer.animation.delay {
        let response = spring.response(at: elapsed - layer.animation.delay)
        value = zip(start, velocity).map { response.displacement(from: $0, velocity: $1) }
      } else {
        var remaining = 1.0
        if case .fade(let leg) = layer.motion { remaining -= layer.animation.progress(at: elapsed, legDuration: leg) }
        value = Self.sum(layer.jump, value).map { $0 * remaining }
      }
    }
    return value
  }

  /// Follows a change of target at `time`, where `jump` is the old target minus the new one.
  /// A spring ends when it stays within `tolerance` of the target.
  package mutating func add(_ jump: [Double], with animation: Animation, at time: Double, tolerance: Double) {
    guard !animation.isInstant else { return }
    if let top = layers.last, top.jump.count != jump.count { layers = [] }
    if let settled = layers.lastIndex(where: { time >= $0.end - 1e-9 }) { layers.removeFirst(settled + 1) }

    let isPlain = animation.delay == 0 && animation.speed == 1
    let isLikeTop = layers.last.map { $0.animation.delay == animation.delay && $0.animation.speed == animation.speed }
    guard let spring = animation.mergingSpring, isPlain || (isLikeTop != false && topIsSpring) else {
      let distance = Self.sum(jump, value(at: time)).reduce(tolerance) { max($0, abs($1)) }
      let leg = animation.legDuration(tolerance: tolerance / distance)
      let end = time + animation.duration(tolerance: tolerance / distance)
      layers.append(Layer(animation: animation, start: time, end: end, jump: jump, motion: .fade(legDuration: leg)))
      return
    }
    let begin = time + animation.delay
    let displacement = Self.sum(jump, value(at: begin))
    let velocity = Self.sum(jump.map { _ in 0 }, isLikeTop == true ? springVelocity(at: begin) : [])
    let settling = zip(displacement, velocity).map { spring.settlingTime(from: $0, velocity: $1, tolerance: tolerance) }
    layers.append(
      Layer(
        animation: animation, start: time, end: begin + (settling.max() ?? 0), jump: jump,
        motion: .takeover(spring, displacement: displacement, velocity: velocity)))
    // Layers beneath a spring that has already taken over can no longer show.
    if let active = layers.lastIndex(where: { $0.hasTakenOver(at: time) }) { layers.removeFirst(active) }
  }

  private var topIsSpring: Bool { layers.last?.hasTakenOver(at: .infinity) ?? true }

  private func springVelocity(at time: Double) -> [Double] {
    guard let top = layers.last, time < top.end, case .takeover(let spring, let start, let velocity) = top.motion else {
      return []
    }
    let response = spring.response(at: max(0, time.since(top.start) - top.animation.delay))
    return zip(start, velocity).map { response.velocity(from: $0, velocity: $1) }
  }

  private static func sum(_ vector: [Double], _ other: [Double]) -> [Double] {
    other.isEmpty ? vector : zip(vector, other).map(+)
  }
}
