import Foundation

/// An animated number by SwiftUI's rules, integrated in small steps. It shares no code with the product.
final class SteppedValue {
  enum Timing {
    case curve(x1: Double, y1: Double, x2: Double, y2: Double, duration: Double)
    case spring(duration: Double, bounce: Double)
  }

  private var target: Double
  private let timing: Timing?
  /// What a curve interrupted, which keeps running beneath it.
  private var beneath: SteppedValue?
  private var elapsed: Double = 0
  private var position: Double = 0
  private var velocity: Double = 0

  init(_ value: Double) { (target, timing) = (value, nil) }

  init(interrupting old: SteppedValue, to target: Double, with timing: Timing) {
    (self.target, self.timing) = (target, timing)
    if case .spring = timing { (position, velocity) = (old.value, old.velocity) } else { beneath = old }
  }

  var value: Double {
    switch timing {
    case nil: return target
    case .spring: return position
    case .curve(let x1, let y1, let x2, let y2, let duration):
      guard let from = beneath?.value else { return target }
      func bezier(_ a: Double, _ b: Double, _ s: Double) -> Double {
        3 * a * s * pow(1 - s, 2) + 3 * b * s * s * (1 - s) + pow(s, 3)
      }
      var (low, high) = (0.0, 1.0)
      for _ in 0..<40 {
        let middle = (low + high) / 2
        if bezier(x1, x2, middle) < elapsed / duration { low = middle } else { high = middle }
      }
      return from + (target - from) * bezier(y1, y2, low)
    }
  }

  func advance(by seconds: Double) {
    elapsed += seconds
    switch timing {
    case nil: break
    case .curve(_, _, _, _, let duration):
      if elapsed >= duration { beneath = nil }
      beneath?.advance(by: seconds)
    case .spring(let duration, let bounce):
      let (frequency, damping) = (2 * Double.pi / duration, bounce < 0 ? 1 / (1 + bounce) : 1 - bounce)
      func pull(_ x: Double, _ v: Double) -> Double { frequency * (frequency * (target - x) - 2 * damping * v) }
      let steps = Int(seconds * 5000) + 1
      let step = seconds / Double(steps)
      // The midpoint method.
      for _ in 0..<steps {
        let halfway = (x: position + velocity * step / 2, v: velocity + pull(position, velocity) * step / 2)
        position += halfway.v * step
        velocity += pull(halfway.x, halfway.v) * step
      }
    }
  }
}

extension SteppedValue.Timing {
  var yaml: String {
    switch self {
    case .curve(let x1, let y1, let x2, let y2, let duration):
      "{timingCurve: {points: [\(x1), \(y1), \(x2), \(y2)], duration: \(duration)}}"
    case .spring(let duration, let bounce): "{spring: {duration: \(duration), bounce: \(bounce)}}"
    }
  }
}
