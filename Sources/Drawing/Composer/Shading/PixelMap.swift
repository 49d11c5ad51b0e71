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
  private var origin: SIMD3<Double> = .zero

  init(_ homography: Homography) {
    map = homography.affine.map(Homography.init) ?? homography
    hasPerspective = homography.affine == nil
    (stepX, stepY, stepW) = (.ramp * Float(map.x.x), .ramp * Float(map.y.x), .ramp * Float(map.w.x))
  }

  @inline(__always) mutating func start(row y: Int) {
    let center = Point(x: 0.5, y: Double(y) + 0.5)
    origin = SIMD3(map.x.value(at: center), map.y.value(at: center), map.w.value(at: center))
  }

  @inline(__always) func points(at x: Int) -> (x: Floats, y: Floats) {
    let (u, v) = (stepX + Float(origin.x + Double(x) * map.x.x), stepY + Float(origin.y + Double(x) * map.y.x))
    guard hasPerspective else { return (u, v) }
    let factor = 1 / (stepW + Float(origin.z + Double(x) * map.w.x))
    return (u * factor, v * factor)
  }
}

extension Block {
  /// From two halves that each hold two channels of a pixel in 32 bits: red and green, then blue and alpha.
  @inline(__always) init(interleaved first: (Ints, Ints), _ second: (Ints, Ints)) {
    let (red, green) = L.deinterleave(Words(bits: first.0), Words(bits: second.0))
    let (blue, alpha) = L.deinterleave(Words(bits: first.1), Words(bits: second.1))
    self.init(red, green, blue, alpha)
  }
}

extension Words {
  @inline(__always) init(bits: Ints) { self = unsafeBitCast(bits, to: Words.self) }
}
