import FlipbookCore

/// What to draw, with everything resolved: no fonts, files, state or time. Lengths are in the node's own space.
package indirect enum RenderNode: Sendable {
  /// Painted in order, straight onto what is behind.
  case group([RenderNode])
  case fill(Path, Paint)
  case stroke(Path, StrokeStyle, Paint)
  case glyphs(GlyphRun, Paint)
  /// The bitmap stretched over the rectangle: bilinear, and without aliasing when reduced.
  case image(Bitmap, Rect)

  /// Outlines are transformed before they are rasterised, so they stay sharp. A singular transform draws nothing.
  case transform(Affine, RenderNode)
  case perspective(Homography, RenderNode)
  case clip(Path, RenderNode)
  /// The content, times the alpha of the mask.
  case mask(RenderNode, content: RenderNode)

  // Each of these treats its content as one picture.
  case opacity(Double, RenderNode)
  case blend(BlendMode, RenderNode)
  /// Blend modes inside see only what is inside.
  case isolated(RenderNode)
  case colorMatrix(ColorMatrix, RenderNode)
  /// A Gaussian. Beyond the content all is transparent, so edges fade.
  case blur(sigma: Double, RenderNode)
  /// The content's blurred alpha, tinted and shifted, beneath the content.
  case shadow(Shadow, RenderNode)
  /// A colour, distortion or layer effect. It shades the call's bounds and all that the content draws, grown by `reach`,
  /// and may read any of the content, however far away.
  case effect(ShaderCall, reach: Size, RenderNode)
  /// A gl-transition, clipped to the call's bounds. Lookups clamp to their edge.
  case transition(ShaderCall, progress: Double, from: RenderNode, to: RenderNode)
  /// All that the content draws, cut into cells that fly away.
  case particles(ParticleField, RenderNode)
  /// Copies of the pictures, each of which is drawn around the origin.
  case sprites(SpriteList, [RenderNode])

  /// A user's passes, stretched over the call's bounds. The nodes are the views that they sample.
  case pipeline(PipelineCall, [RenderNode])
  /// Draws as its content does. Only trees that are made to be examined have these.
  case marked(ViewMark, RenderNode)

  package static var empty: RenderNode { .group([]) }

  package var isEmpty: Bool {
    if case .group(let children) = self { children.isEmpty } else { false }
  }
}

package struct StrokeStyle: Hashable, Sendable {
  package enum Cap: String, CaseIterable, Sendable {
    case butt, round, square
  }

  package enum Join: String, CaseIterable, Sendable {
    case miter, round, bevel
  }

  package var width: Double
  package var cap: Cap = .butt
  package var join: Join = .miter
  package var miterLimit: Double = 10
  /// Lengths on and off in turn; empty for a solid line.
  package var dash: [Double] = []
  package var dashPhase: Double = 0

  package init(width: Double) { self.width = width }
}

package struct Shadow: Hashable, Sendable {
  package var color: Color
  package var sigma: Double
  package var offset: Point

  package init(color: Color, sigma: Double, offset: Point) {
    self.color = color
    self.sigma = sigma
    self.offset = offset
  }
}

/// SwiftUI's modes, by the formulas of W3C Compositing and Blending, on gamma-encoded values.
package enum BlendMode: String, CaseIterable, Sendable {
  case normal, multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, softLight, hardLight
  case difference, exclusion, hue, saturation, color, luminosity
  case sourceAtop, destinationOver, destinationOut, plusDarker, plusLighter
}

/// A linear change of colour. Each output channel is its row times the straight, gamma-encoded (red, green, blue, 1), clamped. Alpha is kept.
package struct ColorMatrix: Hashable, Sendable {
  package var red: SIMD4<Double>
  package var green: SIMD4<Double>
  package var blue: SIMD4<Double>

  package init(red: SIMD4<Double>, green: SIMD4<Double>, blue: SIMD4<Double>) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  package static var identity: ColorMatrix {
    ColorMatrix(red: [1, 0, 0, 0], green: [0, 1, 0, 0], blue: [0, 0, 1, 0])
  }
}
