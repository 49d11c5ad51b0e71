import FlipbookCore
import FlipbookRaster

/// Every row of a linear gradient is a stretch of one long line of pixels. This holds that line a few times, shifted
/// by fractions of a pixel, so that painting a row is copying the nearest.
final class GradientLines: Cacheable {
  private let stored: StoredSurface
  private let area: PixelRect
  private let phases: Int
  /// Where the area's top row begins along the line, and how that changes with each row, in pixels.
  private let start: Double
  private let slant: Double

  var byteCount: Int { stored.byteCount }

  /// The position along the gradient is the x of `map`. `nil` if the lines would be too long to pay.
  init?(_ ramp: ColorRamp, through map: Affine, over area: PixelRect, pixelsBetweenStops: Double) {
    let slant = map.c / map.a
    let phases = pixelsBetweenStops >= 512 ? 2 : 4
    let drift = slant * Double(area.height - 1)
    let length = Double(area.width + 2) + abs(drift)
    guard length * Double(phases) <= Double(area.area / 8) else { return nil }
    self.area = area
    self.phases = phases
    self.slant = slant
    start = max(0, -drift)
    stored = StoredSurface(PixelRect(minX: 0, minY: 0, maxX: Int(length), maxY: phases).blockAligned, planes: 4)
    let first = map.move(Vector(Double(area.minX) + 0.5 - start, Double(area.minY) + 0.5)).x
    let lines = stored.surface
    let step = Floats.ramp * Float(map.a)
    ramp.pixels.withUnsafeBufferPointer { pixels in
      guard let table = pixels.baseAddress else { return }
      typealias L = NativeLanes
      lines.bounds.forEachBlock { x, phase in
        @inline(__always) func indices(from x: Int) -> Ints {
          let positions = step + Float(first + (Double(x) + Double(phase) / Double(phases)) * map.a)
          return L.rounded(L.clamp(positions, 0, 1) * Float(pixels.count - 1)) &<< 1
        }
        let (red, green, blue, alpha) = L.gather(from: table, at: indices(from: x), indices(from: x + 8))
        lines[phase].store(Block<L>(red, green, blue, alpha), at: x)
      }
    }
  }

  /// The line for a row of the area, and what to add to a column to find its pixel there.
  @inline(__always) func line(forRow y: Int) -> (row: Surface.Row, shift: Int) {
    let place = Int((start + slant * Double(y - area.minY)) * Double(phases) + 0.5)
    return (stored.surface[place % phases], place / phases - area.minX)
  }
}
