import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// One step of a plan: the render tree in pixels, without what is neutral or cannot be seen.
struct Draw {
  enum Operation {
    case fill(Fill)
    case shaded(ShadedArea)
    /// These three draw straight onto what is behind and then keep a share of the change, so blend modes inside them
    /// go on seeing what is behind.
    indirect case faded(Double, [Draw])
    indirect case clipped(Shape, [Draw])
    indirect case masked(by: [Draw], [Draw])
    /// These two draw their content apart first.
    indirect case blended(BlendMode, [Draw])
    indirect case filtered(ColorMatrix, [Draw])
  }

  /// Aligned to blocks.
  var bounds: PixelRect
  /// Where it hides all that came before.
  var opaque: PixelRect = .empty
  var operation: Operation
}

extension Draw {
  init(_ fill: Fill) {
    let hides = fill.opacity == 1 && fill.ink.isOpaque
    self.init(bounds: fill.shape.bounds, opaque: hides ? fill.shape.interior : .empty, operation: .fill(fill))
  }

  /// Whether it combines with what is behind in any other way than by covering it.
  var blends: Bool {
    switch operation {
    case .fill, .shaded, .filtered: false
    case .blended(let mode, _): mode != .normal
    case .faded(_, let content), .clipped(_, let content), .masked(_, let content): content.contains(where: \.blends)
    }
  }
}

extension Sequence<Draw> {
  var bounds: PixelRect { reduce(.empty) { $0.union($1.bounds) } }
}

final class Fill {
  let shape: Shape
  let ink: Ink
  let opacity: Double

  init(shape: Shape, ink: Ink, opacity: Double = 1) { (self.shape, self.ink, self.opacity) = (shape, ink, opacity) }
}

/// A paint in pixels.
enum Ink {
  case color(Color)
  case gradient(GradientInk)
  case mesh(MeshTriangles)
  /// With the map from pixels to the bitmap's own.
  case image(Bitmap, Homography)
  /// Draws made in other pixels, within a rectangle of those, with the map to them.
  case projection(Projection, Homography)
  case blur(BlurLayer)
  case shadow(BlurLayer, Color)
  case particles(ParticleCloud)

  var isOpaque: Bool {
    switch self {
    case .color(let color): color.alpha >= 1
    case .gradient(let gradient): gradient.isOpaque
    case .mesh, .image, .projection, .blur, .shadow, .particles: false
    }
  }
}

/// Draws to be sampled like an image whose top left pixel is that of `bounds`.
final class Projection {
  let content: [Draw]
  let bounds: PixelRect

  init(content: [Draw], bounds: PixelRect) { (self.content, self.bounds) = (content, bounds) }
}

/// Draws to be blurred. The pixels at the edge of `source` carry on beyond it.
final class BlurLayer {
  enum Finish {
    case plain
    case alphaOnly
    case glass(ColorMatrix, tint: Color)
  }

  let content: [Draw]
  let source: PixelRect
  let blur: BlurPlan
  /// Where the result is wanted; aligned to blocks.
  let bounds: PixelRect
  let finish: Finish
  /// Blurring wipes out the dither of gradients, and a wide blur is a gradient itself.
  let isDithered: Bool

  var planes: Int { if case .alphaOnly = finish { 1 } else { 4 } }
  /// What it holds once it is finished.
  var byteCount: Int { Surface.byteCount(bounds, planes: planes) >> blur.y.doublings }

  init(content: [Draw], source: PixelRect, blur: BlurPlan, bounds: PixelRect, finish: Finish, isDithered: Bool) {
    (self.content, self.source, self.blur) = (content, source, blur)
    (self.bounds, self.finish, self.isDithered) = (bounds, finish, isDithered)
  }
}
