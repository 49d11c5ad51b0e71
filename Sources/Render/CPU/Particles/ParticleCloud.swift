import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Particles in pixels, each of which shows a part of one picture.
package final class ParticleCloud {
  /// The picture is drawn where it would be shown, so a cell at rest is a copy of its pixels.
  struct Cells {
    let grid: ParticleGrid
    /// Between pixels and the picture's units from its top left corner.
    let toPixels: Affine
    let toCells: Affine
  }

  enum Source {
    case cells(Cells)
    /// Their places in the picture are in its pixels. The digest stands for them.
    case listed([Sprite], Digest)
  }

  let source: Source
  package let picture: Projection
  /// Where particles are wanted; aligned to blocks.
  package let bounds: PixelRect

  init(_ source: Source, picture: Projection, bounds: PixelRect) {
    self.source = source
    self.picture = picture
    self.bounds = bounds
  }

  /// A pixel for each particle. Threads share the work by its rows.
  var particles: PixelRect {
    switch source {
    case .cells(let cells): PixelRect(minX: 0, minY: 0, maxX: cells.grid.columns, maxY: cells.grid.rows)
    case .listed(let sprites, _): PixelRect(minX: 0, minY: 0, maxX: sprites.count, maxY: 1)
    }
  }

  package var cellCount: Int { particles.area }

  /// From the places that sprites name to the pixels of the picture's texture.
  package var toTexture: Affine {
    let toPixels = if case .cells(let cells) = source { cells.toPixels } else { Affine.identity }
    return toPixels.then(.translation(-picture.bounds.rect.origin))
  }

  var digest: Digest {
    Digest(of: .cloud) {
      switch source {
      case .cells(let cells):
        $0.add(cells.grid.field)
        $0.add(cells.grid.bounds)
        $0.add(cells.toPixels)
      case .listed(_, let digest): $0.add(digest)
      }
      $0.add(picture.digest)
      $0.add(bounds)
    }
  }
}
