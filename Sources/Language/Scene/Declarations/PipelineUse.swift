import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR

/// The view that runs a user's `vertex`, `fragment` and `kernel` functions. Its children are the views that they sample.
package protocol PipelineElement: Element {
  /// Holds the views of one texture, which are its only parameter.
  var textureHolder: Registry.Entry { get }
}

/// The parameters of a pipeline. Once checked, `source` holds all that is fixed, and `values` all that may change.
package enum PipelineUse {
  struct Stage: Sendable {
    enum Texture: Sendable {
      /// Its path is among the values.
      case image
      case view(Int)
      case target(Int)
    }

    let linked: LinkedStage
    let parameters: [StageParameter]
    let textures: [Texture]
  }

  struct Pass: Sendable {
    let vertex: Stage?
    let fragment: Stage
    let function: StageFunction
    let startsTarget: Bool
    let span: SourceSpan
  }

  static let source: Parameter<Value> = ShaderUse(.style).source
  static let name: Parameter<Value?> = Parameter(
    "name", .optional(.custom("name")), stage: .constant,
    "Ends the picture and keeps it as the texture `{pass: NAME}`. The next pass starts a new one.")
  static let vertex: Parameter<Value?> = function("vertex", "The `vertex` function, if there are several.")
  static let fragment: Parameter<Value?> = function("fragment", "The `fragment` function, if there are several.")
  static let kernel: Parameter<Value?> = function("kernel", "A `kernel` function, in place of the other two.")
  static let vertices: Parameter<Int?> = Parameter(
    "vertices", .optional(.count(in: counts)), "How many. A `[[stage_in]]` list or `indices` can say it instead.")
  static let instances: Parameter<Int> = Parameter("instances", .count(in: counts), default: "1", "How many copies.")
  static let indices: Parameter<[Double]?> = Parameter(
    "indices", .optional(.list(.number)), stage: .constant, "The vertices to draw, in order.")
  static let primitive: Parameter<PipelinePass.Primitive> = Parameter(
    "primitive", .choice, default: "triangle", "How vertices make triangles.")
  static let cull: Parameter<PipelinePass.Cull> = Parameter("cull", .choice, default: "none", "The faces to leave out.")
  static let winding: Parameter<PipelinePass.Winding> = Parameter(
    "winding", .choice, default: "clockwise", "How the corners of a front face go round.")
  static let depth: Parameter<PipelinePass.DepthTest> = Parameter(
    "depth", .choice, default: "none", "The depth test. Depth starts at 1.")
  static let depthWrite: Parameter<Bool> = Parameter(
    "depthWrite", .bool, default: "true", "Whether what passes the test hides what comes later.")
  static let blend: Parameter<PipelinePass.Blend> = Parameter(
    "blend", .choice, default: "none", "How a fragment meets what is there. `alpha` is for straight colours.")
  static let clear: Parameter<Color> = Parameter("clear", .color, default: "clear", "What the picture starts as.")
  static let values: Parameter<Value?> = Parameter(
    "args", .optional(.custom("mapping")), "Buffers, textures and samplers, by the names of the functions' parameters.")
  static let passes: Parameter<[Arguments]?> = Parameter(
    "passes", .optional(.list(.record([name] + ofOnePass))), stage: .constant,
    "Several passes, each with the keys above. They draw over one another, and share depth.")

  /// Those that only triangles have.
  static let drawing: [any AnyParameter] = [
    vertices, instances, indices, primitive, cull, winding, depth, depthWrite, blend,
  ]
  static let settings: [ParameterDescriptor] = (drawing + [clear]).map(\.descriptor)
  static let ofOnePass: [any AnyParameter] = [vertex, fragment, kernel] + drawing + [clear, values]
  package static let parameters: [any AnyParameter] = [source] + ofOnePass + [passes]

  private static let counts: ClosedRange<Double> = 0...Double(PipelinePass.mostVertices)

  private static func function(_ key: String, _ summary: String) -> Parameter<Value?> {
    Parameter(key, .optional(.custom("name")), stage: .constant, summary)
  }
}
