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
  /// The view's size in the sampler's coordinates, and half a pixel in them.
  private let extent: SIMD2<Float>
  private let margin: SIMD2<Float>
  /// From the sampler's coordinates to pixels from the centre of pixel (0, 0): factors of x and y, and a constant.
  private let toColumn: SIMD3<Float>
  private let toRow: SIMD3<Float>
  private let corner: SIMD2<Int32>

  /// `nil` for a layer without pixels.
  init?(_ layer: ShaderLayer, _ sampler: Sampler) {
    let (surface, bounds) = (layer.surface, layer.surface.bounds)
    guard !bounds.isEmpty, surface.planes == 4 else { return nil }
    let row = surface[bounds.minY]
    (self.sampler, pixels) = (sampler, UnsafeRawPointer(row.address(bounds.minX)))
    planeBytes = 2 * (row.address(0, plane: 1) - row.address(0))
    (rowStride, width) = (Int32(clamping: surface.rowStride), Int32(clamping: bounds.width))
    // Offsets have 32 bits.
    height = min(Int32(clamping: bounds.height), .max / rowStride)
    corner = SIMD2(Int32(clamping: bounds.minX), Int32(clamping: bounds.minY))

    let size: Size =
      switch sampler.coordinates {
      case .points: layer.viewSize
      case .normalized: Size(width: 1, height: 1)
      case .pixels: layer.pixelSize
      }
    extent = SIMD2(Float(size.width), Float(size.height))
    margin = 0.5 * extent / SIMD2(Float(layer.pixelSize.width), Float(layer.pixelSize.height))
    let toPoints = Affine.scale(x: layer.viewSize.width / size.width, y: layer.viewSize.height / size.height)
    let map = sampler.coordinates == .points ? layer.pointsToPixels : toPoints.then(layer.pointsToPixels)
    toColumn = SIMD3(Float(map.a), Float(map.c), Float(map.tx - 0.5))
    toRow = SIMD3(Float(map.b), Float(map.d), Float(map.ty - 0.5))
  }

  /// As the C library's `Picture`.
  var pictureWords: [UInt32] {
    let ints = [width, height, Int32(clamping: planeBytes), rowStride, corner.x, corner.y]
    let floats = [
      extent.x, extent.y, margin.x, margin.y, toColumn.x, toColumn.y, toColumn.z, toRow.x, toRow.y, toRow.z,
    ]
    return pixels.words + ints.map(UInt32.init(bitPattern:)) + floats.map(\.bitPattern)
  }

  struct Pairs: Footprint {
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
    let (x, y) = (confine(x, axis: 0), confine(y, axis: 1))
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

  @inline(__always) private func taps(_ place: Floats, start: Int32, count: Int32) -> Taps<L> {
    var taps = Taps<L>(at: place, start: start, count: count, isLinear: sampler.isLinear)
    taps.dropOutside(count: count)
    return taps
  }

  /// Keeps a coordinate between the centres of the view's outermost pixels, unless all beyond them is clear.
  @inline(__always) private func confine(_ coordinate: Floats, axis: Int) -> Floats {
    let (extent, margin) = (extent[axis], margin[axis])
    if case .clampToZero = sampler.address { return coordinate }
    let folded = sampler.address.repeats ? sampler.address.fold(coordinate / extent, L.self) * extent : coordinate
    return L.clamp(folded, margin, extent - margin)
  }
}
