import FlipbookCore
import FlipbookDevice
import FlipbookRaster
import FlipbookShaderGLSL
import FlipbookShaderIR

@testable import FlipbookShaderCPU

/// Runs printed functions on the best device there is, one thread a pixel.
struct GLSLRunner: GLSLHost {
  private static let inputs: [Input] = [
    .x, .y, .red, .green, .blue, .alpha, .xPerColumn, .yPerColumn, .xPerRow, .yPerRow, .progress, .ratio,
  ]

  let context: GPUContext

  init() throws { context = try GPUContext(GPUDevice.all()[0]) }

  func input(_ input: Input) -> String { "inputs[pixel * 12 + \(Self.inputs.firstIndex(of: input) ?? 0)]" }
  func word(at index: String) -> String { "words[\(index)]" }
  func size(of texture: Texture) -> String { texture == .layer ? "ivec2(3, 5)" : "ivec2(7, 9)" }

  func sample(_ texture: Texture, _ sampler: Sampler, at point: String) -> String {
    "vec4(\(point), \(texture == .layer ? 1 : 2), \(sampler.isLinear ? 1 : 0))"
  }

  /// As `ShaderInvocation.outputs(on:)`.
  func outputs(of call: ShaderInvocation, on canvas: Canvas) throws -> [[Float]] {
    let (function, pixels) = (GLSLFunction(call.program, name: "shade", host: self), canvas.surface.bounds.pixels)
    let source = """
      #version 450
      layout(local_size_x = 8) in;
      layout(std430, binding = 0) readonly buffer A { uint words[]; };
      layout(std430, binding = 1) readonly buffer B { float inputs[]; };
      layout(std430, binding = 2) buffer C { vec4 outputs[]; };
      layout(std430, binding = 3) buffer D { uint fault; };
      int pixel;
      \(GLSLFunction.library)\(function.source)
      void main() {
        pixel = int(gl_GlobalInvocationID.x);
        if (pixel >= \(pixels.count)) return;
        float results[4];
        atomicMax(fault, shade(results));
        outputs[pixel] = vec4(results[0], results[1], results[2], results[3]);
      }
      """
    let inputs = pixels.flatMap { x, y in
      let (map, point) = (call.position, call.position.apply(to: Point(x: Double(x) + 0.5, y: Double(y) + 0.5)))
      let color = canvas[x, y].map { Double($0) / 16384 }
      return ([point.x, point.y] + color + [map.a, map.b, map.c, map.d]).map(Float.init) + [call.progress, call.ratio]
    }
    let buffers = try [
      GPUBuffer(function.words(for: call.arguments), in: context), GPUBuffer(inputs, in: context),
      GPUBuffer(bytes: pixels.count * 16, in: context), GPUBuffer([UInt32(0)], in: context),
    ]
    for (binding, buffer) in buffers.enumerated() { buffer.bind(at: UInt32(binding)) }
    try GPUProgram(compute: source, in: context).dispatch((pixels.count + 7) / 8)
    if let error = function.error(try buffers[3].read(count: 1)[0]) { throw error }
    let outputs: [SIMD4<Float>] = try buffers[2].read(count: pixels.count)
    return outputs.map { [$0.x, $0.y, $0.z, $0.w] }
  }

  /// As `interpret`.
  func run(_ operands: [[UInt32]], of type: ScalarType, _ operation: (ProgramBuilder, [Register]) -> Register) throws
    -> [UInt32]
  {
    let program = ProgramBuilder.program { b in
      [operation(b, operands.indices.map { b.define(.bufferWord(type, buffer: $0, index: b.column)) })]
    }
    let canvas = Canvas(PixelRect(width: operands[0].count))
    return try outputs(of: ShaderInvocation(program, buffers: operands), on: canvas).map(\.[0].bitPattern)
  }
}
