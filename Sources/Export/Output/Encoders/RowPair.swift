import FlipbookCore

/// Two rows of pixels, and where their YUV samples go.
///
/// Rounding would put bands back into a dithered gradient, so gentle slopes are dithered again here. Flat colours and
/// sharp edges are rounded, which keeps them clean and cheap to encode.
struct RowPair {
  /// Pixels along the rows that are dithered, or not, together.
  static var span: Int { 32 }
  /// Of red, green and blue, in 15 fractional bits: 0.2126, 0.7152 and 0.0722, times 219/255.
  static var lumaWeights: SIMD3<Int32> { SIMD3(5983, 20127, 2032) }
  /// (B − Y) / 1.8556 and (R − Y) / 1.5748, times 224/255.
  static var blueWeights: SIMD3<Int32> { SIMD3(-3298, -11094, 14392) }
  static var redWeights: SIMD3<Int32> { SIMD3(14392, -13072, -1320) }

  let upper: UnsafePointer<UInt32>
  let lower: UnsafePointer<UInt32>
  let upperLuma: UnsafeMutablePointer<UInt8>
  let lowerLuma: UnsafeMutablePointer<UInt8>
  let blue: UnsafeMutablePointer<UInt8>
  let red: UnsafeMutablePointer<UInt8>

  /// `spans` are whole, except at the end of the rows.
  func convert(_ spans: Range<Int>, lumaWidth: Int, index: Int, isVectorised: Bool) {
    let width = spans.upperBound
    Rounding.offsets.withUnsafeBufferPointer { offsets in
      guard let nearest = offsets.baseAddress else { return }
      for x in stride(from: spans.lowerBound, to: width, by: Self.span) {
        let noise = nearest + Rounding.start(x: x, row: index)
        #if arch(x86_64) && !PORTABLE
          if isVectorised, x + Self.span <= width {
            convertSpan(at: x, offsets: isGentleSlope(spanAt: x) ? noise : nearest)
            continue
          }
        #endif
        let columns = x..<min(x + Self.span, width)
        convert(columns, lumaWidth: lumaWidth, offsets: isGentleSlope(columns) ? noise : nearest)
      }
    }
  }

  /// Not all one colour, yet no channel is 16 levels from the first pixel's.
  private func isGentleSlope(_ columns: Range<Int>) -> Bool {
    let first = unsafeBitCast(upper[columns.lowerBound], to: SIMD4<UInt8>.self)
    func distance(_ pixel: UInt32) -> UInt32 {
      let bytes = unsafeBitCast(pixel, to: SIMD4<UInt8>.self)
      return unsafeBitCast(pointwiseMax(bytes, first) &- pointwiseMin(bytes, first), to: UInt32.self)
    }
    var distances: UInt32 = 0
    for x in columns { distances |= distance(upper[x]) | distance(lower[x]) }
    return distances != 0 && distances & 0xF0F0_F0F0 == 0
  }

  private func convert(_ columns: Range<Int>, lumaWidth: Int, offsets: UnsafePointer<Int32>) {
    func color(_ pixel: UInt32) -> SIMD3<Int32> {
      SIMD3(truncatingIfNeeded: SIMD3(pixel, pixel >> 8, pixel >> 16) & 255)
    }
    func luma(_ color: SIMD3<Int32>, offset: Int32) -> UInt8 {
      UInt8(truncatingIfNeeded: ((color &* Self.lumaWeights).wrappedSum() &+ offset) >> 15 &+ 16)
    }
    for left in stride(from: columns.lowerBound, to: columns.upperBound, by: 2) {
      var sum = SIMD3<Int32>.zero
      for x in left..<left &+ 2 {
        let from = min(x, columns.upperBound &- 1)
        let i = x &- columns.lowerBound
        sum &+= color(upper[from]) &+ color(lower[from])
        guard x < lumaWidth else { continue }
        upperLuma[x] = luma(color(upper[from]), offset: offsets[i])
        lowerLuma[x] = luma(color(lower[from]), offset: offsets[Self.span &+ i])
      }
      // The sum of four pixels has two more fractional bits.
      let middle = 128 << 17 &+ offsets[2 * Self.span &+ (left &- columns.lowerBound) / 2] << 2
      blue[left / 2] = UInt8(truncatingIfNeeded: (middle &+ (sum &* Self.blueWeights).wrappedSum()) >> 17)
      red[left / 2] = UInt8(truncatingIfNeeded: (middle &+ (sum &* Self.redWeights).wrappedSum()) >> 17)
    }
  }
}

/// What is added to a sample, in 15 fractional bits, before its fraction is cut off.
private enum Rounding {
  /// For the upper luma, the lower luma and the chroma.
  private static var perSpan: Int { 2 * RowPair.span + RowPair.span / 2 }

  /// One span of halves, then a 64×64 tile of noise. It is the same in every frame, so still parts cost no bits.
  static let offsets: [Int32] = {
    var generator = SeededGenerator(seed: 709)
    let noise = (0..<64 * perSpan).map { _ in Int32(generator.next() % 256) * 128 + 64 }
    return Array(repeating: 1 << 14, count: perSpan) + noise
  }()

  static func start(x: Int, row: Int) -> Int { (1 + (row & 31) * 2 + (x / RowPair.span) & 1) * perSpan }
}
