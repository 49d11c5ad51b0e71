import FlipbookCore
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import Testing

struct EntryPointTests {
  @Test func theSignatureGivesTheKind() throws {
    let library = compile(
      """
      using Layer = SwiftUI::Layer;
      [[ stitchable ]] half4 a(float2 p, half4 c) { return c; }
      [[stitchable]] half4 b(float2 p, Layer l) { return l.sample(p); }
      [[stitchable]] float2 c(vector_float2 p);
      float2 c(float2 p) { return p; }
      half4 [[stitchable]] d(float2 p, float4 bounds) { return 1; }
      half4 helper(float2 p) { return 0; }
      """)
    #expect(library.entryPoints.map(\.name) == ["a", "b", "c", "d"])
    #expect(library.entryPoints.map(\.kind) == [.color, .layer, .distortion, .style])
    let layer = library.entryPoints[1]
    #expect(try layer.program(as: .layer) === layer.program(as: .layer))
    #expect(layer.parameters(as: .color) == nil)
    #expect(throws: Diagnostic.self) { try layer.program(as: .color) }
  }

  @Test func aColorEffectAlsoServesAsAStyle() throws {
    let library = compile("[[stitchable]] half4 f(float2 p, half4 tint, float gain = 0.1) { return tint * gain; }")
    #expect(library.entryPoints.first?.parameters(as: .color)?.map(\.defaultValue) == [[0.1]])
    #expect(library.entryPoints.first?.parameters(as: .style)?.map(\.name) == ["tint", "gain"])
    var (effect, fill) = (try evaluator(library), try evaluator(library, as: .style))
    effect.inputs = [.red: 1, .green: 2, .blue: 3, .alpha: 4]
    effect.arguments.uniforms = [Float(2)].words
    fill.arguments.uniforms = [Float(4), 3, 2, 1, 10].words
    #expect(try effect.run() == [2, 4, 6, 8])
    #expect(try fill.run() == [40, 30, 20, 10])
  }

  @Test func aPointerAndItsCountAreOneParameter() throws {
    let library = compile(
      """
      [[stitchable]] half4 f(float2 p, device const float *stops, int count, float k, device const half4 *colors, int n) {
        return half4(stops[count - 1], k, colors[n - 1].g, (colors + 1)->r);
      }
      """)
    let parameters = try #require(library.entryPoints.first?.parameters(as: .style))
    #expect(parameters.map(\.typeName) == ["float[]", "float", "half4[]"])
    #expect(parameters[2].layout == .array(.float, stride: 4, countsBytes: false))
    var shader = try evaluator(library)
    shader.arguments.uniforms = [3, Float(9).bitPattern, 2]
    shader.arguments.buffers = [[Float(1), 2, 3].words, [Float(0), 0, 0, 0, 5, 6, 7, 8].words]
    #expect(try shader.run() == [3, 9, 6, 5])
  }

  @Test func dataHasMetalsLayout() throws {
    let library = compile(
      """
      struct Dot { float size; float2 at; half2 glow; uchar kind; };
      [[stitchable]] half4 f(float2 p, device const void *data, int bytes) {
        Dot last = reinterpret_cast<device const Dot *>(data)[bytes / sizeof(Dot) - 1];
        return half4(last.size, last.at.y, last.glow.y, last.kind);
      }
      """)
    var shader = try evaluator(library)
    let second = [Float(1), 0, 2, 3].words + [UInt32(Float16(-0.75).bitPattern) << 16, 0xAB07]
    (shader.arguments.uniforms, shader.arguments.buffers) = ([48], [Array(repeating: 0, count: 6) + second])
    #expect(try shader.run() == [1, 3, -0.75, 7])
  }

  @Test func layersAndTexturesAreSampledAsAsked() throws {
    var shader = try evaluator(
      compile(
        """
        constexpr sampler tiled(address::repeat, filter::linear);
        struct Source { SwiftUI::Layer layer; half4 at(float2 p) const { return layer.sample(p); } };
        [[stitchable]] half4 f(float2 p, SwiftUI::Layer layer, texture2d<half> image) {
          return half4(Source{layer}.at(p + 1).r, image.sample(tiled, p).g, image.read(uint2(p)).b, layer.tex.get_height());
        }
        """))
    shader.textureSize = { $0 == .layer ? [640, 480] : .zero }
    shader.sample = { texture, sampler, x, y in
      switch (texture, sampler) {
      case (.layer, Sampler(coordinates: .points, address: .clampToZero, isLinear: true)): [x, 0, 0, 0]
      case (.image(0), Sampler(coordinates: .normalized, address: .repeat, isLinear: true)): [0, y, 0, 0]
      case (.image(0), Sampler(coordinates: .pixels, address: .clampToZero, isLinear: false)): [0, 0, x, 0]
      default: .zero
      }
    }
    #expect(try shader.run() == [4, 5, 3.5, 480])
  }
}
