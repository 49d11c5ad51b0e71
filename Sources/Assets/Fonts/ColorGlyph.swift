import FlipbookCore

/// A glyph of a COLRv1 font, in the font's units with y upward.
indirect enum ColorGlyph {
  struct Ramp {
    enum Extend: Int {
      case pad, `repeat`, reflect
    }

    /// By rising offset, which may lie outside 0...1.
    var stops: [(offset: Double, color: Color)]
    let extend: Extend
  }

  case layers([ColorGlyph])
  case solid(Color)
  case linear(Ramp, from: Point, to: Point)
  case radial(Ramp, from: (center: Point, radius: Double), to: (center: Point, radius: Double))
  /// Its angles are anticlockwise, in half turns.
  case sweep(Ramp, center: Point, from: Double, to: Double)
  case clip(Path, ColorGlyph)
  case transform(Affine, ColorGlyph)
  /// The mode is numbered as in the font.
  case composite(ColorGlyph, mode: Int, onto: ColorGlyph)

  /// Of the outlines that bound its paints.
  var bounds: Rect {
    switch self {
    case .layers(let layers): layers.reduce(.zero) { $0.union($1.bounds) }
    case .clip(let path, _): path.controlBounds
    case .transform(let map, let content): map.bounds(of: content.bounds)
    case .composite(let source, _, let backdrop): source.bounds.union(backdrop.bounds)
    case .solid, .linear, .radial, .sweep: .zero
    }
  }
}
