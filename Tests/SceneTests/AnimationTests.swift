import FlipbookCore
import Foundation
import Testing

struct AnimationTests {
  private static let curves: [SteppedValue.Timing] = [
    .curve(x1: 0.42, y1: 0, x2: 1, y2: 1, duration: 0.35), .curve(x1: 0.42, y1: 0, x2: 0.58, y2: 1, duration: 0.9),
    .curve(x1: 0.3, y1: -0.4, x2: 0.6, y2: 1.5, duration: 0.6),
  ]
  private static let springs: [SteppedValue.Timing] = [
    .spring(duration: 0.5, bounce: 0), .spring(duration: 0.3, bounce: 0.5), .spring(duration: 0.4, bounce: -0.3),
  ]

  /// A dot whose left edge is at the offset.
  private func dot(offset: String = "x", more: String = "", _ rest: String) throws -> Stage {
    try Stage(box("a", 10, 10, more: "{offset: {x: \(offset)}}, \(more)"), width: 10, height: 10, rest)
  }

  private func places(of stage: Stage, at times: [Double]) throws -> [Double] {
    try times.map { try stage.rect("a", at: $0).minX }
  }

  private func places(with animation: String, at times: [Double]) throws -> [Double] {
    try places(of: dot(offset: "100 if on else 0", toggling(at: 0, with: animation)), at: times)
  }

  /// Asks for the times in a shuffled order, so that plans are worked out from many different starts.
  private func compareWithSteps(seed: UInt64, entries: Int, longestGap: Int, timings: [SteppedValue.Timing]) throws {
    var random = SeededGenerator(seed: seed)
    var (model, hundredths, target) = (SteppedValue(0), 0, 0)
    var (timeline, samples) = ([String](), [(time: Double, value: Double)]())
    for _ in 0..<entries {
      let (timing, gap) = (random.pick(timings), random.number(2...longestGap))
      target = (target + random.number(1...499)) % 500
      timeline.append("- {at: \(hundredths)0ms, set: {x: \(target)}, animation: \(timing.yaml)}")
      model = SteppedValue(interrupting: model, to: Double(target), with: timing)
      model.advance(by: Double(gap - 1) / 100)
      samples.append((Double(hundredths + gap - 1) / 100, model.value))
      model.advance(by: 0.01)
      hundredths += gap
    }
    let stage = try dot("state: {x: 0}\ntimeline:\n" + timeline.joined(separator: "\n"))
    for (time, value) in samples.shuffled(using: &random).prefix(24) {
      #expect(abs(try stage.rect("a", at: time).minX - value) < 0.01, "at \(time) s")
    }
  }

  @Test(arguments: 0..<12 as Range<UInt64>) func interruptionsFollowASteppedSimulation(seed: UInt64) throws {
    try compareWithSteps(seed: seed, entries: 12, longestGap: seed < 8 ? 50 : 400, timings: Self.curves + Self.springs)
  }

  @Test(arguments: [curves, springs, curves + springs])
  func longTimelinesWithoutAPauseDoToo(timings: [SteppedValue.Timing]) throws {
    try compareWithSteps(seed: 3, entries: 900, longestGap: 40, timings: timings)
  }

