import FlipbookCore
import FlipbookRaster

/// A particle made ready for the pixel kernel, which goes from a pixel back to the place in the cell that it shows.
package struct Sprite {
  let low: SIMD2<Float>
  let high: SIMD2<Float>
  /// Pixel (x, y) shows `origin` + x × `perColumn` + y × `perRow`. All cells at rest have the same bits here, so they tile.
  let origin: SIMD2<Float>
  let perColumn: SIMD2<Float>
  let perRow: SIMD2<Float>
  /// Where 16,384 is 1.
  let opacity: Float
  /// One over the width of a soft edge, in the cell's units; 0 for a hard one.
  let sharpness: Float
  /// The pixels that it may touch.
  package let first: SIMD2<Int32>
  package let end: SIMD2<Int32>
}

extension Sprite {
  @inline(__always) init(_ all: UnsafePointer<Sprites>, lane: Int) {
    @inline(__always) func own<Scalar>(_ pair: (x: SIMD8<Scalar>, y: SIMD8<Scalar>)) -> SIMD2<Scalar> {
      SIMD2(pair.x[lane], pair.y[lane])
    }
    (low, high, origin) = (own(all.pointee.low), own(all.pointee.high), own(all.pointee.origin))
    (perColumn, perRow) = (own(all.pointee.perColumn), own(all.pointee.perRow))
    opacity = all.pointee.opacity[lane]
    sharpness = all.pointee.sharpness[lane]
    (first, end) = (own(all.pointee.first), own(all.pointee.end))
  }
}

/// Eight of them.
struct Sprites {
  let low, high, origin, perColumn, perRow: Particles.Pair
  let opacity, sharpness: Floats
  let first, end: (x: Ints, y: Ints)
}

/// Fits particles to a grid of pixels.
struct SpriteMaker<L: Lanes> {
  private let toPixels: FloatAffine
  private let toCells: FloatAffine
  private let size: SIMD2<Float>
  private let window: SIMD4<Float>
  private let pixelsPerUnit: Float
  private let cellPixels: Float
  /// Border cells reach two pixels further out, to take the picture's soft edge with them.
  private let rim: Float

  init(_ cloud: ParticleCloud.Cells, within bounds: PixelRect) {
    let scale = abs(cloud.toPixels.determinant).squareRoot()
    toPixels = FloatAffine(cloud.toPixels)
    toCells = FloatAffine(cloud.toCells)
    size = SIMD2(Float(cloud.grid.bounds.width), Float(cloud.grid.bounds.height))
    window = SIMD4(Float(bounds.minX), Float(bounds.minY), Float(bounds.maxX), Float(bounds.maxY))
    pixelsPerUnit = Float(scale)
    cellPixels = Float(scale * cloud.grid.side)
    rim = Float(2 * cloud.toCells.stretch)
  }

