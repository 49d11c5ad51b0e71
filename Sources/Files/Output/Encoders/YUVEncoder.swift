import FlipbookCore

/// Planar BT.709 in video range, with one chroma sample at the centre of every 2×2 pixels.
/// Transparency goes on black, and an odd size gains a copy of its last column or row.
///
/// Rounding would put bands back into a dithered gradient, so gentle slopes are dithered again here. Flat colours and
/// sharp edges are rounded, which keeps them clean and cheap to encode.
struct YUVEncoder: FrameEncoder {
  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    let (width, height) = (frame.width, frame.height)
    let (across, down) = ((width + 1) / 2, (height + 1) / 2)
    encoded.resize(to: across * down * 6)
    var wasFlattened = false
    frame.pixels.withUnsafeMutableBytes { pixels in
      encoded.bytes.withUnsafeMutableBufferPointer { planes in
        guard let pixels = pixels.bindMemory(to: UInt32.self).baseAddress, let planes = planes.baseAddress else {
          return
        }
        for y in 0..<down {
          let upper = pixels + 2 * y * width
          let rowCount = min(2, height - 2 * y)
          if flatten(upper, count: rowCount * width) { wasFlattened = true }
          let (luma, blue) = (planes + 4 * y * across, planes + (4 * down + y) * across)
          RowPair(upperLuma: luma, lowerLuma: luma + 2 * across, blue: blue, red: blue + across * down, index: y)
            .convert(upper, upper + (rowCount - 1) * width, width: width)
        }
      }
    }
    encoded.wasFlattened = wasFlattened
  }
}

/// Returns whether any pixel was not opaque.
private func flatten(_ pixels: UnsafeMutablePointer<UInt32>, count: Int) -> Bool {
  var common = UInt32.max
  for index in 0..<count { common &= pixels[index] }
  guard common >> 24 != 255 else { return false }
  for index in 0..<count {
    let (pixel, alpha) = (pixels[index], pixels[index] >> 24)
    func scaled(_ shift: UInt32) -> UInt32 { (((pixel &>> shift & 255) &* alpha &+ 127) / 255) &<< shift }
    pixels[index] = scaled(0) | scaled(8) | scaled(16)
  }
  return true
}

private typealias Pixels = UnsafePointer<UInt32>
private typealias Samples = UnsafeMutablePointer<UInt8>

/// Where two rows of pixels go. The loops are plain enough for the compiler to vectorise.
private struct RowPair {
  let upperLuma: Samples
  let lowerLuma: Samples
  let blue: Samples
  let red: Samples
  let index: Int

  func convert(_ upper: Pixels, _ lower: Pixels, width: Int) {
    let (even, span) = (width & ~1, Rounding.span)
    Rounding.offsets.withUnsafeBufferPointer { offsets in
      guard let nearest = offsets.baseAddress else { return }
      for x in stride(from: 0, to: even, by: span) {
        let count = min(span, even - x)
        let isSlope = isGentleSlope(upper + x, lower + x, count: count)
        convert(
          upper + x, lower + x, at: x, count: count, offsets: nearest + (isSlope ? Rounding.start(x: x, row: index) : 0)
        )
      }
      guard even < width else { return }
      convert([upper[even], upper[even]], [lower[even], lower[even]], at: even, count: 2, offsets: nearest)
    }
  }

  @inline(__always)
  private func convert(_ upper: Pixels, _ lower: Pixels, at x: Int, count: Int, offsets: UnsafePointer<UInt32>) {
    let (span, upperLuma, lowerLuma, blue, red) = (
      Rounding.span, upperLuma + x, lowerLuma + x, blue + x / 2, red + x / 2
    )
    for i in 0..<count { upperLuma[i] = luma(upper[i], offset: offsets[i]) }
    for i in 0..<count { lowerLuma[i] = luma(lower[i], offset: offsets[span &+ i]) }
    for i in 0..<count / 2 {
      (blue[i], red[i]) = chroma(
        upper[2 &* i], upper[2 &* i &+ 1], lower[2 &* i], lower[2 &* i &+ 1], offset: offsets[2 &* span &+ i])
    }
  }
}

/// Not all one colour, yet no channel is 16 levels from the first pixel's.
@inline(__always)
private func isGentleSlope(_ upper: Pixels, _ lower: Pixels, count: Int) -> Bool {
  let first = unsafeBitCast(SIMD4<UInt32>(repeating: upper[0]), to: SIMD16<UInt8>.self)
  func distance(_ pixels: Pixels) -> SIMD16<UInt8> {
    let bytes = UnsafeRawPointer(pixels).loadUnaligned(as: SIMD16<UInt8>.self)
    return (bytes &- first).replacing(with: first &- bytes, where: bytes .< first)
  }
  var distances = SIMD16<UInt8>.zero
  for quad in 0..<count / 4 { distances |= distance(upper + 4 &* quad) | distance(lower + 4 &* quad) }
  let halves = unsafeBitCast(distances, to: SIMD2<UInt64>.self)
  return halves.x | halves.y != 0 && (halves.x | halves.y) & 0xF0F0_F0F0_F0F0_F0F0 == 0
}

/// What is added to a sample, in 15 fractional bits, before its fraction is cut off.
private enum Rounding {
  /// Pixels along a pair of rows that are dithered, or not, together.
  static var span: Int { 32 }
  private static var perSpan: Int { 2 * span + span / 2 }

  /// One span of halves, then a 64×64 tile of noise. It is the same in every frame, so still parts cost no bits.
  static let offsets: [UInt32] = {
    var generator = SeededGenerator(seed: 709)
    let noise = (0..<64 * perSpan).map { _ in UInt32(generator.next() % 256) * 128 + 64 }
    return Array(repeating: 1 << 14, count: perSpan) + noise
  }()

  static func start(x: Int, row: Int) -> Int { (1 + (row & 31) * 2 + (x / span) & 1) * perSpan }
}

@inline(__always)
private func luma(_ pixel: UInt32, offset: UInt32) -> UInt8 {
  // 0.2126, 0.7152 and 0.0722, times 219/255.
  let sum = 5983 &* (pixel & 255) &+ 20127 &* (pixel >> 8 & 255) &+ 2032 &* (pixel >> 16 & 255)
  return UInt8(truncatingIfNeeded: (sum &+ offset) >> 15 &+ 16)
}

@inline(__always)
private func chroma(_ a: UInt32, _ b: UInt32, _ c: UInt32, _ d: UInt32, offset: UInt32) -> (blue: UInt8, red: UInt8) {
  let redAndBlue = (a & 0xFF00FF) &+ (b & 0xFF00FF) &+ (c & 0xFF00FF) &+ (d & 0xFF00FF)
  let green = ((a & 0xFF00) &+ (b & 0xFF00) &+ (c & 0xFF00) &+ (d & 0xFF00)) >> 8
  let (red, blue) = (redAndBlue & 0xFFFF, redAndBlue >> 16)
  // (B − Y) / 1.8556 and (R − Y) / 1.5748, times 224/255. The sum of four pixels has two more fractional bits.
  let middle = 128 << 17 &+ offset << 2
  return (
    UInt8(truncatingIfNeeded: (middle &+ 14392 &* blue &- 3298 &* red &- 11094 &* green) >> 17),
    UInt8(truncatingIfNeeded: (middle &+ 14392 &* red &- 13072 &* green &- 1320 &* blue) >> 17)
  )
}
