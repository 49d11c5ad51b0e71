import FlipbookCore
import FlipbookRaster

/// How to sample an image where one pixel spans a parallelogram of it: a grid of bilinear taps on one level of detail,
/// fading into a grid on the next. All of it changes gradually with the scale, so a slow zoom shows no jump.
package struct Footprint {
  package struct Grid {
    package let level: Int
    package let columns: Int
    package let rows: Int
    /// From one tap to the next, in the level's pixels.
    package let columnStep: Vector
    package let rowStep: Vector
  }

  /// Under perspective, the pixels of each such part of the canvas share the footprint at its centre.
  package static var cell: (width: Int, height: Int) { (32, 16) }

  package let fine: Grid
  package let coarse: Grid
  package let coarseShare: Double

  /// Whether it is plain bilinear sampling of the whole texture.
  var isOneTap: Bool { coarseShare == 0 && fine.level == 0 && fine.columns * fine.rows == 1 }

  /// `derivative` maps pixels to the image's.
  package init(_ derivative: Affine) {
    let across = Vector(derivative.a, derivative.b)
    let down = Vector(derivative.c, derivative.d)
    // The short side picks the level, so that an image seen at a slant stays sharp; but taps are limited to 16 a side.
    let wanted = max(min(across.norm, down.norm), max(across.norm, down.norm) / 8)
    let size = wanted > 1 ? min(wanted, 32768) : 1
    fine = Grid(level: Int(size.exponent), across: across, down: down)
    coarse = Grid(level: fine.level + 1, across: across, down: down)
    coarseShare = max(0, (size.significand - 1.7) / 0.3)
  }
}

extension Footprint.Grid {
  fileprivate init(level: Int, across: Vector, down: Vector) {
    func taps(along side: Vector) -> (count: Int, step: Vector) {
      let length = side.norm / Double(1 << level)
      guard length > 1.1, length.isFinite else { return (1, .zero) }
      let count = Int(min(length - 1e-6, 16).rounded(.up))
      let spacing = min(2.5 * (length - 1.1), length / Double(count))
      return (count, side * (spacing / side.norm))
    }
    let columns = taps(along: across)
    let rows = taps(along: down)
    self.init(level: level, columns: columns.count, rows: rows.count, columnStep: columns.step, rowStep: rows.step)
  }
}
