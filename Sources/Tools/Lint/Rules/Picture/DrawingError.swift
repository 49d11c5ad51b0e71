import FlipbookCore

/// What stops `render` only once it draws pixels.
struct DrawingError: Rule {
  static let endlessLoop: DrawingError = DrawingError(
    declaration: RuleDeclaration(
      "endless-loop", .error,
      reason: "A shader may take \(Limit.loopIterations) for one pixel, and `render` stops at more.",
      hint: "check that the loop ends for the arguments that the scene passes",
      triggering: [stepping(by: "0"), stepping(by: "max(0, 2 - time)")], passing: [stepping(by: "0.1")]))

  static let tooManyLayers: DrawingError = DrawingError(
    declaration: RuleDeclaration(
      "too-many-layers", .error,
      reason:
        "Each blur, shadow, material and effect holds a layer in memory, and a frame may hold \(Limit.layerBytes) of them.",
      hint: "apply the effect once to a group instead of to each view in it",
      triggering: [
        """
        canvas: {width: 3840, height: 2160}
        body: {zstack: [{forEach: {in: range(100), view: {circle: teal, modifiers: [{blur: 1}]}}}]}
        """
      ],
      passing: ["body: {zstack: [{forEach: {in: range(100), view: {circle: teal}}}], modifiers: [{blur: 1}]}"]))

  static let tooManyParticles: DrawingError = DrawingError(
    declaration: RuleDeclaration(
      "too-many-particles", .error, reason: "The particles of one frame may cover a billion pixels in all.",
      hint: "lower `endScale` or `maximumParticleCount`",
      triggering: [dust(endScale: 100)],
      passing: [dust(endScale: 1)]))

  static let strayWrite: DrawingError = DrawingError(
    declaration: RuleDeclaration(
      "stray-write", .error, reason: "Each thread of a pipeline's `kernel` may write only its own pixel.",
      hint: "write at `[[thread_position_in_grid]]`, and move the place that you read from instead",
      triggering: [writing(at: "gid + 1")], passing: [writing(at: "gid")]))

  static let tooMuchOverdraw: DrawingError = DrawingError(
    declaration: RuleDeclaration(
      "too-much-overdraw", .error, reason: "The triangles of one pass may cover 4 billion pixels in all.",
      hint: "make them smaller, or draw fewer", triggering: [slivers(instances: 10_000)],
      passing: [slivers(instances: 1)]))

  let declaration: RuleDeclaration

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let error = try subject.analysis(SamplingAnalysis.self).sampled?.error else { return [] }
    // An error of no rule here must not be lost. The linter keeps one of equal findings.
    let isAnothers =
      RuleTopic.picture.rules.contains { $0.declaration.name == error.rule } && error.rule != declaration.name
    return isAnothers ? [] : [error]
  }

  private static func writing(at pixel: String) -> RuleExample {
    RuleExample(
      "body: {pipeline: Fill.metal}",
      files: [
        "Fill.metal": """
        kernel void fill(texture2d<half, access::write> out, uint2 gid [[thread_position_in_grid]]) {
          out.write(half4(1), \(pixel));
        }
        """
      ])
  }

  private static func slivers(instances: Int) -> RuleExample {
    RuleExample(
      "canvas: {width: 1280, height: 720}\nbody: {pipeline: {shader: Sliver.metal, vertices: 3, instances: \(instances)}}",
      files: [
        "Sliver.metal": """
        vertex float4 place(uint id [[vertex_id]]) { return float4(id ? 1 : -1, id == 2 ? 0.99 : id ? 1 : -1, 0, 1); }
        fragment half4 paint() { return half4(1); }
        """
      ])
  }

  private static func dust(endScale: Int) -> RuleExample {
    """
    canvas: {width: 1920, height: 1080}
    body: {color: teal, modifiers: [{vanishEffect: {progress: 0.6, endScale: \(endScale)}}]}
    """
  }

  private static func stepping(by step: String) -> RuleExample {
    RuleExample(
      "body: {color: teal, modifiers: [{colorEffect: {shader: Steps.metal, args: {step: '\(step)'}}}]}",
      files: [
        "Steps.metal": """
        [[stitchable]] half4 steps(float2 position, half4 color, float step) {
          for (float done = 0; done < 1; done += step) color *= 0.99;
          return color;
        }
        """
      ])
  }
}
