import FlipbookCore
import Testing

struct TimingTests {
  @Test(arguments: [
    ("4.1s", "30", 123), ("8.3", "30", 249), ("8300ms", "30", 249), ("12f", "24", 12), ("1:30.5", "2", 181),
    ("0.1 + 0.2", "10", 3), ("1.01", "30", 31), ("0", "30", 1), ("10:00", "29.97", 17983),
    ("1001", "30000/1001", 30000),
  ])
  func frameCountsComeFromExactFractions(duration: String, fps: String, count: Int) throws {
    let scene = "canvas: {width: 1, height: 1, fps: \(fps), duration: \(duration)}\nbody: spacer"
    #expect(try compiled(scene).frameCount == count)
  }

  @Test(arguments: [
    ("body: {text: Still}", 1),
    ("body: {sequence: [{duration: 1, view: {text: a, show: {until: 9}}}, {duration: 3, view: spacer}]}", 120),
    ("body: {text: a, show: {at: 1s, animation: {linear: 1s}}}", 75),
    ("body: {text: a, show: {at: 1s, animation: {linear: {duration: 1s, delay: 1s, repeat: 2}}}}", 135),
    ("body: {color: {initial: red, keyframes: [{linear: {to: blue, duration: 1s}}], start: 2s}}", 105),
    ("body: {color: {initial: red, keyframes: [{linear: {to: blue, duration: 1s}}], repeat: true}}", 1),
    ("body: {sequence: [{duration: 1s, view: spacer}, {duration: 3s, view: spacer}]}", 120),
    ("body: {sequence: [{duration: 1s, view: spacer}, {duration: 0.2s, view: spacer, animation: {linear: 1s}}]}", 75),
  ])
  func theDefaultDurationHoldsTheLastPictureForHalfASecond(scene: String, count: Int) throws {
    #expect(try compiled(scene).frameCount == count)
  }

  @Test func entriesRunInOrderOfTimeAndReadTheValuesFromBefore() throws {
    let scene = try compiled(
      """
      state: {a: 1, b: 2}
      timeline:
        - {at: 2s, set: {a: b, b: a}, animation: none}
        - {after: 500ms, set: {a: a * 10}, animation: none}
        - {at: 30f, set: {b: 5}, animation: none}
        - forEach: {in: [7, 8], as: n, at: 3 + index, set: {b: n}, animation: none}
      body: \(probe("[a, b]"))
      """)
    let seen = try [0.999, 1, 2, 2.5, 3, 4].flatMap(scene.tags)
    #expect(seen == ["[1, 2]", "[1, 5]", "[5, 1]", "[50, 1]", "[50, 7]", "[50, 8]"])
  }

  @Test func showIncludesItsStartButNotItsEnd() throws {
    let scene = try compiled(
      """
      body:
        group: [\(probe("'on'"))]
        show: {at: 0.1 + 0.2, until: 1s, animation: none}
        else: \(probe("'off'"))
      """)
    #expect(try [0.29, 0.3, 0.99, 1].flatMap(scene.tags) == ["off", "on", "on", "off"])
  }

  @Test func aSlideHasItsOwnClockAndState() throws {
    let scene = try compiled(
      """
      body:
        sequence:
          animation: {linear: 0.5s}
          slides:
            - {duration: 1s, view: \(probe("['a', time, duration]"))}
            - duration: 2s
              state: {n: 0}
              timeline: [{at: 1s, set: {n: 1}, animation: none}]
              view: \(probe("['b', time, sceneTime, duration, n]"))
      """)
    #expect(try scene.tags(at: 0.5) == ["[a, 0.5, 1]"])
    #expect(try scene.tags(at: 1.2) == ["[a, 1.2, 1]", "[b, 0.2, 1.2, 2, 0]"])
    #expect(try scene.tags(at: 2) == ["[b, 1, 2, 2, 1]"])
  }

  @Test(arguments: [
    ("start: 1s", [0.0, 5, -5, -5]), ("repeat: true", [5.0, -5, 5, 0]), ("trigger: n", [0.0, 0, 5, -5]),
  ])
  func keyframesStartRepeatAndWaitForTheirTrigger(setting: String, expected: [Double]) throws {
    let steps = "[{linear: {to: 10, duration: 1s}}, {move: -5}, {linear: {to: -5, duration: 1s}}]"
    let scene = try compiled(
      """
      state: {n: 0}
      timeline: [{at: 2s, set: {n: 1}}]
      body: {color: red, modifiers: [{tag: box}, {offset: {x: {initial: 0, keyframes: \(steps), \(setting)}}}]}
      """)
    #expect(try [0.5, 1.5, 2.5, 4].map { try scene.box(at: $0).minX } == expected)
  }
}
