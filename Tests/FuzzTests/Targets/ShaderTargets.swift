import FlipbookCore
import FlipbookElements
import FlipbookRaster
import FlipbookScene
import FlipbookShaderFrontEnd
import FlipbookShaderGLSL
import FlipbookShaderIR

@testable import FlipbookShaderCPU

private let wordsOfBoth: [String] =
  #"""
  + - * / % << >> & | ^ ~ ! && || == < ? : = += <<= %= ++ -- , ; . ( ) [ ] { } [] [0] [-1] () {} .x .wzyx .rrrrr # ## \
  /* */ // if else for while do switch case default break continue return struct const void bool int uint float true
  0u 1u 0x80000000 0xFFFFFFFFu 017 0.0 1.0f 1e39 (0.0/0.0) (1/0) (-2147483647-1) defined __LINE__ __VA_ARGS__ ... abs pow
  clamp mix step smoothstep atan floor fract modf frexp ldexp dot cross normalize refract transpose determinant isnan
  """#.bySpaces + ["define", "undef", "if", "ifdef", "elif", "else", "endif", "include", "line"].map { "\n#\($0) " }

/// Metal, compiled, printed for clang and for a GPU, and interpreted for a few pixels.
struct MetalTarget: FuzzTarget {
  let words: [String] =
    wordsOfBoth
      + """
      half short ushort char uchar long float2 float3 half4 int3 uint2 bool4 float2x2 float3x4 packed_float3 auto constexpr
      static constant device thread template typename enum class union using typedef namespace operator this sizeof extern
      static_cast as_type array vec matrix sampler texture2d discard_fragment dfdx fwidth select popcount clz rotate mulhi
      extract_bits insert_bits sincos metal:: :: -> <int> [[stitchable]] [[flat]] [[stage_in]] [[buffer(0)]] 1.0h FLT_MAX
      """.bySpaces

  func seeds() throws -> [String] {
    try (projectFiles(in: "Scenes", ending: ".metal") + projectFiles(in: "Tests/DocsTests/Fixtures", ending: ".metal"))
      .map(\.text) + codeBlocks("metal")
      + Registry.standard.entries.compactMap { ($0.element as? BuiltInDefinition)?.shader }
  }

  func run(_ bytes: [UInt8]) throws { try runShaders(in: .decode(bytes, path: "Test.metal")) }
}

/// A gl-transition, taken as far as Metal is.
struct GLSLTarget: FuzzTarget {
  let words: [String] =
    wordsOfBoth
      + """
      ^^ vec2 vec3 vec4 ivec2 uvec3 bvec4 mat2 mat3 mat4x2 uniform in out inout highp precision sampler2D texture texture2D
      textureSize texelFetch mod inverse outerProduct lessThan any not dFdx floatBitsToInt .length() .stpq discard progress
      ratio getFromColor getToColor gl_FragCoord
      """.bySpaces + ["; // = ", "\n#version "]

  func seeds() throws -> [String] {
    try projectFiles(in: "Tests/DocsTests/Fixtures", ending: ".glsl").map(\.text) + [
      """
      #define TWICE(x) ((x) * 2)
      uniform ivec2 cells; // = ivec2(4, 3)
      uniform float soft /* = 0.5 */;
      uniform sampler2D map;
      struct Turn { mat2 by; float weights[3]; };
      const float list[3] = float[](1.0, 2.0, 3.0);
      void spin(inout vec2 p, in Turn turn) { p = turn.by * p * turn.weights[int(p.x * 4.0) % 3]; }
      vec4 transition(vec2 uv) {
        for (int i = 0; i < TWICE(cells.x) >> 1; i++) {
          if (uv.y > soft) continue;
          spin(uv, Turn(mat2(0.8, 0.6, -0.6, 0.8), list));
        }
        switch (int(uv.x * ratio)) { case 1: return texture2D(map, uv); default: break; }
        return mix(getFromColor(uv), getToColor(mod(uv, 1.0)), smoothstep(0.0, soft, progress));
      }
      """
    ]
  }

  func run(_ bytes: [UInt8]) throws { try runShaders(in: .decode(bytes, path: "test.glsl")) }
}

private func runShaders(in file: SourceFile) throws {
  let library = ShaderLibrary(sources: [file])
  try require(library.diagnostics.allSatisfy { $0.span != nil }, "a fault has no place: \(library.diagnostics)")
  var random = SeededGenerator(seed: Digest().adding(file.text).low)
  for entry in library.entryPoints {
    let program = try entry.program(as: entry.kind)
    try shade(with: program, arguments(for: entry.parameters(as: entry.kind) ?? [], using: &random))
    translate(program)
  }
  let stages = Dictionary(grouping: library.stages, by: \.kind).mapValues { $0.map { ($0, $0.bindings) } }
  for (kernel, bindings) in stages[.kernel] ?? [] { translate(LinkedStage(kernel: kernel, bindings).program) }
  for (vertex, fragment) in zip(stages[.vertex] ?? [], stages[.fragment] ?? []) {
    let pair = try LinkedStage.pair(vertex: vertex, fragment: fragment)
    for stage in [pair.vertex, pair.fragment] { translate(stage.program) }
  }
  if let error = library.diagnostics.first { throw error }
}

private func arguments(for parameters: [ShaderParameter], using random: inout SeededGenerator) -> ShaderArguments {
  let numbers: [Float] = [0, 1, 0.5, 3, -1, 1e30, .leastNonzeroMagnitude, .infinity, .nan]
  var arguments = ShaderArguments()
  for parameter in parameters {
    switch parameter.layout {
    case .numbers(let type, let count):
      arguments.uniforms += (0..<count).map { _ in
        type == .float ? numbers.randomElement(using: &random)?.bitPattern ?? 0 : 1
      }
    case .array(_, let stride, let countsBytes):
      let count = Int.random(in: 0...2, using: &random)
      arguments.buffers.append(Array(repeating: 1, count: count * stride))
      arguments.uniforms.append(UInt32(countsBytes ? 4 * count * stride : count))
    case .texture: arguments.images.append(Bitmap(width: 3, height: 2, pixels: Array(repeating: 128, count: 24)))
    }
  }
  return arguments
}

private func shade(with program: ShaderProgram, _ arguments: ShaderArguments) throws {
  let (pool, area) = (BufferPool(), PixelRect(columns: 0..<5, rows: 0..<2))
  let (layer, target) = (pool.takeSurface(area), pool.takeSurface(area))
  defer { for buffer in [layer.buffer, target.buffer] { pool.giveBack(buffer) } }
  for buffer in [layer.buffer, target.buffer] {
    buffer.start.initializeMemory(as: UInt8.self, repeating: 32, count: Surface.byteCount(area, planes: 4))
  }
  var call = ShaderInvocation(program, arguments: arguments, position: .scale(x: 0.25, y: 0.5))
  call.layer = ShaderLayer(layer.surface, pointsToPixels: .scale(x: 4, y: 2), viewSize: Size(width: 1.25, height: 1))
  (call.destination, call.progress) = (call.layer, 0.4)
  try ShaderRunner(call, engines: ShaderEngines(ShaderEngines.Settings(choice: "interpreter")))
    .shade(area, into: target.surface)
}

private func translate(_ program: ShaderProgram) {
  struct Host: GLSLHost {
    func input(_ input: Input) -> String { "input" }
    func word(at index: String) -> String { index }
    func size(of texture: Texture) -> String { "size" }
    func sample(_ texture: Texture, _ sampler: Sampler, at point: String) -> String { point }
  }
  _ = KernelPrinter.print(LaneProgram(program, isAxisAligned: true), usesPlanes: program.kind.isStage)
  _ = GLSLFunction(program, name: "shade", host: Host()).words(for: ShaderArguments())
}

extension StageFunction {
  fileprivate var bindings: LinkedStage.Bindings {
    var bindings = LinkedStage.Bindings()
    for parameter in parameters {
      if case .sampler = parameter.content {
        bindings.samplers.append(Sampler(coordinates: .normalized, address: .repeat, isLinear: true))
      }
      if case .texture = parameter.content { bindings.allowsPyramid.append(true) }
    }
    return bindings
  }
}
