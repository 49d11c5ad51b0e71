import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// One use of a program in one frame: everything that it reads besides the colour under it.
package struct ShaderInvocation {
  package var program: ShaderProgram
  package var arguments: ShaderArguments
  /// From the target's pixel coordinates, where pixel (0, 0) has its centre at (0.5, 0.5), to the shader's x and y:
  /// the view's points, or for a transition 0...1 from the bottom left.
  package var position: Affine
  /// What a layer effect samples and a distortion moves, and a transition's old picture. `nil` is transparent.
  package var layer: ShaderLayer?
  /// A transition's new picture.
  package var destination: ShaderLayer?
  package var progress: Float = 0
  package var ratio: Float = 1

  package init(_ program: ShaderProgram, arguments: ShaderArguments, position: Affine) {
    self.program = program
    self.arguments = arguments
    self.position = position
  }
}

/// A view's picture, for a shader to sample.
package struct ShaderLayer {
  /// Four planes, borrowed for as long as the runner is used. It may cover more or less than the view, or be empty:
  /// whatever lies outside its bounds is transparent.
  package var surface: Surface
  let placement: LayerPlacement

  package init(_ surface: Surface, pointsToPixels: Affine, viewSize: Size) {
    self.surface = surface
    placement = LayerPlacement(pointsToPixels: pointsToPixels, viewSize: viewSize)
  }
}
