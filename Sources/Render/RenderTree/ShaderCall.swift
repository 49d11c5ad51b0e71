import FlipbookCore
import FlipbookShaderIR

/// One use of a shader on a view.
package struct ShaderCall: Sendable {
  package var program: ShaderProgram
  package var arguments: ShaderArguments
  /// The view's rectangle in the node's space. The shader's position counts from its origin, in the node's units.
  package var bounds: Rect

  package init(program: ShaderProgram, arguments: ShaderArguments, bounds: Rect) {
    self.program = program
    self.arguments = arguments
    self.bounds = bounds
  }
}

extension ShaderCall: Equatable {
  /// Programs and images compare by identity.
  package static func == (a: ShaderCall, b: ShaderCall) -> Bool {
    a.program === b.program && a.bounds == b.bounds && a.arguments.uniforms == b.arguments.uniforms
      && a.arguments.buffers == b.arguments.buffers && a.arguments.images.elementsEqual(b.arguments.images, by: ===)
  }
}
