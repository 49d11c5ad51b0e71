import FlipbookCore
import FlipbookPlatform
import FlipbookScene
import Foundation
import Testing

@testable import FlipbookLint

private func findings(_ scene: String, files: [String: RuleExample.File] = [:]) throws -> [Diagnostic] {
  try RuleExample(scene, files: files).findings(of: RuleTopic.ofMovie.rules)
}

private func summary(_ scene: String) throws -> [String] {
  try findings(scene).map { "\($0.span?.line ?? 0) \($0.rule): \($0.message)" }
}

@Test func contrastIsWCAGsRatio() throws {
  func luminance(_ hex: Int) -> Double {
    zip([16, 8, 0], [0.2126, 0.7152, 0.0722]).reduce(0) { sum, part in
      let value = Double(hex >> part.0 & 255) / 255
      return sum + part.1 * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4))
    }
  }
  var generator = SeededGenerator(seed: 6)
  for turn in 0..<24 {
    let (ink, ground) = (
      Int.random(in: 0...0xFFFFFF, using: &generator), Int.random(in: 0...0xFFFFFF, using: &generator)
    )
    let (size, needed) = turn % 2 == 0 ? (16, 4.5) : (30, 3)
    let ratio = (max(luminance(ink), luminance(ground)) + 0.05) / (min(luminance(ink), luminance(ground)) + 0.05)
    let found = try findings(
      """
      canvas: {width: 1280, height: 720, background: '\(String(format: "#%06x", ground))'}
      body: {text: Tickets, modifiers: [{font: {size: \(size)}}, {foregroundStyle: '\(String(format: "#%06x", ink))'}]}
      """)
    #expect(found.map(\.rule) == (ratio < needed ? ["low-contrast"] : []), "\(ratio)")
    guard let told = found.first?.message.firstMatch(of: /of ([0-9.]+):1/).flatMap({ Double($0.1) }) else { continue }
    #expect(abs(told + 0.05 - ratio) < 0.1)
  }
}

@Test(arguments: [(2, 30), (3, 30), (3, 60), (4, 24), (4, 60), (6, 30), (15, 30)])
func moreThanThreeFlashesASecondAreFound(hertz: Int, fps: Int) throws {
  let found = try findings(
    """
    canvas: {width: 320, height: 180, fps: \(fps), duration: 2s}
    body:
      zstack:
        - color: white
        - {color: black, modifiers: [{opacity: floor(frame * \(2 * hertz) / \(fps)) % 2}]}
    """)
  #expect(found.map(\.rule) == (hertz > 3 ? ["flashing"] : []))
  #expect(found.allSatisfy { $0.span?.line == 5 && $0.message.contains(" \(hertz) times") }, "\(found.map(\.message))")
}

@Test func aLoopGivesAFewFindingsAndCountsTheRest() throws {
  let scene = """
    body:
      vstack:
        - forEach:
            in: range(5)
            view: {text: 'Platform ${index} is closed', show: {at: 1s, animation: none}}
      modifiers: [{lineLimit: 1}, {frame: {width: 90}}]
    """
  let told = (0..<3).map { "5 truncated-text: `Platform \($0) is closed` is truncated at 1 s" }
  #expect(try summary(scene) == [told[0], told[1], told[2] + " (and 2 more here)"])
  #expect(try summary(scene.replacing("${index}", with: "0")) == [told[0]])
  #expect(try summary(scene.replacing("{lineLimit: 1}", with: "{lineLimit: 1}, {lintIgnore: truncated-text}")) == [])
}

@Test func theFaintestUseOfAComponentComesFirst() throws {
  let found = try findings(
    """
    components:
      badge:
        params: {ink: black}
        body: {text: Sale, modifiers: [{foregroundStyle: ink}]}
    body: {vstack: [{badge: {}}, {badge: {ink: yellow}}, {badge: {ink: white}}]}
    """)
  #expect(found.map(\.rule) == ["low-contrast", "low-contrast"])
  #expect(found.first?.message.hasPrefix("`Sale` has a contrast of 1:1") == true)
}

@Test func oneInvisibleSpanIsToldFromTheWholeText() throws {
  let found = try summary("body: {text: [{text: 'A long readable line, '}, {text: no, foregroundStyle: white}]}")
  #expect(found.map { $0.contains("a word of `A long readable line, no` has a contrast of 1:1") } == [true])
}

/// The next slide starts at 0.245 s and is 90% in 0.45 s later. The scene may end before the old one is dropped.
@Test(arguments: ["0.74s", "3s"]) func aSlideEndsWhenTheNextIsNearlyIn(duration: String) throws {
  let scene = """
    canvas: {width: 320, height: 180, fps: 100, duration: \(duration)}
    body:
      sequence:
        animation: {linear: 0.5s}
        slides: [{duration: 0.245s, view: {text: The last train is 25 long}}, {duration: 3s, view: {color: teal}}]
    """
  #expect(
    try summary(scene) == ["5 brief-text: `The last train is 25 long` shows for 0.7 s from 0 s, and takes 1 s to read"])
}

@Test func aSlideThatFadesOverlapsNoText() throws {
  let scene = """
    body:
      sequence:
        slides: [{duration: 1s, view: {text: First slide}}, {duration: 2s, view: {text: Second slide}}]
    """
  #expect(try summary(scene) == [])
  #expect(try findings(scene + "\n    outgoing: identity").map(\.rule) == ["overlapping-text"])
}