  @inline(__always) func sprites(for particles: Particles) -> Sprites {
    let turn = particles.turn
    let one = Floats(repeating: 1)
    let bent: Floats = L.magnitude(turn.x * particles.scale - 1) + L.magnitude(turn.y * particles.scale)
    let slid: Floats = L.magnitude(particles.shift.x) + L.magnitude(particles.shift.y)
    let moved: Floats = slid * pixelsPerUnit + bent * cellPixels
    // A move too slight to see would still open cracks wherever an edge lies on the centres of pixels.
    let rests = L.less(moved, Floats(repeating: 1 / 32))
    @inline(__always) func unlessResting(_ value: Floats) -> Floats { L.select(rests, .zero, else: value) }

    // A particle near the size of a pixel would blink as it hits and misses their centres. Once under way it gets soft
    // edges, and from there on it fades instead of shrinking.
    let trueScale = L.magnitude(particles.scale)
    let smallness = L.clamp(3 - trueScale * (2 * cellPixels), 0, 1)
    let softness = unlessResting(smallness * L.min(moved * (1 / cellPixels), one))
    let scale = L.max(L.max(trueScale, softness * (1 / cellPixels)), Floats(repeating: 1e-9))
    let density = L.select(rests, one, else: trueScale / scale)
    let signed = L.select(L.less(particles.scale, .zero), -scale, else: scale)

    let low = widened(particles.low, by: -rim)
    let high = widened(particles.high, by: rim)
    let shift = (x: unlessResting(particles.shift.x), y: unlessResting(particles.shift.y))
    let center = (x: particles.center.x + shift.x, y: particles.center.y + shift.y)
    let spin = (x: turn.x * signed, y: turn.y * signed)
    let offset = (x: (low.x + high.x) * 0.5 - particles.center.x, y: (low.y + high.y) * 0.5 - particles.center.y)
    let turned = Self.product(spin, offset)
    let middle = toPixels.apply((center.x + turned.x, center.y + turned.y))
    let edge: Floats = softness / (scale * pixelsPerUnit)
    let half = (x: (high.x - low.x + edge) * 0.5, y: (high.y - low.y + edge) * 0.5)
    let across = toPixels.turn(spin)
    let down = toPixels.turn((-spin.y, spin.x))
    let columns = span(middle.x, L.magnitude(across.x) * half.x + L.magnitude(down.x) * half.y, window.x, window.z)
    let rows = span(middle.y, L.magnitude(across.y) * half.x + L.magnitude(down.y) * half.y, window.y, window.w)

    // A place p shows p - shift + undo × (p - center), as complex numbers. At rest that is p to the bit.
    let undo = (x: unlessResting(turn.x / signed - 1), y: unlessResting(-turn.y / signed))
    let corner = toCells.apply((.zero, .zero))
    let unturn = (undo.x + 1, undo.y)
    let bend = Self.product(undo, (corner.x - center.x, corner.y - center.y))
    return Sprites(
      low: low, high: high, origin: (corner.x + (bend.x - shift.x), corner.y + (bend.y - shift.y)),
      perColumn: Self.product(unturn, toCells.turn((one, .zero))),
      perRow: Self.product(unturn, toCells.turn((.zero, one))),
      opacity: L.clamp(particles.opacity * density * density, 0, 1) * 16384,
      sharpness: L.select(L.less(Floats(repeating: 1 / 256), softness), 1 / edge, else: .zero),
      first: (columns.first, rows.first), end: (columns.end, rows.end))
  }

  @inline(__always) private static func product(_ a: Particles.Pair, _ b: Particles.Pair) -> Particles.Pair {
    (a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x)
  }

  /// Moves a corner's edges where they are the picture's own.
  @inline(__always) private func widened(_ corner: Particles.Pair, by amount: Float) -> Particles.Pair {
    @inline(__always) func moved(_ edge: Floats, length: Float) -> Floats {
      let isInner = amount < 0 ? L.less(.zero, edge) : L.less(edge, Floats(repeating: length * (1 - 0x1p-19)))
      return L.select(isInner, edge, else: edge + amount)
    }
    return (moved(corner.x, length: size.x), moved(corner.y, length: size.y))
  }

  /// The pixels whose centres lie within `reach` of `middle`, with room for rounding and for being put at rest.
  @inline(__always) private func span(_ middle: Floats, _ reach: Floats, _ least: Float, _ most: Float)
    -> (first: Ints, end: Ints)
  {
    let start = L.floor(middle - reach + 0.4375)
    let end = L.floor(middle + reach + 0.5625)
    return (L.rounded(L.clamp(start, least, most)), L.rounded(L.clamp(end, least, most)))
  }
}

struct FloatAffine {
  private let linear: SIMD4<Float>
  private let shift: SIMD2<Float>

  init(_ map: Affine) {
    linear = SIMD4(SIMD4(map.a, map.b, map.c, map.d))
    shift = SIMD2(SIMD2(map.tx, map.ty))
  }

  /// Without the translation.
  @inline(__always) func turn(_ arrow: Particles.Pair) -> Particles.Pair {
    (arrow.x * linear.x + arrow.y * linear.z, arrow.x * linear.y + arrow.y * linear.w)
  }

  @inline(__always) func apply(_ point: Particles.Pair) -> Particles.Pair {
    let turned = turn(point)
    return (turned.x + shift.x, turned.y + shift.y)
  }
}
