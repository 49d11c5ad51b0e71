import FlipbookCPU
import FlipbookShaderGLSL
import FlipbookShaderIR

/// The fragment or kernel functions of a target's passes, and the kernel that draws with them all. So the samples of a
/// pixel never leave its thread.
final class TargetKernel: Sendable {
  /// A stray write's code is this plus its verdict, and lower codes are the function's own.
  static var firstStrayCode: UInt32 { 1 << 15 }

  let functions: [GLSLFunction]
  let kernel: Kernel

  init(_ programs: [ShaderProgram]) {
    functions = programs.enumerated().map { GLSLFunction($1, name: "shade\($0)", host: ShaderHost()) }
    func quarters(_ places: SIMD16<Int32>) -> String {
      (0..<4).map { quarter in "ivec4(" + (0..<4).map { "\(places[4 * quarter + $0])" }.joined(separator: ", ") + ")" }
        .joined(separator: ", ")
    }
    let calls = programs.indices.dropLast().map { "if (pass == \($0)) return shade\($0)(results); " }.joined()
    let glue = """
      const int passCount = \(programs.count);
      const float keptVerdict = \(Verdict.kept);
      const uint firstStrayCode = \(Self.firstStrayCode)u;
      const ivec4 sampleColumns[4] = ivec4[4](\(quarters(ScreenTriangle.sampleColumns)));
      const ivec4 sampleRows[4] = ivec4[4](\(quarters(ScreenTriangle.sampleRows)));
      uint shadePass(int pass, out float results[5]) { \(calls)return shade\(programs.count - 1)(results); }
      """
    let printed = ([GLSLFunction.library] + functions.map(\.source) + [glue]).map { Array($0.utf8) }
    kernel = Kernel(
      parts: [PackageResources.call_glsl] + printed + [PackageResources.triangles_glsl], tilesAtOnce: 8192)
  }
}
