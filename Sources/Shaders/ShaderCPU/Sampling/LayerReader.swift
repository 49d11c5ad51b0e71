import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Samples the composer's planar pixels.
struct LayerReader<L: ShaderLanes>: Reader {
  private let sampler: Sampler
  private let pixels: UnsafeRawPointer
  private let planeBytes: Int
  private let rowStride: Int32
  private let width: Int32
  private let height: Int32
  private let map: LayerMap
  private let corner: SIMD2<Int32>

  /// `nil` for a layer without pixels.
  init?(_ layer: ShaderLayer, _ sampler: Sampler) {
    let surface = layer.surface
    let bounds = layer.surface.bounds
    guard !bounds.isEmpty, surface.planes == 4 else { return nil }
    let row = surface[bounds.minY]
    self.sampler = sampler
    pixels = UnsafeRawPointer(row.address(bounds.minX))
    planeBytes = 2 * (row.address(0, plane: 1) - row.address(0))
    rowStride = Int32(clamping: surface.rowStride)
    width = Int32(clamping: bounds.width)
    // Offsets have 32 bits.
    height = min(Int32(clamping: bounds.height), .max / rowStride)
    corner = SIMD2(Int32(clamping: bounds.minX), Int32(clamping: bounds.minY))
    map = LayerMap(layer.placement, sampler.coordinates)
  }

  /// As the C library's `Picture`.
  var pictureWords: [UInt32] {
    let ints = [width, height, Int32(clamping: planeBytes), rowStride, corner.x, corner.y]
    return pixels.words + ints.map(UInt32.init(bitPattern:)) + map.numbers.map(\.bitPattern)
  }

  struct Pairs: SampleFootprint {
    let weights: BilinearWeights<L>
    let pixels: UnsafeRawPointer
    let planeBytes: Int
    let rowStride: Int
    let upper: Ints
    let lower: Ints
    /// Whether the lanes read neighbouring pixels of one row, as they do under a shift or a gentle warp.
    let isRun: Bool

    @inline(__always) func value(of channel: Int) -> Floats {
      let plane = pixels + channel &* planeBytes
      // A tile's rows are too short for the processor to foresee the next.
      L.prefetch(plane + 2 &* (Int(lower[0]) &+ rowStride))
      if isRun {
        let first = L.overlappingPairs(at: plane + 2 &* Int(upper[0]))
        return weights.blend(upper: first, lower: L.overlappingPairs(at: plane + 2 &* Int(lower[0]))) * 0x1p-28
      }
      let first = L.gather(plane, at: upper, scale: 2)
      return weights.blend(upper: first, lower: L.gather(plane, at: lower, scale: 2)) * 0x1p-28
    }
  }

  @inline(__always) func footprint(x: Floats, y: Floats) -> Pairs {
    let x = confine(x, axis: 0)
    let y = confine(y, axis: 1)
    let toColumn = map.toColumn
    let toRow = map.toRow
    var columns = taps(x * toColumn.x + y * toColumn.y + toColumn.z, start: corner.x, count: width)
    let rows = taps(x * toRow.x + y * toRow.y + toRow.z, start: corner.y, count: height)
    // Pixels are read in pairs, so left of the first column the pair starts one further right.
    let isLeft = L.less(columns.first, .zero)
    columns.firstShare |= columns.secondShare & isLeft
    columns.secondShare &= ~isLeft
    let weights = BilinearWeights(columns: columns, rows: rows)
    let left = L.clamp(columns.first, count: width)
    let upper = L.clamp(rows.first, count: height) &* rowStride &+ left
    let lower = L.clamp(rows.first &+ 1, count: height) &* rowStride &+ left
    let isRun = L.isZero(~(L.equal(upper, .ramp &+ upper[0]) & L.equal(lower, .ramp &+ lower[0])))
    return Pairs(
      weights: weights, pixels: pixels, planeBytes: planeBytes, rowStride: Int(rowStride), upper: upper, lower: lower,
      isRun: isRun)
  }

  @inline(__always) private func taps(_ place: Floats, start: Int32, count: Int32) -> SampleTaps<L> {
    var taps = SampleTaps<L>(at: place, start: start, count: count, isLinear: sampler.isLinear)
    taps.dropOutside(count: count)
    return taps
  }

  /// Keeps a coordinate between the centres of the view's outermost pixels, unless all beyond them is clear.
  @inline(__always) private func confine(_ coordinate: Floats, axis: Int) -> Floats {
    let extent = map.extent[axis]
    let margin = map.margin[axis]
    if case .clampToZero = sampler.address { return coordinate }
    let folded = sampler.address.repeats ? sampler.address.fold(coordinate / extent, L.self) * extent : coordinate
    return L.clamp(folded, margin, extent - margin)
  }
}
