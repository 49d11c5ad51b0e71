import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A shape whose pixels a shader makes.
package final class ShadedArea {
  /// Draws that are painted whole before a shader samples them.
  package final class Layer {
    package let content: [Draw]
    /// Aligned to blocks.
    package let bounds: PixelRect

    init(_ content: [Draw], within limit: PixelRect) {
      self.content = content
      bounds = content.bounds.intersection(limit.blockAligned)
    }
  }

  package enum Source {
    /// A style reads nothing.
    case nothing
    case color([Draw])
    /// `rim` is the shape again, over all of the layer; `nil` if the content keeps clear of its edge.
    case layer(Layer, rim: Shape?)
    case transition(from: Layer, to: Layer, progress: Double)
  }

  package let call: ShaderCall
  package let shape: Shape
  package let source: Source
  /// Between pixels and the shader's points.
  package let toPixels: Affine
  private let toPoints: Affine

  /// From pixels to the shader's x and y. A transition's run from 0 to 1, from the bottom left.
  package var toPosition: Affine {
    guard case .transition = source else { return toPoints }
    return toPoints.then(Affine(a: 1 / call.bounds.width, b: 0, c: 0, d: -1 / call.bounds.height, tx: 0, ty: 1))
  }

  /// `map` takes the node's space to pixels. `nil` if that is singular.
  init?(_ call: ShaderCall, in shape: Shape, reading source: Source, under map: Affine) {
    let toPixels = Affine.translation(call.bounds.origin).then(map)
    guard let toPoints = toPixels.inverse else { return nil }
    self.call = call
    self.shape = shape
    self.source = source
    self.toPixels = toPixels
    self.toPoints = toPoints
  }
}
