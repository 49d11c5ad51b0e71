import FlipbookRaster
import FlipbookShaderIR

/// The two neighbouring pixels that a read touches along one axis, and their shares of 16,384.
struct SampleTaps<L: ShaderLanes> {
  var first: Ints
  var firstShare: Ints
  var secondShare: Ints

  /// `place` counts from the centre of pixel 0, and `first` from pixel `start`, so that cropping changes no share.
  /// Beyond one pixel outside all places are alike, NaN too.
  @inline(__always) init(at place: Floats, start: Int32, count: Int32, isLinear: Bool) {
    let place = L.clamp(place, Float(start) - 1, Float(start) + Float(count))
    let whole = L.floor(isLinear ? place : place + 0.5)
    first = L.ints(whole) &- start
    secondShare = isLinear ? L.rounded((place - whole) * 16384) : .zero
    firstShare = 16384 &- secondShare
  }

  /// Gives no share to pixels outside 0..<count.
  @inline(__always) mutating func dropOutside(count: Int32) {
    firstShare &= L.less(Ints(repeating: -1), first) & L.less(first, Ints(repeating: count))
    secondShare &= L.less(first, Ints(repeating: count &- 1))
  }
}

/// The weights of four pixels, as a pair of 16-bit numbers for each row. They add up to exactly 1 inside a picture.
struct BilinearWeights<L: ShaderLanes> {
  private let upper: Ints
  private let lower: Ints

  @inline(__always) init(columns: SampleTaps<L>, rows: SampleTaps<L>) {
    let pair = unsafeBitCast(columns.firstShare | columns.secondShare &<< 16, to: Words.self)
    @inline(__always) func scaled(by share: Ints) -> Ints {
      unsafeBitCast(L.scale(pair, by: unsafeBitCast(share | share &<< 16, to: Words.self)), to: Ints.self)
    }
    lower = scaled(by: rows.secondShare)
    upper = scaled(by: rows.firstShare &+ rows.secondShare) &- lower
  }

  /// Each row holds its left and right value in 16 bits each. The result is 16,384 times their blend.
  @inline(__always) func blend(upper upperRow: Ints, lower lowerRow: Ints) -> Floats {
    L.floats(L.pairProducts(upperRow, upper) &+ L.pairProducts(lowerRow, lower))
  }
}

// Hot code matches cases: `==` on another module's enum is a call.
extension Sampler.Address {
  @inline(__always) var repeats: Bool {
    switch self {
    case .clampToZero, .clampToEdge: false
    case .repeat, .mirroredRepeat: true
    }
  }

  /// Folds a coordinate into 0...1 if the picture repeats.
  @inline(__always) func fold<L: ShaderLanes>(_ unit: Floats, _: L.Type) -> Floats {
    switch self {
    case .clampToZero, .clampToEdge: unit
    case .repeat: unit - L.floor(unit)
    case .mirroredRepeat: L.magnitude(unit - 2 * L.floor(unit * 0.5 + 0.5))
    }
  }
}