  @Test func delaySpeedAndRepeat() throws {
    #expect(isClose(try places(with: "{linear: {duration: 1, delay: 0.5}}", at: [0.4, 0.75, 1.5]), [0, 25, 100]))
    #expect(isClose(try places(with: "{linear: {duration: 1, speed: 2}}", at: [0.25, 0.5]), [50, 100]))
    #expect(
      isClose(try places(with: "{linear: {duration: 1, repeat: 2}}", at: [0.25, 1.25, 1.9, 2]), [25, 75, 10, 100]))
    let sawtooth = "{linear: {duration: 1, repeat: forever, autoreverses: false}}"
    #expect(isClose(try places(with: sawtooth, at: [1.25, 1000.5]), [25, 50]))
  }

  @Test func anUnanimatedChangeShiftsWhatIsRunning() throws {
    let timeline = "[{at: 0, set: {x: 100}, animation: {linear: 1}}, {at: 0.5, set: {x: 110}, animation: none}]"
    let stage = try dot("state: {x: 0}\ntimeline: \(timeline)")
    #expect(isClose(try places(of: stage, at: [0.5, 0.75, 1]), [60, 85, 110]))
  }

  @Test func anAnimationModifierActsOnlyWhenItsValueChanges() throws {
    let timeline = "[{at: 0, set: {x: 100, key: 1}, animation: none}, {at: 3, set: {x: 0}, animation: {linear: 1}}]"
    let stage = try dot(
      more: "{animation: {curve: {linear: 2}, value: key}}", "state: {x: 0, key: 0}\ntimeline: \(timeline)")
    #expect(isClose(try places(of: stage, at: [0.5, 3.5]), [25, 50]))
  }

  @Test(arguments: ["X if time > 0.2 else 0", "0 if X < 2 else X", "5 if time > 0.2 and X < 6 else 0"])
  func aBranchThatIsTakenOnlyInFlightReadsTheValueInFlight(expression: String) throws {
    let offset = expression.replacing("X", with: "animated(10 if on else 0)")
    let stage = try Stage(box("a", 2, 2, more: "{offset: {x: '\(offset)'}}"), toggling(at: 0))
    #expect(try abs(stage.rect("a", at: 0.5).minX - 99 - 5) < 1e-6)
  }

  @Test func animatedReadsTheValueInFlight() throws {
    let stage = try dot(offset: "'pow(animated(10 if on else 0), 2)'", toggling(at: 0))
    #expect(isClose(try places(of: stage, at: [0, 0.5, 1]), [0, 25, 100]))
  }

  @Test func keyframesOfAllKinds() throws {
    let steps = "{linear: {to: 10, duration: 1}}, {move: 50}, {cubic: {to: 70, duration: 1}}, {spring: {to: 0}}"
    let stage = try dot(offset: "{initial: 0, keyframes: [\(steps)]}", "")
    let turn = 2 * Double.pi / 0.5 * 0.1
    let expected = [5, 10, 50 + 20 * (3 / 16.0 - 2 / 64.0), 70 * (1 + turn) * exp(-turn), 0]
    #expect(isClose(try places(of: stage, at: [0.5, 1, 1.25, 2.1, 9]), expected))
  }

  @Test func aTriggerStartsKeyframesAgain() throws {
    let track = "{initial: 5, trigger: on, keyframes: [{linear: {to: 105, duration: 1}}]}"
    let stage = try dot(offset: track, toggling(at: 1, 1.5))
    #expect(isClose(try places(of: stage, at: [0.9, 1.4, 1.5, 1.75, 60]), [5, 45, 5, 30, 105]))
  }

  @Test func anUndampedSpringSwingsForEver() throws {
    let swing = toggling(at: 0, with: "{spring: {mass: 1, stiffness: 100, damping: 0}}")
    let stage = try Stage(box("a", 10, 10, more: "{offset: {x: 20 if on else 0}}"), canvas: "duration: 2", swing)
    #expect(stage.warnings.count == 1)
    for time in [0.1, 1.9, 500] { #expect(abs(try stage.frame(at: time).ink.x - (120 - 20 * cos(10 * time))) < 0.02) }
  }

  /// No duration is given, so this also shows that the scene lasts until its animation has ended.
  @Test(arguments: [
    "default", "bouncy", "easeInOut", "circularEaseOut", "interactiveSpring", "{spring: {duration: 1, bounce: 0.8}}",
    "{spring: {bounce: -0.7}}", "{interpolatingSpring: {initialVelocity: 30}}", "{easeIn: {repeat: 2, delay: 0.3}}",
  ])
  func theLastFrameIsExactlyTheTarget(animation: String) throws {
    let body = """
      {text: End, modifiers: [{font: {size: 31 if on else 9}}, {padding: 7.3 if on else 0}, \
      {background: orange if on else blue}, {rotationEffect: 10 if on else 720}, {blur: 0 if on else 3}, \
      {offset: {x: 0.4 if on else -1900}}, {overlay: {circle: red, if: not on}}]}
      """
    let stage = try Stage(body, toggling(at: 0, with: animation))
    let last = try stage.frame(at: Double(stage.compiled.frameCount - 1) / 30)
    try expectPicture(last, toMatch: Stage(body, "state: {on: true}").frame(), named: "last-frame")
  }
}
