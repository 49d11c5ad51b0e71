import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// One step of a display list: the render tree in pixels, without what is neutral or cannot be seen.
package struct Draw {
  package enum Operation {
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
  package let bounds: PixelRect
  /// Where it hides all that came before.
  package let opaque: PixelRect
  package let operation: Operation
  /// Draws with one digest do the same to every pixel.
  let digest: Digest
  /// A guess at what a pixel of it costs, where a flat colour's is 1.
  let effort: Int32
  /// Whether the frame before had it too. That is a hint for the cache, and has no say in any pixel.
  var isStill: Bool = false
  /// Whether glass in this frame paints much of it again, which is such a hint too.
  var isBehindGlass: Bool = false
  /// The innermost marked view that it is part of, unless the draw that holds it is part of the same.
  var view: ViewClock.View?

  /// For all but fills.
  init(bounds: PixelRect, opaque: PixelRect = .empty, operation: Operation) {
    self.bounds = bounds
    self.opaque = opaque
    self.operation = operation
    var hasher = Fingerprint()
    hasher.add(operation.ownDigest)
    hasher.add(bounds)
    if let (mask, content) = operation.parts {
      hasher.add(mask)
      hasher.add(content)
      let inner = content.reduce(mask.reduce(0) { $0 + $1.effort(in: bounds) }) { $0 + $1.effort(in: bounds) }
      effort = Int32(min(2 + inner / max(bounds.area, 1), 1000))
    } else {
      effort = 30
    }
    digest = hasher.digest
  }
}

extension Draw {
  init(_ fill: Fill) {
    bounds = fill.shape.bounds
    opaque = fill.hides ? fill.shape.interior : .empty
    operation = .fill(fill)
    // The shape's digest stands for the bounds too.
    digest = operation.ownDigest
    effort = fill.ink.effort
  }

  @inline(__always) func effort(in region: PixelRect) -> Int {
    bounds.overlaps(region) ? 1000 + Int(effort) * bounds.intersection(region).area : 0
  }

  /// Where the scene has its view, if the tree is marked.
  package var span: SourceSpan? { view?.mark.written.span }

  /// The draw, taken out of one that was part of `outer`.
  func within(_ outer: ViewClock.View?) -> Draw {
    var draw = self
    draw.view = view ?? outer
    return draw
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

package final class Fill {
  package let shape: Shape
  package let ink: DevicePaint
  package let opacity: Double
  /// Whether nothing shows through where the shape wholly covers a pixel.
  package let hides: Bool

  init(shape: Shape, ink: DevicePaint, opacity: Double = 1) {
    self.shape = shape
    self.ink = ink
    self.opacity = opacity
    hides = opacity == 1 && ink.isOpaque
  }
}

/// A paint in pixels.
package enum DevicePaint {
  case color(Color)
  case gradient(GradientInk)
  case mesh(MeshTriangles)
  /// With the map from pixels to the bitmap's own.
  case image(ImageInk, Homography)
  /// Draws made in other pixels, within a rectangle of those, with the map to them.
  case projection(Projection, Homography)
  case blur(BlurLayer)
  case shadow(BlurLayer, Color)
  case particles(ParticleCloud)
  /// With the map from pixels to its last target's.
  case pipeline(PipelinePlan, Homography)

  var isOpaque: Bool {
    switch self {
    case .color(let color): color.alpha >= 1
    case .gradient(let gradient): gradient.isOpaque
    case .image(let image, _): image.isOpaque
    case .mesh, .projection, .blur, .shadow, .particles, .pipeline: false
    }
  }

  fileprivate var effort: Int32 {
    switch self {
    case .color: 1
    case .gradient(let gradient): gradient.lines != nil || gradient.hasLevelRows ? 1 : 5
    case .blur, .shadow: 2
    case .mesh, .image, .projection: 8
    case .particles, .pipeline: 30
    }
  }
}

package struct ImageInk {
  package let bitmap: Bitmap
  let texture: Texture
  let isOpaque: Bool
}
