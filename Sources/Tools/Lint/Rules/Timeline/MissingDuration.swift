import FlipbookCore
import FlipbookDriver

struct MissingDuration: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "missing-duration", .warning,
    reason: """
      A scene that moves with `time`, or only in loops, has no end of its own. Without a `duration` it is a still, and \
      `render` refuses to write it as a video or as frames.
      """,
    hint: "give the canvas a `duration`",
    triggering: ["canvas: {width: 320, height: 180}\nbody: {circle: red, modifiers: [{offset: {x: sin(time) * 20}}]}"],
    passing: [
      "canvas: {width: 320, height: 180, duration: 2s}\nbody: {circle: red, modifiers: [{offset: {x: sin(time) * 20}}]}",
      "canvas: {width: 320, height: 180}\nbody: {circle: red}",
    ])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let compiled = subject.compiled, compiled.frameCount == 1 else { return [] }
    do { try compiled.requireKnownLength() } catch var error as Diagnostic where error.rule == declaration.name {
      error.severity = .warning
      return [error]
    }
    return []
  }
}
