import FlipbookCore

/// The circle or square around a symbol such as `heart.circle.fill`, which Bootstrap has only without it.
struct SymbolEnclosure: Equatable {
  enum Shape: String {
    case circle, square
  }

  let shape: Shape
  let isFilled: Bool

  /// Bootstrap's name for the shape alone.
  var icon: String { shape.rawValue + (isFilled ? "-fill" : "") }

  /// Shrinks `inner` into the middle of `outer`, the shapes of `icon`. It is cut out of a filled shape.
  func shapes(of inner: [Path], inside outer: [Path]) -> [Path] {
    let ink = Path(inner.flatMap(\.segments)).exactBounds
    // The limits are on the longer side, on the diagonal, which must clear a circle, and on a small icon's growth.
    let diagonal = (ink.size.width * ink.size.width + ink.size.height * ink.size.height).squareRoot()
    let scale = min(0.6 / max(ink.size.width, ink.size.height), (shape == .circle ? 0.74 : 0.82) / diagonal, 0.8)
    let transform = Affine.translation(Point(x: -ink.center.x, y: -ink.center.y))
      .then(.scale(x: scale, y: scale)).then(.translation(Point(x: 0.5, y: 0.5)))
    let shapes = outer + inner.map { $0.transformed(by: transform) }
    return isFilled ? [Path(shapes.flatMap(\.segments), fillRule: .evenOdd)] : shapes
  }
}
