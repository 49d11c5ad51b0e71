import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A shape whose pixels a shader makes.
final class ShadedArea {
  /// Draws that are painted whole before a shader samples them.
  final class Layer {
    let content: [Draw]
    /// Aligned to blocks.
    let bounds: PixelRect

    init(_ content: [Draw], within limit: PixelRect) {
      (self.content, bounds) = (content, content.bounds.intersection(limit.blockAligned))
    }
  }

  enum Source {
    /// A style reads nothing.
    case nothing
    case color([Draw])
    /// `rim` is the shape again, over all of the layer; `nil` if the content keeps clear of its edge.
    case layer(Layer, rim: Shape?)
    case transition(from: Layer, to: Layer, progress: Double)
  }

  let call: ShaderCall
  let shape: Shape
  let source: Source
  /// Between pixels and the shader's points.
  let toPixels: Affine
  let toPoints: Affine

  /// `map` takes the node's space to pixels. `nil` if that is singular.
  init?(_ call: ShaderCall, in shape: Shape, reading source: Source, under map: Affine) {
    let toPixels = Affine.translation(call.bounds.origin).then(map)
    guard let toPoints = toPixels.inverse else { return nil }
    (self.call, self.shape, self.source, self.toPixels, self.toPoints) = (call, shape, source, toPixels, toPoints)
  }
}
