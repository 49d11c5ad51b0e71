import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene
import FlipbookShaderFrontEnd
import FlipbookShaderIR

struct ColorLookup: ViewBehavior {
  private static let file: Parameter<String> = Parameter("file", .file, stage: .structure, "A `.cube` file.") {
    path, assets in
    _ = try assets.texts.colorTable(at: path.text)
  }
  private static let amount: Parameter<Double> = Parameter(
    "amount", .number(in: 0...1), default: "1", "At 0 the view is as it was.")

  /// The cube is read along the four corners of a tetrahedron, as grading programs read it, which keeps greys grey.
  private static let program: Result<ShaderProgram, any Error> = Result {
    let source =
      MetalPrelude.color + """
        float3 entry(device const float *values, float place) {
          int first = 3 * int(place + 0.5);
          return float3(values[first], values[first + 1], values[first + 2]);
        }

        [[stitchable]] half4 colorLookup(
          float2 position, half4 color, device const float *values, int count, float length, float3 low, float3 high,
          float side, float3 cubeLow, float3 cubeHigh, float amount
        ) {
          float3 original = straight(color), rgb = original;
          if (length > 0) {
            float3 place = saturate((rgb - low) / (high - low)) * (length - 1), first = min(floor(place), length - 2);
            rgb = mix(
              float3(entry(values, first.r).r, entry(values, first.g).g, entry(values, first.b).b),
              float3(entry(values, first.r + 1).r, entry(values, first.g + 1).g, entry(values, first.b + 1).b), place - first);
          }
          if (side > 0) {
            float3 place = saturate((rgb - cubeLow) / (cubeHigh - cubeLow)) * (side - 1), first = min(floor(place), side - 2);
            float3 part = place - first, strides = float3(1, side, side * side);
            float most = max3(part.r, part.g, part.b), least = min3(part.r, part.g, part.b);
            float middle = part.r + part.g + part.b - most - least;
            float near = length + dot(first, strides), far = near + strides.r + strides.g + strides.b;
            float second = near + (part.r == most ? strides.r : part.g == most ? strides.g : strides.b);
            float third = far - (part.b == least ? strides.b : part.g == least ? strides.g : strides.r);
            rgb = entry(values, near) * (1 - most) + entry(values, second) * (most - middle)
              + entry(values, third) * (middle - least) + entry(values, far) * least;
          }
          return withAlphaOf(color, saturate(mix(original, rgb, amount)));
        }
        """
    return try ShaderLibrary.builtIn("colorLookup", as: .color, source)
  }

  var declaration: Declaration {
    Declaration(
      .modifier, "colorLookup", "Grades the view by a colour table.", example: "colorLookup: warm.cube",
      parameters: [Self.file, Self.amount])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    try context.blaming(Self.file) { try Self.table(at: arguments[Self.file], context.sceneContext.assets) }
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard var arguments = view.placed.node.content as? ShaderArguments, view[Self.amount] > 0 else {
      return children[0]
    }
    arguments.uniforms.append(Float(view[Self.amount]).bitPattern)
    return .effect(
      ShaderCall(program: try Self.program.get(), arguments: arguments, bounds: view.rect), reach: .zero, children[0])
  }

  /// As the shader takes it, but for `amount`.
  private static func table(at path: String, _ assets: Assets) throws -> ShaderArguments {
    let table = try assets.texts.colorTable(at: path)
    var arguments = ShaderArguments()
    arguments.buffers = [(table.curve.values + table.cube.values).map(\.bitPattern)]
    arguments.uniforms =
      [UInt32(arguments.buffers[0].count)]
      + [table.curve, table.cube].flatMap {
        [Float($0.size), $0.low.x, $0.low.y, $0.low.z, $0.high.x, $0.high.y, $0.high.z]
      }.map(\.bitPattern)
    return arguments
  }
}
