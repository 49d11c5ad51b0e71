import FlipbookCore

/// A damped oscillator in closed form, so that it can be sampled at any time.
package struct Spring: Hashable, Sendable {
  /// The undamped angular frequency ω.
  package var frequency: Double
  /// ζ: 0 swings for ever, and 1 is the quickest that does not overshoot.
  package var dampingRatio: Double

  package init(response: Double, dampingFraction: Double) {
    frequency = 2 * .pi / response
    dampingRatio = dampingFraction
  }

  package init(duration: Double, bounce: Double) {
    self.init(response: duration, dampingFraction: bounce >= 0 ? max(0, 1 - bounce) : 1 / max(1 + bounce, 1e-6))
  }

  /// Like SwiftUI's, never overdamped.
  package init(mass: Double, stiffness: Double, damping: Double) {
    frequency = sqrt(stiffness / mass)
    dampingRatio = min(1, damping / (2 * sqrt(stiffness * mass)))
  }

  /// How a start displacement and a start velocity each carry on: the motion is linear in both.
  package struct Response: Sendable {
    let cosine: Double
    let sine: Double
    let decay: Double
    let stiffness: Double

    package func displacement(from start: Double, velocity: Double) -> Double {
      start * cosine + (velocity + decay * start) * sine
    }

    package func velocity(from start: Double, velocity: Double) -> Double {
      velocity * cosine - (decay * velocity + stiffness * start) * sine
    }
  }

  package func response(at time: Double) -> Response {
    let envelope = exp(-decay * time)
    var cosine = envelope
    var sine = envelope * time
    if dampingRatio < 1 - 1e-9 {
      (cosine, sine) = (envelope * cos(swing * time), envelope * sin(swing * time) / swing)
    } else if dampingRatio > 1 + 1e-9 {
      // cosh and sinh would overflow before the envelope brought them back.
      let slow = exp(-slowDecay * time)
      let fast = exp(-(decay + swing) * time)
      cosine = (slow + fast) / 2
      sine = (slow - fast) / (2 * swing)
    }
    return Response(cosine: cosine, sine: sine, decay: decay, stiffness: frequency * frequency)
  }

  /// A time from which the displacement stays within `tolerance`; infinite without damping.
  package func settlingTime(from start: Double, velocity: Double = 0, tolerance: Double) -> Double {
    guard start != 0 || velocity != 0 else { return 0 }
    guard dampingRatio > 0 else { return .infinity }
    // The sine term is at most min(t, 1 / swing), and the iteration climbs to where that bound meets the tolerance.
    let rate = dampingRatio > 1 ? slowDecay : decay
    var time = 1 / rate
    for _ in 0..<12 {
      let amplitude = abs(start) + abs(velocity + decay * start) * min(max(time, 1 / rate), 1 / swing)
      time = max(0, log(amplitude / tolerance) / rate)
    }
    return time
  }

  private var decay: Double { dampingRatio * frequency }
  private var swing: Double { frequency * sqrt(abs(1 - dampingRatio * dampingRatio)) }
  private var slowDecay: Double { frequency * frequency / (decay + swing) }
}
