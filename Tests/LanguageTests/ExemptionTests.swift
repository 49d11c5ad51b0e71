import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

@Test func lintIgnoreSilencesOnlyTheNamedWarningsOfItsOwnView() throws {
  let source = """
    canvas: {width: 40, height: 40, duration: 2}
    body:
      zstack:
        - {color: red, if: time > 1}
        - modifiers: [{lintIgnore: [if-on-time, missing-glyph, unknown-name]}]
          vstack:
            - {color: red, if: time > 1}
            - text: "\\U000F0000"
            - text: We are #1
            - color: nonesuch
        - {color: red, if: time > 1}
    """
  let findings = try onDeepStack { try CompiledScene.lint(SourceFile(path: "scene.yaml", text: source)) }
  #expect(
    findings.map { "\($0.span?.line ?? 0) \($0.rule)" } == [
      "4 if-on-time", "9 swallowed-comment", "10 unknown-name", "11 if-on-time",
    ])
}
