import FlipbookCore

/// Structured control flow, with no graph: `break`, `continue` and `return` are all `exit`.
package enum Statement: Hashable, Sendable {
  case define(Register, Operation)
  /// The index is clamped, and `nil` for a variable of one element.
  case store(variable: Int, index: Register?, Register)
  /// Defines four registers: premultiplied red, green, blue and alpha.
  case sample([Register], Texture, Sampler, x: Register, y: Register)
  case branch(Register, then: [Statement], else: [Statement])
  case block(label: Int, [Statement])
  /// Repeats until an `exit` leaves it. Each turn draws on the pixel's fuel, and running out is blamed on the span.
  case loop(label: Int, [Statement], SourceSpan)
  /// Leaves the enclosing block or loop that has this label.
  case exit(label: Int)
}

/// Mutable storage for one pixel: a scalar, or an array of them.
package struct ShaderVariable: Hashable, Sendable {
  package var type: ScalarType
  package var count: Int
  /// The bits that it starts with; zeros where there are too few.
  package var initial: [UInt32]

  package init(_ type: ScalarType, count: Int = 1, initial: [UInt32] = []) {
    self.type = type
    self.count = count
    self.initial = initial
  }
}

package enum ShaderKind: String, Sendable {
  case color, distortion, layer, style, transition
  case vertex, fragment, kernel
}

/// One entry point with every call inlined, and vectors, matrices and structs split into scalars.
package final class ShaderProgram: Sendable {
  /// Loop turns for one pixel, in all.
  package static let fuel: Int = Limit.loopIterations.most

  /// Of all that it computes, and the same in every process. Its name and its spans are left out.
  package let digest: Digest
  package let name: String
  package let kind: ShaderKind
  package let variables: [ShaderVariable]
  package let body: [Statement]
  /// Defined at the top level of the body: premultiplied RGBA, or for a distortion the x and y to read from.
  /// The stages of a pipeline have more.
  package let outputs: [Register]

  package init(name: String, kind: ShaderKind, variables: [ShaderVariable], body: [Statement], outputs: [Register]) {
    self.name = name
    self.kind = kind
    self.variables = variables
    self.body = body
    self.outputs = outputs
    digest = Self.digest(kind: kind, variables: variables, body: body, outputs: outputs)
  }
}

/// What a program reads besides its pixel.
package struct ShaderArguments: Sendable {
  package var uniforms: [UInt32] = []
  package var buffers: [[UInt32]] = []
  package var images: [Bitmap] = []

  package init() {}
}
