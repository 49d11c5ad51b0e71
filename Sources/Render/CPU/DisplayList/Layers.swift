import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Draws to be sampled like an image whose top left pixel is that of `bounds`.
package final class Projection {
  package let content: [Draw]
  package let bounds: PixelRect
  let digest: Digest

  init(content: [Draw], bounds: PixelRect) {
    self.content = content
    self.bounds = bounds
    digest = Digest(of: .projection) {
      $0.add(content)
      $0.add(bounds)
    }
  }
}

/// Draws to be blurred. The pixels at the edge of `source` carry on beyond it.
package final class BlurLayer {
  package enum Finish {
    case plain
    case alphaOnly
    case glass(ColorMatrix, tint: Color)
  }

  package let content: [Draw]
  package let source: PixelRect
  package let blur: BlurPlan
  /// Where the result is wanted; aligned to blocks.
  package let bounds: PixelRect
  package let finish: Finish
  /// Blurring wipes out the dither of gradients, and a wide blur is a gradient itself.
  package let isDithered: Bool
  let digest: Digest

  var planes: Int { if case .alphaOnly = finish { 1 } else { 4 } }
  /// What it holds once it is finished.
  var byteCount: Int { Surface.byteCount(bounds, planes: planes) >> blur.y.doublings }

  init(content: [Draw], source: PixelRect, blur: BlurPlan, bounds: PixelRect, finish: Finish, isDithered: Bool) {
    self.content = content
    self.source = source
    self.blur = blur
    self.bounds = bounds
    self.finish = finish
    self.isDithered = isDithered
    digest = Digest(of: .blur) {
      $0.add(content)
      for rect in [source, bounds] { $0.add(rect) }
      for axis in [blur.x, blur.y] { $0.add(axis) }
      $0.add(tag: isDithered ? 1 : 0)
      switch finish {
      case .plain: $0.add(tag: 0)
      case .alphaOnly: $0.add(tag: 1)
      case .glass(let matrix, let tint):
        $0.add(tag: 2)
        $0.add(matrix)
        $0.add(tint)
      }
    }
  }
}
