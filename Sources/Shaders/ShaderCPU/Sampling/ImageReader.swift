import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Samples a bitmap that has at least one pixel.
struct ImageReader<L: ShaderLanes> {
  let image: Bitmap
  private let sampler: Sampler
  private let width: Int32
  private let height: Int32

  init(_ image: Bitmap, _ sampler: Sampler) {
    (self.image, self.sampler) = (image, sampler)
    width = Int32(clamping: image.width)
    // Offsets have 32 bits.
    height = min(Int32(clamping: image.height), .max / width)
  }

  @inline(__always) func read(x: Floats, y: Floats, pixels: UnsafeRawPointer) -> Colors {
    let (columns, left, right) = taps(at: x, count: width)
    let (rows, top, bottom) = taps(at: y, count: height)
    let weights = BilinearWeights(columns: columns, rows: rows)
    let (upper, lower) = (top &* width, bottom &* width)
    let (a, b) = (L.gather(pixels, at: upper &+ left, scale: 4), L.gather(pixels, at: upper &+ right, scale: 4))
    let (c, d) = (L.gather(pixels, at: lower &+ left, scale: 4), L.gather(pixels, at: lower &+ right, scale: 4))
    @inline(__always) func channel(_ shift: Int32) -> Floats {
      @inline(__always) func pair(_ a: Ints, _ b: Ints) -> Ints { (a &>> shift & 255) | (b &>> shift & 255) &<< 16 }
      return weights.blend(upper: pair(a, b), lower: pair(c, d)) / (255 * 16384)
    }
    return (channel(0), channel(8), channel(16), channel(24))
  }

  @inline(__always) private func taps(at coordinate: Floats, count: Int32) -> (Taps<L>, Ints, Ints) {
    var place = coordinate
    if sampler.coordinates == .normalized {
      place = sampler.address.fold(coordinate, L.self) * Float(count)
    } else if sampler.address == .repeat || sampler.address == .mirroredRepeat {
      place = sampler.address.fold(coordinate / Float(count), L.self) * Float(count)
    }
    var taps = Taps<L>(at: place - 0.5, count: count, isLinear: sampler.isLinear)
    var (first, second) = (taps.first, taps.first &+ 1)
    if sampler.address == .clampToZero { taps.dropOutside(count: count) }
    if sampler.address == .repeat {
      first &+= L.less(first, .zero) & count
      second &= L.less(second, Ints(repeating: count))
    }
    return (taps, L.clamp(first, count: count), L.clamp(second, count: count))
  }
}
