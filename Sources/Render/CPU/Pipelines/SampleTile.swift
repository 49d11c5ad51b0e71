import FlipbookRaster

/// The samples of a square of a target. A pixel keeps one colour until an edge splits it, and then a block of sixteen.
struct SampleTile<L: Lanes> {
  @inline(__always) static var shift: Int { 5 }
  @inline(__always) static var side: Int { 1 << shift }
  @inline(__always) static var pixels: Int { side * side }
  static var byteCount: Int { pixels * (128 + 64 + 8 + 1) }

  private let blocks: UnsafeMutablePointer<Block<L>>
  private let depths: UnsafeMutablePointer<Floats>
  private let colors: UnsafeMutablePointer<SIMD4<Int16>>
  private let isSplit: UnsafeMutablePointer<Bool>

  init(in memory: UnsafeMutableRawPointer) {
    blocks = memory.assumingMemoryBound(to: Block<L>.self)
    depths = (memory + Self.pixels * 128).assumingMemoryBound(to: Floats.self)
    colors = (memory + Self.pixels * 192).assumingMemoryBound(to: SIMD4<Int16>.self)
    isSplit = (memory + Self.pixels * 200).assumingMemoryBound(to: Bool.self)
  }

  func clear(to color: SIMD4<Int16>, withDepth: Bool) {
    colors.update(repeating: color, count: Self.pixels)
    isSplit.update(repeating: false, count: Self.pixels)
    if withDepth { depths.update(repeating: Floats(repeating: 1), count: 2 * Self.pixels) }
  }

  /// Those of the covered samples that pass.
  @inline(__always) func test(_ depth: (Floats, Floats), at pixel: Int, covered: Words, orEqual: Bool, writes: Bool)
    -> Words
  {
    let covered = L.widen(covered)
    let stored = depths + 2 &* pixel
    @inline(__always) func half(_ depth: Floats, _ covered: Ints, _ stored: UnsafeMutablePointer<Floats>) -> Ints {
      let passed = covered & (orEqual ? ~L.less(stored.pointee, depth) : L.less(depth, stored.pointee))
      if writes { stored.pointee = L.select(passed, depth, else: stored.pointee) }
      return passed
    }
    return L.narrow(half(depth.0, covered.0, stored), half(depth.1, covered.1, stored + 1))
  }

  /// Each of the samples becomes `color` plus `rest` of what it was.
  @inline(__always) func blend(_ color: SIMD4<Int16>, keeping rest: Int16, at pixel: Int, covered: Words) {
    if L.isZero(~covered), rest == 0 || !isSplit[pixel] {
      let kept = (SIMD4<Int32>(truncatingIfNeeded: colors[pixel]) &* Int32(rest) &+ 8191) &>> 14
      let sum = kept &+ SIMD4<Int32>(truncatingIfNeeded: color)
      let excess = sum &- 16384
      colors[pixel] = SIMD4(truncatingIfNeeded: 16384 &+ (excess & (excess &>> 31)))
      isSplit[pixel] = false
      return
    }
    let below = isSplit[pixel] ? blocks[pixel] : Block<L>(repeating: colors[pixel])
    let kept = below.scaled(by: Words(repeating: rest))
    let own = Block<L>(repeating: color)
    @inline(__always) func sum(_ a: Words, _ b: Words) -> Words { L.min(L.saturatingSum(a, b), .unit) }
    let blended = Block<L>(
      sum(own.red, kept.red), sum(own.green, kept.green), sum(own.blue, kept.blue), sum(own.alpha, kept.alpha))
    blocks[pixel] = below.replaced(with: blended, where: covered)
    isSplit[pixel] = true
  }

  /// Writes the means of the samples as premultiplied bytes, from `first` on, in rows of `width` pixels.
  func resolve(columns: Int, rows: Int, to first: UnsafeMutablePointer<SIMD4<UInt8>>, width: Int) {
    @inline(__always) func sum(_ samples: Words) -> Int32 {
      let (low, high) = L.widen(samples)
      return (low &+ high).wrappedSum()
    }
    for y in 0..<rows {
      for x in 0..<columns {
        let pixel = y &<< Self.shift &+ x
        var total = SIMD4<Int32>(truncatingIfNeeded: colors[pixel]) &<< 4
        if isSplit[pixel] {
          let block = blocks[pixel]
          total = SIMD4(sum(block.red), sum(block.green), sum(block.blue), sum(block.alpha))
        }
        first[y &* width &+ x] = Self.bytes(ofSum: total)
      }
    }
  }

  @inline(__always) static func bytes(ofSum samples: SIMD4<Int32>) -> SIMD4<UInt8> {
    SIMD4(truncatingIfNeeded: (samples &* 255 &+ (1 << 17)) &>> 18)
  }
}
