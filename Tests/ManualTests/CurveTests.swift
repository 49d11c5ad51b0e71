import FlipbookAnimation
import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookStudio

private func measures(_ text: String) throws -> CurveMeasures {
  CurveMeasures(try onDeepStack { try Animation(written: text) })
}

struct CurveTests {
  @Test func springsMatchTheClosedForm() throws {
    var random = SeededGenerator(seed: 7)
    for _ in 0..<20 {
      let (duration, bounce) = (
        Double.random(in: 0.1...2, using: &random), Double.random(in: 0.1...0.95, using: &random)
      )
      let found = try measures("spring: {duration: \(duration), bounce: \(bounce), delay: 0.25}")
      let (ratio, frequency) = (1 - bounce, 2 * Double.pi / duration)
      let (decay, swing) = (ratio * frequency, frequency * sqrt(1 - ratio * ratio))
      let peak = try #require(found.peak)
      #expect(abs(peak.overshoot - exp(-decay * .pi / swing)) < 1e-9 && abs(peak.time - 0.25 - .pi / swing) < 1e-6)

      // Extreme n is at nπ/swing. It settles as it comes back from the last one that is beyond the tolerance.
      let last = (log(1000) * swing / (decay * .pi)).rounded(.down) * .pi / swing
      let time = found.settlingTime - 0.25
      let distance = exp(-decay * time) * abs(cos(swing * time) + decay / swing * sin(swing * time))
      #expect((last...last + .pi / swing).contains(time) && abs(distance - 0.001) < 1e-9)
    }
  }

  @Test func criticalDampingSettlesWithoutOvershoot() throws {
    // (1 + x)e⁻ˣ is 0.001 at x = 9.233413.
    let found = try measures("smooth: {duration: 0.5, speed: 2}")
    #expect(found.peak == nil && abs(found.settlingTime - 9.233413 / (8 * .pi)) < 1e-6)
  }

  @Test(arguments: [
    ("linear: 2s", ["1.998 s", "none", "2 s"]), ("none", ["0 s", "none", "0 s"]),
    ("none: {delay: 1}", ["1 s", "none", "1 s"]), ("linear: {duration: 1, repeat: 2}", ["2 s", "none", "2 s"]),
    ("easeIn: {repeat: forever}", ["never", "none", "never"]),
    ("spring: {duration: 1, bounce: 1}", ["never", "100% at 0.5 s", "never"]),
    // With x linear, y = 6t(1 − t) + t³, which peaks at t = 2 − √2.
    ("timingCurve: {points: [1/3, 2, 2/3, 2], duration: 1}", ["1 s", "65.7% at 0.586 s", "1 s"]),
  ])
  func figures(text: String, expected: [String]) throws { #expect(try measures(text).facts.map(\.figure) == expected) }

  @Test(arguments: [
    "spring: {duration: 1e15}", "spring: {duration: 0.000001, bounce: -1}", "linear: {duration: 0, repeat: forever}",
    "linear: {duration: 0.000001, delay: 1e15}", "bouncy: {repeat: 1e9, speed: 1e15}", "spring: {bounce: 0.9999999}",
    "interpolatingSpring: {initialVelocity: -1e15}", "timingCurve: [0, 1e15, 1, -1e15]", "linear: 1e-300",
    "timingCurve: [0, 1.7e308, 1, -1.7e308]",
  ])
  func extremesStillPlot(text: String) throws { #expect(try CurvePlot(measures(text)).thumbnail().width > 0) }

  @Test func thePlotPassesThroughTheCurve() throws {
    let plot = CurvePlot(try measures("spring: {response: 1, dampingFraction: 0.5}"))
    let (frame, area) = (try plot.thumbnail(), Rect(minX: 50, minY: 18, maxX: 380, maxY: 136))
    for time in [0.1, 0.25, 0.4, 1.0] {
      let swing = Double.pi * sqrt(3)
      let point = plot.place(time, 1 - exp(-.pi * time) * (cos(swing * time) + sin(swing * time) / sqrt(3)), in: area)
      #expect(frame.pixels[(Int(point.y) * frame.width + Int(point.x)) * 4 + 2] > 220)
    }
  }

  @Test(arguments: [("bounsy", "did you mean `bouncy`?"), ("spring: {bounce: 3}", "from -1 to 1")])
  func faultsAreThoseOfAScene(text: String, hint: String) throws {
    #expect(try #require(throws: UsageError.self) { try measures(text) }.diagnostic.hint?.contains(hint) == true)
  }

  @Test(arguments: ["", "{", "bouncy\nbody: spacer", "[smooth]"])
  func otherTextIsRefused(text: String) { #expect(throws: UsageError.self) { try measures(text) } }
}
