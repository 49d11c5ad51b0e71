import FlipbookShaderIR

/// A parameter that the scene supplies. Arguments are packed in the order of the parameters.
package struct ShaderParameter: Hashable, Sendable {
  package enum Layout: Hashable, Sendable {
    /// Takes the next `count` uniforms: a scalar, a vector, or a matrix by columns.
    case numbers(ScalarType, count: Int)
    /// Takes the next buffer, `stride` words an item, and the next uniform for its length in items, or in bytes.
    case array(ScalarType, stride: Int, countsBytes: Bool)
    /// Takes the next image.
    case texture
  }

  package let name: String
  /// In Metal's words, for GLSL too: `float`, `float2`, `half4`, `float[]`, `texture`.
  package let typeName: String
  package let layout: Layout
  /// One number for each word.
  package let defaultValue: [Double]?

  package init(name: String, typeName: String, layout: Layout, defaultValue: [Double]?) {
    self.name = name
    self.typeName = typeName
    self.layout = layout
    self.defaultValue = defaultValue
  }
}
