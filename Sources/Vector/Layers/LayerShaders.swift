import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderFrontEnd
import FlipbookShaderIR

/// What layers can do and the composers cannot.
enum LayerShaders {
  private static let channels: Result<ShaderProgram, any Error> = Result {
    try ShaderLibrary.builtIn(
      "channels", as: .color,
      """
      #include <metal_stdlib>
      using namespace metal;
      [[stitchable]] half4 channels(float2 position, half4 color, float4 r, float4 g, float4 b, float4 a, float4 bias) {
        float4 old = float4(float3(color.rgb) / max(float(color.a), 1e-6), color.a);
        float4 mixed = saturate(float4(dot(r, old), dot(g, old), dot(b, old), dot(a, old)) + bias);
        return half4(half3(mixed.rgb * mixed.a), mixed.a);
      }
      """)
  }

  private static let tiles: Result<ShaderProgram, any Error> = Result {
    try ShaderLibrary.builtIn(
      "tiles", as: .style,
      """
      #include <metal_stdlib>
      using namespace metal;
      [[stitchable]] half4 tiles(float2 position, texture2d<half> tile, float3 across, float3 down) {
        constexpr sampler repeating(address::repeat, filter::linear);
        return tile.sample(repeating, float2(dot(across, float3(position, 1)), dot(down, float3(position, 1))));
      }
      """)
  }

  static func apply(_ matrix: ChannelMatrix, to content: RenderNode, over region: Rect) throws -> RenderNode {
    if let (colors, opacity) = matrix.parts { return RenderNode.colorMatrix(colors, content).faded(to: opacity) }
    let order = (0..<20).filter { $0 % 5 != 4 } + [4, 9, 14, 19]
    let call = ShaderCall(
      program: try channels.get(), arguments: packed(order.map { matrix.values[$0] }), bounds: region)
    return .effect(call, reach: .zero, content)
  }

  /// `toUnit` takes the shape's space to the one in which a tile is the unit square.
  static func paint(repeating tile: Bitmap, toUnit map: Affine) throws -> Paint {
    var arguments = packed([map.a, map.c, map.tx, map.b, map.d, map.ty])
    arguments.images = [tile]
    return .shader(ShaderCall(program: try tiles.get(), arguments: arguments, bounds: .zero))
  }

  private static func packed(_ numbers: [Double]) -> ShaderArguments {
    var arguments = ShaderArguments()
    arguments.uniforms = numbers.map { Float($0).bitPattern }
    return arguments
  }
}
