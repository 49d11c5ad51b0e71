import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR

/// What pictures cost, to a factor of two or three: enough to tell whether starting a GPU pays.
struct CostEstimate {
  /// On one core, as measured on the benchmark's scenes.
  private static let secondsPerPixel: Double = 2e-9
  private static let secondsPerStep: Double = 2e-11
  /// What a pipeline's 16 samples a pixel cost.
  private static let stepsPerPass: Double = 500
  private static let iterationsPerLoop: Double = 32
  /// For a GPU to draw a light picture and hand it back, as measured on an H100.
  private static let gpuSecondsPerPixel: Double = 3e-10

  /// For one picture, on one core.
  private(set) var processorSeconds: Double = 0
  /// For one picture, beside what the processor still does for it.
  private(set) var gpuSeconds: Double = 0
  /// By program: what it takes for a pixel.
  private var steps: [Digest: Double] = [:]

  init(_ samples: [Picture]) {
    for picture in samples {
      let pixels = Double(picture.width * picture.height)
      let shading = shading(in: picture.root, areaScale: 1, pixels: pixels)
      processorSeconds += (pixels * Self.secondsPerPixel + shading * Self.secondsPerStep) / Double(samples.count)
      gpuSeconds += pixels * Self.gpuSecondsPerPixel / Double(samples.count)
    }
  }

  /// The driver, and a compile for each shader.
  var gpuStartSeconds: Double { 0.6 + 0.2 * Double(steps.count) }

  /// The steps of all shaders, over all their pixels.
  private mutating func shading(in node: RenderNode, areaScale: Double, pixels: Double) -> Double {
    var call: ShaderCall? = nil
    var areaScale: Double = areaScale
    switch node {
    case .transform(let map, _): areaScale *= abs(map.determinant)
    case .effect(let own, _, _), .transition(let own, _, _, _), .fill(_, .shader(let own)),
      .stroke(_, _, .shader(let own)), .glyphs(_, .shader(let own)):
      call = own
    case .pipeline(let own, let views):
      let area = Double.minimum(own.bounds.width * own.bounds.height * areaScale, pixels)
      let passes = own.targets.flatMap(\.passes).reduce(0) { $0 + steps(of: $1.fragment.program) + Self.stepsPerPass }
      return views.reduce(area * passes) { $0 + shading(in: $1, areaScale: areaScale, pixels: pixels) }
    default: break
    }
    let own = call.map {
      Double.minimum($0.bounds.width * $0.bounds.height * areaScale, pixels) * steps(of: $0.program)
    }
    return node.children.reduce(own ?? 0) { $0 + shading(in: $1, areaScale: areaScale, pixels: pixels) }
  }

  private mutating func steps(of program: ShaderProgram) -> Double {
    let count = steps[program.digest] ?? Self.count(LaneProgram(program, isAxisAligned: true).pixels)
    steps[program.digest] = count
    return count
  }

  private static func count(_ steps: [LaneProgram.Step]) -> Double {
    steps.reduce(0) { total, step in
      switch step {
      case .when(_, let body): total + count(body)
      case .loop(let body, _): total + count(body) * iterationsPerLoop
      case .sample: total + 50
      default: total + 1
      }
    }
  }
}
