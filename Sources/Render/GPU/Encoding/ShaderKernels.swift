import FlipbookCore
import FlipbookShaderGLSL
import FlipbookShaderIR

/// A user's function, and the kernel that calls it.
final class ShaderKernel: Sendable {
  /// Kept, so that no other program can take its identifier.
  private let program: ShaderProgram
  let function: GLSLFunction
  let kernel: Kernel

  init(_ program: ShaderProgram) {
    self.program = program
    function = GLSLFunction(program, name: "shade", host: ShaderHost())
    let printed = [GLSLFunction.library, function.source].map { Array($0.utf8) }
    kernel = Kernel(parts: [PackageResources.call_glsl] + printed + [PackageResources.shade_glsl], tilesAtOnce: 8192)
  }
}

/// Prints each program once.
final class ShaderKernels {
  // A kernel reports errors at its own program's lines, so programs that compute the same do not share one.
  private let shaders: LRUCache<ObjectIdentifier, ShaderKernel> = LRUCache(budget: Engine.mostPrograms)
  private let targets: LRUCache<[ObjectIdentifier], (programs: [ShaderProgram], kernel: TargetKernel)> = LRUCache(
    budget: Engine.mostPrograms)

  func kernel(for program: ShaderProgram) -> ShaderKernel {
    shaders.value(for: ObjectIdentifier(program)) { ShaderKernel(program) }
  }

  func kernel(for target: PipelineTarget) -> TargetKernel {
    let programs = target.passes.map(\.fragment.program)
    return targets.value(for: programs.map(ObjectIdentifier.init)) { (programs, TargetKernel(programs)) }.kernel
  }
}

/// How a function reaches what call.glsl offers.
struct ShaderHost: GLSLHost {
  /// As call.glsl numbers them.
  static var units: [Sampler.Coordinates] { [.points, .normalized, .pixels] }
  private static var addresses: [Sampler.Address] { [.clampToZero, .clampToEdge, .repeat, .mirroredRepeat] }

  func input(_ input: Input) -> String {
    switch input {
    case .x: "position.x"
    case .y: "position.y"
    case .red: "source.r"
    case .green: "source.g"
    case .blue: "source.b"
    case .alpha: "source.a"
    case .progress: "floatAt(call + progressPart)"
    case .ratio: "floatAt(call + ratioPart)"
    case .xPerColumn: "floatAt(call + stepsPart)"
    case .yPerColumn: "floatAt(call + stepsPart + 1)"
    case .xPerRow: "floatAt(call + stepsPart + 2)"
    case .yPerRow: "floatAt(call + stepsPart + 3)"
    }
  }

  func word(at index: String) -> String { "uint(words[words[call + argumentsPart] + (\(index))])" }

  func size(of texture: Texture) -> String {
    if case .image(let index) = texture { "imageAt(\(index)).size" } else { "ivec2At(call + layerSizePart)" }
  }

  func sample(_ texture: Texture, _ sampler: Sampler, at point: String) -> String {
    let reader =
      switch texture {
      case .layer: "sampleLayer(layer"
      case .destination: "sampleLayer(surfaceAt(words[call + destinationPart])"
      case .image(let index): "sampleImage(imageAt(\(index))"
      }
    let units = Self.units.prefix { $0 != sampler.coordinates }.count
    let address = Self.addresses.prefix { $0 != sampler.address }.count
    return "\(reader), \(point), \(units), \(address), \(sampler.isLinear))"
  }
}
