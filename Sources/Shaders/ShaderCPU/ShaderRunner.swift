import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Shades pixels for one call, on one thread.
///
///     var call = ShaderCall(program, arguments: arguments, position: pixelsToPoints)
///     call.layer = ShaderLayer(content, pointsToPixels: pointsToPixels, viewSize: size)
///     let runner = ShaderRunner(call)
///     for tile in tiles { try runner.shade(tile, into: scratch) }
///
/// A program is compiled once and shared by all threads. Making a runner takes microseconds and does the work that is
/// the same for all pixels, so keep it for all the tiles of a draw. Any number of runners can be alive at once.
package final class ShaderRunner {
  private let call: ShaderCall
  private let textures: Textures<NativeLanes>

  package init(_ call: ShaderCall) {
    (self.call, textures) = (call, Textures(call))
  }

  /// Replaces the pixels of `area` in `target`, and no others, with the shader's premultiplied result: NaN is 0 and
  /// each channel is clamped to 0...1, so a colour may exceed its alpha. A distortion gives the layer, read bilinearly.
  ///
  /// A colour effect reads its input from `source`, or from `target` itself when that is `nil`. Both have four planes,
  /// and what they do not cover of `area` is left out. `target` must not be a layer of the call.
  ///
  /// A pixel's result does not depend on how the picture is cut into areas. Any alignment works; areas 128 pixels wide
  /// or more and many rows tall are the fastest. Throws when a loop does not end, and leaves `area` partly shaded.
  package func shade(_ area: PixelRect, from source: Surface? = nil, into target: Surface) throws(Diagnostic) {
    let source = source ?? target
    let area = area.intersection(target.bounds).intersection(source.bounds)
    var evaluator = ReferenceEvaluator(call.program, arguments: call.arguments)
    evaluator.textureSize = textures.size
    evaluator.sample = { [textures] texture, sampler, x, y in
      let color = textures.reader(texture, sampler).read(x: Floats(repeating: x), y: Floats(repeating: y))
      return SIMD4(color.red[0], color.green[0], color.blue[0], color.alpha[0])
    }
    for y in area.rows {
      for x in area.columns {
        let point = call.position.apply(to: Point(x: Double(x) + 0.5, y: Double(y) + 0.5))
        evaluator.inputs = [.x: Float(point.x), .y: Float(point.y), .progress: call.progress, .ratio: call.ratio]
        for (plane, input) in [Input.red, .green, .blue, .alpha].enumerated() {
          evaluator.inputs[input] = Float(source[y].address(x, plane: plane).pointee) / 16384
        }
        var result = try evaluator.run()
        if call.program.kind == .distortion {
          let sampler = Sampler(coordinates: .points, address: .clampToZero, isLinear: true)
          let color = evaluator.sample(.layer, sampler, result[0], result[1])
          result = [color.x, color.y, color.z, color.w]
        }
        for (plane, value) in result.enumerated() {
          target[y].address(x, plane: plane).pointee = value > 0 ? Int16(min(value, 1) * 16384 + 0.5) : 0
        }
      }
    }
  }
}
