import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Samples a bitmap that has at least one pixel.
struct ImageReader<L: ShaderLanes>: Reader {
  private let pixels: UnsafeRawPointer
  private let sampler: Sampler
  private let width: Int32
  private let height: Int32

  init(_ image: Bitmap, _ pixels: UnsafeRawPointer, _ sampler: Sampler) {
    self.pixels = pixels
    self.sampler = sampler
    width = image.readableSize.x
    height = image.readableSize.y
  }

  struct Corners: SampleFootprint {
    let weights: BilinearWeights<L>
    let upper: (left: Ints, right: Ints)
    let lower: (left: Ints, right: Ints)

    @inline(__always) func value(of channel: Int) -> Floats {
      let shift = Int32(truncatingIfNeeded: 8 &* channel)
      @inline(__always) func pair(_ row: (left: Ints, right: Ints)) -> Ints {
        (row.left &>> shift & 255) | (row.right &>> shift & 255) &<< 16
      }
      return weights.blend(upper: pair(upper), lower: pair(lower)) / (255 * 16384)
    }
  }

  @inline(__always) func footprint(x: Floats, y: Floats) -> Corners {
    let (columns, left, right) = taps(at: x, count: width)
    let (rows, top, bottom) = taps(at: y, count: height)
    @inline(__always) func pair(in row: Ints) -> (Ints, Ints) {
      (L.gather(pixels, at: row &* width &+ left, scale: 4), L.gather(pixels, at: row &* width &+ right, scale: 4))
    }
    return Corners(
      weights: BilinearWeights(columns: columns, rows: rows), upper: pair(in: top), lower: pair(in: bottom))
  }

  @inline(__always) private func taps(at coordinate: Floats, count: Int32) -> (SampleTaps<L>, Ints, Ints) {
    var place = coordinate
    if case .normalized = sampler.coordinates {
      place = sampler.address.fold(coordinate, L.self) * Float(count)
    } else if sampler.address.repeats {
      place = sampler.address.fold(coordinate / Float(count), L.self) * Float(count)
    }
    var taps = SampleTaps<L>(at: place - 0.5, start: 0, count: count, isLinear: sampler.isLinear)
    var first = taps.first
    var second = taps.first &+ 1
    if case .clampToZero = sampler.address { taps.dropOutside(count: count) }
    if case .repeat = sampler.address {
      first &+= L.less(first, .zero) & count
      second &= L.less(second, Ints(repeating: count))
    }
    return (taps, L.clamp(first, count: count), L.clamp(second, count: count))
  }
}

extension Bitmap {
  /// Offsets have 32 bits.
  var readableSize: SIMD2<Int32> {
    let columns = Int32(clamping: width)
    return SIMD2(columns, min(Int32(clamping: height), .max / columns))
  }
}
