import FlipbookAnimation
import FlipbookCore

/// How an animation moves a value from 0 to 1.
package struct CurveMeasures {
  /// The share of the distance that counts as there: about a pixel in a move across a screen.
  static let tolerance: Double = 1e-3

  let animation: Animation
  /// From the change until it stays within the tolerance; infinite if it never does.
  private(set) var settlingTime: Double = .infinity
  /// Its highest point, if that is beyond the target.
  private(set) var peak: (time: Double, overshoot: Double)?
  /// The length of one swing or one leg, whichever is shorter.
  let period: Double

  package init(_ animation: Animation) {
    self.animation = animation
    var leg = animation
    leg.delay = 0
    leg.repeatCount = 1
    period = min(leg.duration(), animation.swingPeriod ?? .infinity)
    let step = period / 2048
    guard step > 0 else {
      settlingTime = animation.delay
      return
    }
    peak = highestPoint(step: step)
    settlingTime = lastDeparture(step: max(step, animation.duration(tolerance: Self.tolerance) / 100_000))
  }

  /// What there is to say, as labels with their figures.
  package var facts: [(label: String, figure: String)] {
    let end = animation.duration()
    let overshoot = peak.map { ($0.overshoot * 100).printed(as: "%.3g") + "% at " + $0.time.secondsText() }
    return [
      ("settling time", settlingTime.isFinite ? settlingTime.secondsText() : "never"),
      ("overshoot", overshoot ?? "none"),
      ("end", end.isFinite ? end.secondsText() : "never"),
    ]
  }

  /// No later swing or leg goes higher than the first.
  private func highestPoint(step: Double) -> (time: Double, overshoot: Double)? {
    let samples = (0...2048).map { animation.delay + Double($0) * step }.map { ($0, animation.progress(at: $0)) }
    guard let (rough, height) = samples.max(by: { $0.1 < $1.1 }), height > 1 + Animation.unitTolerance else {
      return nil
    }
    let time = boundary(from: rough - step, to: rough + step) {
      animation.progress(at: $0 + step / 64) > animation.progress(at: $0 - step / 64)
    }
    return (time, max(height, animation.progress(at: time)) - 1)
  }

  /// Walks back from a time by which it has surely settled.
  private func lastDeparture(step: Double) -> Double {
    func isAway(at time: Double) -> Bool { abs(animation.progress(at: time) - 1) > Self.tolerance }
    let end = animation.duration(tolerance: Self.tolerance)
    guard end.isFinite else { return .infinity }
    let time = stride(from: end, to: 0, by: -step).first(where: isAway) ?? 0
    return boundary(from: time, to: min(time + step, end), while: isAway)
  }

  /// Where `holds` stops holding.
  private func boundary(from start: Double, to end: Double, while holds: (Double) -> Bool) -> Double {
    var low = start
    var high = end
    for _ in 0..<40 {
      let middle = (low + high) / 2
      if holds(middle) { low = middle } else { high = middle }
    }
    return high
  }
}

extension Animation {
  /// `nil` unless it is a spring that swings.
  fileprivate var swingPeriod: Double? {
    switch timing {
    case .spring(let spring), .interpolatingSpring(let spring, _):
      let share = 1 - spring.dampingRatio * spring.dampingRatio
      return share > 0 ? 2 * .pi / (spring.frequency * speed * share.squareRoot()) : nil
    case .none, .curve: return nil
    }
  }
}
