import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Maps the centres of pixels into a paint's own space, eight at a time.
struct PixelMap<L: Lanes> {
  private let map: Homography
  private let hasPerspective: Bool
  private let stepX: Floats
  private let stepY: Floats
  private let stepW: Floats
  private let firstColumn: SIMD3<Double>
  private let perRow: SIMD3<Double>
  private var origin: SIMD3<Double> = .zero

  init(_ homography: Homography) {
    map = homography.affine.map(Homography.init) ?? homography
    hasPerspective = homography.affine == nil
    let center = Point(x: 0.5, y: 0.5)
    firstColumn = SIMD3(map.x.value(at: center), map.y.value(at: center), map.w.value(at: center))
    perRow = SIMD3(map.x.y, map.y.y, map.w.y)
    stepX = .ramp * Float(map.x.x)
    stepY = .ramp * Float(map.y.x)
    stepW = .ramp * Float(map.w.x)
  }

  @inline(__always) mutating func start(row y: Int) {
    origin = firstColumn + perRow * Double(y)
  }

  @inline(__always) func points(at x: Int) -> (x: Floats, y: Floats) { points(from: Double(x), spacing: 1) }

  /// One in each of eight blocks.
  @inline(__always) func pointsOfBlocks(from x: Double) -> (x: Floats, y: Floats) { points(from: x, spacing: 16) }

  @inline(__always) private func points(from x: Double, spacing: Float) -> (x: Floats, y: Floats) {
    let u = stepX * spacing + Float(origin.x + x * map.x.x)
    let v = stepY * spacing + Float(origin.y + x * map.y.x)
    guard hasPerspective else { return (u, v) }
    let factor = 1 / (stepW * spacing + Float(origin.z + x * map.w.x))
    return (u * factor, v * factor)
  }
}
