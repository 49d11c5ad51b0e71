import FlipbookCore

/// One use of a vertex, fragment or kernel program.
package struct StageCall: Sendable {
  package enum Source: Sendable {
    case image(Bitmap)
    /// By its place among the pipeline's views.
    case view(Int)
    /// By its place among the pipeline's targets.
    case target(Int)
  }

  /// Two words of a buffer that take the target's size in pixels, which only a back end knows.
  package struct SizePlace: Sendable {
    package let buffer: Int
    package let word: Int
    package let type: ScalarType

    package init(buffer: Int, word: Int, type: ScalarType) {
      self.buffer = buffer
      self.word = word
      self.type = type
    }
  }

  package let program: ShaderProgram
  package var buffers: [[UInt32]] = []
  package var sizePlaces: [SizePlace] = []
  package var textures: [(source: Source, isPyramid: Bool)] = []

  package init(_ program: ShaderProgram) { self.program = program }
}

/// A draw call, or a kernel's run over the whole target.
package struct PipelinePass: Sendable {
  package enum Primitive: String, CaseIterable, Sendable {
    case triangle, triangleStrip
  }

  package enum Cull: String, CaseIterable, Sendable {
    case none, back, front
  }

  package enum Winding: String, CaseIterable, Sendable {
    case clockwise, counterClockwise
  }

  package enum DepthTest: String, CaseIterable, Sendable {
    case none, less, lessEqual
  }

  package enum Blend: String, CaseIterable, Sendable {
    case none, alpha, premultiplied, add
  }

  /// Vertices or indices, times instances.
  package static let mostVertices: Int = Limit.vertices.most

  /// `nil` for a kernel.
  package var vertex: StageCall?
  package var fragment: StageCall
  package let span: SourceSpan
  package var vertexCount: Int = 0
  package var instanceCount: Int = 1
  /// Each is less than `vertexCount`.
  package var indices: [UInt32]?
  package var primitive: Primitive = .triangle
  package var cull: Cull = .none
  package var winding: Winding = .clockwise
  package var depthTest: DepthTest = .none
  package var writesDepth: Bool = false
  package var blend: Blend = .none
  /// Whether the verdict can be other than `kept`.
  package var mayDiscard: Bool = false
  /// Where a kernel writes.
  package var writes: [SourceSpan] = []

  package init(fragment: StageCall, at span: SourceSpan) {
    self.fragment = fragment
    self.span = span
  }

  /// The error that a verdict of `strayed` or more stands for.
  package func strayWrite(verdict: Float) -> Diagnostic {
    Diagnostic(
      rule: "stray-write", "`\(fragment.program.name)` writes to a pixel other than its own",
      hint: "write at `[[thread_position_in_grid]]`, and move the place that you read from instead",
      at: writes.dropFirst(Int(saturating: Double(verdict - Verdict.strayed))).first ?? span)
  }
}

/// A picture that passes draw into, one over another and with one depth buffer.
package struct PipelineTarget: Sendable {
  package var clear: Color
  package var passes: [PipelinePass] = []

  package init(clear: Color) { self.clear = clear }
}
