import FlipbookCore

extension Diagnostic {
  package static func outOfFuel(in program: ShaderProgram, loop span: SourceSpan) -> Diagnostic {
    Diagnostic(
      rule: "endless-loop", "`\(program.name)` passes the limit of \(Limit.loopIterations) for one pixel",
      hint: "check that this loop, and any around it, ends for the arguments that the scene passes", at: span)
  }
}