@Test func aSlideMayAnimateOuterStateAsItEnds() throws {
  let scene = """
    state: {x: 0}
    body:
      sequence:
        - {duration: 1s, timeline: [{at: 0.9s, set: {x: 9}, animation: {linear: 2s}}], view: {color: red}}
        - {duration: 2s, view: {color: teal, modifiers: [{offset: {x: x}}]}}
    """
  #expect(try summary(scene) == [])
}

@Test func findingsGiveTheirMeasures() throws {
  #expect(
    try summary("body: {color: teal, show: {at: 2s, animation: {linear: 4s}}}") == [
      "1 cut-off-animation: the animation that starts at 2 s has 75% to go when the scene ends at 3 s"
    ])
  #expect(
    try summary("body: {text: The last train is 25 long, show: {at: 1s, until: 1.5s, animation: none}}") == [
      "1 brief-text: `The last train is 25 long` shows for 0.5 s from 1 s, and takes 1 s to read"
    ])
  #expect(
    try summary("body: {text: Hello, modifiers: [{offset: {y: -400}}]}") == [
      "1 never-visible: this `text` is never visible: it is off the top of the canvas"
    ])
}

@Test func theOffsetThatIsSuggestedIsEnough() throws {
  let example = try #require(ShortSampleOffset().declaration.triggering.first)
  let hint = try #require(try findings(example.scene, files: example.files).first?.hint)
  let match = try #require(hint.firstMatch(of: /\[([0-9]+), [0-9]+\]/))
  #expect((20...21).contains(Int(match.1) ?? 0))
  let mended = example.scene.replacing("maxSampleOffset: 5", with: "maxSampleOffset: \(match.0)")
  #expect(try findings(mended, files: example.files) == [])
}

@Test func aViewThatIsMovedWhollyOutGetsAnOffsetThatIsEnough() throws {
  let files = try #require(ShortSampleOffset().declaration.triggering.first).files
  func hints(_ offset: Substring) throws -> [String] {
    let effect = "{distortionEffect: {shader: Shift.metal, args: [90], maxSampleOffset: \(offset)}}"
    return try findings("body: {text: Hello, modifiers: [\(effect)]}", files: files).compactMap(\.hint)
  }
  let match = try #require(try hints("0").first?.firstMatch(of: /\[([0-9]+), [0-9]+\]/))
  #expect((88...92).contains(Int(match.1) ?? 0))
  #expect(try hints(match.0) == [])
}

@Test func anEndlessLoopIsBlamedOnItsUseInTheScene() throws {
  let example = DrawingError.endlessLoop.declaration.triggering[1]
  let found = try findings("\n\n" + example.scene, files: example.files)
  #expect(found.map { "\($0.rule) \($0.span?.line ?? 0)" } == ["endless-loop 3"])
  #expect(found.first?.message.hasSuffix("(at 2 s)") == true)
  #expect(found.first?.hint?.contains("Steps.metal:2") == true)
}

@Test func aLongSceneIsSampledAndStillChecked() throws {
  let scene = """
    canvas: {width: 320, height: 180, fps: 10, duration: 600s}
    body:
      zstack:
        - {color: black, show: {at: 333s, until: 335s, animation: none}, modifiers: [{opacity: frame % 2}]}
        - {text: Late news, show: {at: 500s, until: 502s}, modifiers: [{offset: {x: 150}}]}
        - {circle: teal, modifiers: [{opacity: 1 if frame == 1234 else 0}]}
    """
  #expect(try findings(scene).map(\.rule) == ["flashing", "text-off-canvas"])
}

@Test(arguments: [
  "{scaleEffect: 0}", "{scaleEffect: 1e9}", "{scaleEffect: 1e-9}", "{scaleEffect: [1e6, 1e-6]}", "{offset: [1e15, 0]}",
  "{rotation3DEffect: {angle: 90, axis: [0, 1, 0]}}",
  "{rotation3DEffect: {angle: 60, axis: [0, 1, 0], perspective: 2}}",
  "{blur: 1e6}", "{frame: {width: 1e-9}}",
])
func wildGeometryIsLintedOrRefusedByName(modifier: String) throws {
  let body = "{zstack: [{text: Hello there, modifiers: [wave]}, {text: Goodbye}], modifiers: [\(modifier)]}"
  let errors = try findings("canvas: {width: 320, height: 180}\nbody: \(body)").filter { $0.severity == .error }
  // The shader of `wave` cannot be given a layer of that size.
  #expect(errors.map(\.rule) == (modifier.contains(/Effect: \[?1e\d/) ? ["cut-layer"] : []))
}

@Test(arguments: soundScenes.keys.sorted()) func aSoundSceneHasNoFinding(name: String) throws {
  #expect(
    try summary("canvas: {width: 480, height: 270, fps: 15, duration: 4s}\n" + soundScenes[name, default: ""]) == [])
}

/// The button in `dissolve` is white on orange, which is 2.2:1.
@Test(arguments: [
  "blur-fade", "cube", "dissolve", "gallery", "iris", "launch", "lower-third", "ranking", "ripple", "vanish",
])
func theScenesThatWeShipLookRight(name: String) throws {
  let folder = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../../Scenes").standardized
  var options = SceneOptions()
  (options.frameRate, options.scale) = (Fraction(10), 1)
  let found = try onDeepStack {
    try Linter(rules: RuleTopic.ofMovie.rules, options: options).findings(at: "\(folder.path)/\(name).yaml")
  }
  #expect(found.map { "\($0.span?.line ?? 0) \($0.rule)" } == [])
}
