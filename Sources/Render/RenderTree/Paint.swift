import FlipbookCore

/// What fills a shape, in the space of the node that uses it.
package enum Paint: Equatable, Sendable {
  case color(Color)
  case gradient(Gradient)
  case mesh(MeshGradient)
  case backdrop(Backdrop)
  /// A shape style.
  case shader(ShaderCall)
}

/// Stops blend in premultiplied Oklab, and the end colours carry on beyond them. Gradients are dithered.
package struct Gradient: Hashable, Sendable {
  package enum Geometry: Hashable, Sendable {
    case linear(start: Point, end: Point)
    case radial(center: Point, startRadius: Double, endRadius: Double)
    /// One whole turn, clockwise from `startDegrees`, where 0 points along +x.
    case angular(center: Point, startDegrees: Double)
    /// From one circle to another, which holds it.
    case focal(focus: Point, startRadius: Double, center: Point, endRadius: Double)
  }

  /// What lies beyond the stops.
  package enum Spread: String, Sendable {
    case pad, `repeat`, reflect
  }

  package struct Stop: Hashable, Sendable {
    package var color: Color
    package var location: Double

    package init(color: Color, location: Double) {
      self.color = color
      self.location = location
    }
  }

  package var geometry: Geometry
  /// At least one, by rising location in 0...1. Two at one location make a hard edge.
  package var stops: [Stop]
  package var spread: Spread = .pad
  /// From its geometry to the node's space.
  package var transform: Affine = .identity
  /// Whether each straight channel of sRGB blends by itself, as in SVG, and not in Oklab.
  package var blendsChannels: Bool = false

  package init(geometry: Geometry, stops: [Stop]) {
    self.geometry = geometry
    self.stops = stops
  }
}

/// A smooth surface through a grid of coloured points, at least 2 × 2, given row by row. Outside it is transparent.
package struct MeshGradient: Hashable, Sendable {
  package var columns: Int
  package var rows: Int
  package var points: [Point]
  package var colors: [Color]

  package init(columns: Int, rows: Int, points: [Point], colors: [Color]) {
    self.columns = columns
    self.rows = rows
    self.points = points
    self.colors = colors
  }
}

/// Frosted glass: all that was painted earlier, inside the enclosing groups or outside them, blurred, filtered, and
/// covered with a tint. The canvas's edge pixels carry on beyond it, so glass does not darken there.
package struct Backdrop: Hashable, Sendable {
  package var sigma: Double
  package var filter: ColorMatrix
  package var tint: Color

  package init(sigma: Double, filter: ColorMatrix, tint: Color) {
    self.sigma = sigma
    self.filter = filter
    self.tint = tint
  }
}
