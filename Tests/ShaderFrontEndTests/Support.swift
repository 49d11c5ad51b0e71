import FlipbookCore
import FlipbookShaderCPU
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import Testing

func compile(_ text: String, as path: String = "Test.metal") -> ShaderLibrary {
  ShaderLibrary(sources: [SourceFile(path: path, text: text)])
}

/// The library's last entry point, ready to run at (3, 5). Its IR is checked on the way.
func evaluator(_ library: ShaderLibrary, as kind: ShaderKind? = nil) throws -> ReferenceEvaluator {
  #expect(library.diagnostics.map(\.summary) == [])
  let entry = try #require(library.entryPoints.last)
  let program = try entry.program(as: kind ?? entry.kind)
  #expect(Verifier(program).errors == [])
  var evaluator = ReferenceEvaluator(program)
  evaluator.inputs = [.x: 3, .y: 5]
  return evaluator
}

/// Runs statements that return a `float4`. `x` is 3 and `y` is 5, but the compiler cannot know it.
func metal(_ body: String, after declarations: String = "") throws -> [Float] {
  try evaluator(compile(thrice(body, after: declarations))).run()
}

/// The body in an unused helper and in two entry points, which shows up whatever one compilation leaves to the next.
func thrice(_ body: String, after declarations: String) -> String {
  let others = ["float4 unused", "[[stitchable]] float4 earlier"].map {
    "\($0)(float2 p) { float x = p.y + 0.5, y = p.x * 1.5;\n\(body)\n}"
  }
  return style(body, after: ([declarations] + others).joined(separator: "\n"))
}

func style(_ body: String, after declarations: String = "") -> String {
  "\(declarations)\n[[stitchable]] float4 test(float2 p) { float x = p.x, y = p.y;\n\(body)\n}"
}

func glsl(_ body: String, after declarations: String = "") throws -> [Float] {
  try evaluator(compile(transition(body, after: declarations), as: "test.glsl")).run()
}

func transition(_ body: String, after declarations: String) -> String {
  "\(declarations)\nvec4 transition(vec2 p) { float x = p.x, y = p.y;\n\(body)\n}"
}

func isClose(_ actual: [Float], _ expected: [Double]) -> Bool {
  actual.count == expected.count && zip(actual, expected).allSatisfy { abs(Double($0) - $1) <= 1e-5 * max(1, abs($1)) }
}

extension Diagnostic {
  var summary: String { "\(span?.line ?? 0):\(span?.column ?? 0) \(message)" }
}

extension [Float] {
  var words: [UInt32] { map(\.bitPattern) }
}
