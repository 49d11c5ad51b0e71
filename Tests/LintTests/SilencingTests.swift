import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import Testing

private func findings(_ scene: String) throws -> [String] {
  let file = SourceFile(path: "scene.yaml", text: scene + "\ncanvas: {width: 40, height: 40, fps: 1, duration: 2}")
  return try onDeepStack { try Linter(rules: RuleTopic.ofFile.rules).findings(in: file) }.map {
    "\($0.span?.line ?? 0) \($0.rule)"
  }
}

struct SilencingTests {
  @Test func aCommentCoversWhatStartsOnItsLineOrTheNext() throws {
    let scene = """
      params:
        a: 1  # lintIgnore: unused-param  # read by a script
        b: 1
        # lintIgnore: unused-let, unused-param

        c: 1
        d: 1
      body:
        # lintIgnore: if-on-time
        - vstack:
            - text: x
              if: time > 1
        - {text: x, if: time > 1}
      """
    #expect(try findings(scene) == ["3 unused-param", "7 unused-param", "13 if-on-time"])
  }

  @Test func theTopLevelKeyCoversTheFileButNoError() throws {
    let scene = "params: {a: 1}\nbody: {text: x, if: time > 1, let: {b: 1}}\nlintIgnore: [unused-param, if-on-time]"
    #expect(try findings(scene) == ["2 unused-let"])
    #expect(try findings("lintIgnore: unknown-element\nbody: txt") == ["1 unknown-rule", "2 unknown-element"])
    #expect(try findings("lintIgnore: {a: b}\nbody: spacer") == ["1 wrong-type"])
  }

  @Test func theModifierCoversItsViewEvenInAFaultyScene() throws {
    let view = "{text: x, modifiers: [{rotationEffect: pi}, {lintIgnore: radians-as-degrees}]}"
    #expect(try findings("body:\n  - \(view)\n  - txt") == ["3 unknown-element"])
  }
}
