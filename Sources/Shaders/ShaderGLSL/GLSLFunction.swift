import FlipbookCore
import FlipbookShaderIR

/// How a printed function reaches what lies outside it. Each returns an expression, which may use all that the shader
/// declares before the function, except names that begin with `ir_`.
package protocol GLSLHost {
  /// A `float`.
  func input(_ input: Input) -> String
  /// A `uint`: one of `GLSLFunction.words(for:)`. The index is an `int`, and in range.
  func word(at index: String) -> String
  /// An `ivec2`, in pixels.
  func size(of texture: Texture) -> String
  /// A premultiplied `vec4`. The point is a `vec2`, and may hold anything, NaN too.
  func sample(_ texture: Texture, _ sampler: Sampler, at point: String) -> String
}

/// A program as a function of GLSL 4.50 for one pixel, to follow `library` in a shader:
///
///     uint NAME(out float results[N])
///
/// The results are those of `LaneProgram.outputs`. It returns 0, or a code for `error`, and may be called many times.
/// The bits are the processor's, except that a device may take subnormal numbers for zero, reciprocals too.
package struct GLSLFunction: Sendable {
  package let source: String
  package let resultCount: Int
  /// What it samples, each once.
  package let reads: [(texture: Texture, sampler: Sampler)]
  private let program: ShaderProgram
  private let loops: [SourceSpan]
  private let layout: WordLayout

  package init(_ program: ShaderProgram, name: String, host: some GLSLHost) {
    let lanes = LaneProgram(program, isAxisAligned: false)
    let printer = FunctionPrinter(lanes, host: host)
    source = printer.function(named: name)
    self.program = program
    resultCount = lanes.outputs.count
    reads = printer.reads
    loops = printer.loops
    layout = printer.layout
  }

  /// Packs all that one call reads of its arguments. Never empty.
  package func words(for arguments: ShaderArguments) -> [UInt32] { layout.words(for: arguments) }

  /// Returns the error that a code stands for; `nil` for a code that the function does not return, or 0.
  package func error(_ code: UInt32) -> Diagnostic? {
    loops.indices.contains(Int(code) - 1) ? .outOfFuel(in: program, loop: loops[Int(code) - 1]) : nil
  }
}
