import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Eight particles, in the picture's units from its top left corner. Each turns and scales about its centre, then shifts.
struct Particles {
  typealias Pair = (x: Floats, y: Floats)

  /// The cell's corners. Neighbours share their edges to the bit.
  var low: Pair
  var high: Pair
  var shift: Pair
  /// The cosine and sine of the turn.
  var turn: Pair
  var scale: Floats
  var opacity: Floats

  @inline(__always) var center: Pair { ((low.x + high.x) * 0.5, (low.y + high.y) * 0.5) }
}

/// Where each particle is: a pure function of its cell, the seed and the progress. It knows nothing of pixels.
struct ParticleMotion<L: Lanes> {
  private let columns: Int
  private let key: UInt32
  private let side: Float
  private let size: SIMD2<Float>
  /// How the wave's phase grows along x and y.
  private let wave: SIMD2<Float>
  private let progress: Float
  private let stagger: Float
  /// Angles are in turns.
  private let direction: Float
  private let halfSpread: Float
  private let rotation: Float
  private let distance: Float
  private let variation: Float
  private let turbulence: Float
  private let gravity: Float
  private let growth: Float

  init(_ grid: ParticleGrid) {
    let field = grid.field
    let angle = grid.field.waveDirection * .pi / 180
    columns = grid.columns
    key = UInt32(truncatingIfNeeded: scramble(UInt64(truncatingIfNeeded: field.seed)))
    side = Float(grid.side)
    size = SIMD2(Float(grid.bounds.width), Float(grid.bounds.height))
    wave = SIMD2(Float(cos(angle)), Float(sin(angle))) / (size * Float(2).squareRoot())
    progress = Float(field.progress)
    stagger = Float(field.stagger)
    direction = Float(field.direction.truncatingRemainder(dividingBy: 360) / 360)
    halfSpread = Float(field.directionSpread / 720)
    rotation = Float(field.rotation / 360)
    distance = Float(field.travelDistance)
    variation = Float(field.travelVariation)
    turbulence = Float(field.turbulence)
    gravity = Float(field.gravity)
    growth = Float(field.endScale - 1)
  }

  /// The cells of a row from `column` on. Those beyond its end are to be ignored.
  @inline(__always) func particles(row: Int, column: Int) -> Particles {
    let across = Floats.ramp + Float(column)
    let down = Floats(repeating: Float(row))
    let low = (x: across * side, y: down * side)
    let high = (
      x: L.min((across + 1) * side, Floats(repeating: size.x)), y: L.min((down + 1) * side, Floats(repeating: size.y))
    )
    let first =
      SIMD8<UInt32>(0, 3, 6, 9, 12, 15, 18, 21) &+ (UInt32(truncatingIfNeeded: (row &* columns &+ column) &* 3) &+ key)
    let ((lag, heading), (range, sway), (spin, _)) = (
      Self.chances(first), Self.chances(first &+ 1), Self.chances(first &+ 2)
    )

    let u: Floats = (low.x + high.x - size.x) * wave.x
    let v: Floats = (low.y + high.y - size.y) * wave.y
    let order: Floats = (u + v) * 0.38 + lag * 0.12
    let delay: Floats = (order + 0.5) * stagger
    let time = L.clamp((progress - delay) / (1 - delay), 0, 1)
    let eased: Floats = time * time * (3 - (time + time))

    let course = Self.unit(turns: heading * halfSpread + direction)
    let forward: Floats = (range * variation + 1) * distance * eased
    let sideways: Floats = sway * turbulence * Self.sine(turns: eased * 0.5)
    let shift: Particles.Pair = (forward * course.x - sideways * course.y, forward * course.y + sideways * course.x)
    let fall: Floats = eased * eased * gravity
    return Particles(
      low: low, high: high, shift: (shift.x, shift.y + fall), turn: Self.unit(turns: spin * rotation * eased),
      scale: eased * growth + 1, opacity: Self.fade(1 - time))
  }

  /// Two numbers in -1...1, from the halves of MurmurHash3's finaliser.
  @inline(__always) private static func chances(_ index: SIMD8<UInt32>) -> (Floats, Floats) {
    var bits = (index ^ (index &>> 16)) &* 0x85EB_CA6B
    bits = (bits ^ (bits &>> 13)) &* 0xC2B2_AE35
    bits ^= bits &>> 16
    @inline(__always) func signed(_ half: SIMD8<UInt32>) -> Floats {
      (L.floats(unsafeBitCast(half, to: Ints.self)) - 32767.5) * 0x1p-15
    }
    return (signed(bits & 0xFFFF), signed(bits &>> 16))
  }

  @inline(__always) private static func unit(turns: Floats) -> Particles.Pair {
    (sine(turns: turns + 0.25), sine(turns: turns))
  }

  /// Taylor's series over the quarter turn on either side of zero, into which the rest is folded.
  @inline(__always) private static func sine(turns: Floats) -> Floats {
    let near = turns - L.floor(turns + 0.5)
    let angle = L.max(L.min(near, 0.5 - near), -0.5 - near) * (2 * Float.pi)
    let square = angle * angle
    var series: Floats = square * -2.505_211e-8 + 2.755_732e-6
    series = series * square - 1.984_127e-4
    series = series * square + 8.333_333e-3
    series = series * square - 0.166_666_67
    return (series * square + 1) * angle
  }

  /// `rest` to the power 1.15: times its eighth root to the power 1.2, which a short series gives well near 1.
  @inline(__always) private static func fade(_ rest: Floats) -> Floats {
    let gap = L.squareRoot(L.squareRoot(L.squareRoot(rest))) - 1
    let series: Floats = (gap * -0.032 + 0.12) * gap + 1.2
    return (series * gap + 1) * rest
  }
}
