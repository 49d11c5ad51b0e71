import FlipbookCore

/// Planar BT.709 in video range, with one chroma sample at the centre of every 2×2 pixels.
/// Transparency goes on black, and an odd size gains a copy of its last column or row.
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
          let lower = upper + (rowCount - 1) * width
          if flatten(upper, count: rowCount * width) { wasFlattened = true }
          convertLuma(upper, width: width, into: planes + 4 * y * across)
          convertLuma(lower, width: width, into: planes + (4 * y + 2) * across)
          let blue = planes + (4 * down + y) * across
          convertChroma(upper, lower, width: width, blue: blue, red: blue + across * down)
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

private func convertLuma(_ row: UnsafePointer<UInt32>, width: Int, into luma: UnsafeMutablePointer<UInt8>) {
  for x in 0..<width {
    // 0.2126, 0.7152 and 0.0722, times 219/255, in 15 fractional bits.
    let (red, green, blue) = (row[x] & 255, row[x] >> 8 & 255, row[x] >> 16 & 255)
    luma[x] = UInt8(truncatingIfNeeded: (5983 &* red &+ 20127 &* green &+ 2032 &* blue &+ 33 << 14) >> 15)
  }
  if width % 2 == 1 { luma[width] = luma[width - 1] }
}

private func convertChroma(
  _ upper: UnsafePointer<UInt32>, _ lower: UnsafePointer<UInt32>, width: Int,
  blue: UnsafeMutablePointer<UInt8>, red: UnsafeMutablePointer<UInt8>
) {
  for x in 0..<width / 2 {
    (blue[x], red[x]) = chroma(upper[2 &* x], upper[2 &* x &+ 1], lower[2 &* x], lower[2 &* x &+ 1])
  }
  if width % 2 == 1 {
    (blue[width / 2], red[width / 2]) = chroma(upper[width - 1], upper[width - 1], lower[width - 1], lower[width - 1])
  }
}

@inline(__always)
private func chroma(_ a: UInt32, _ b: UInt32, _ c: UInt32, _ d: UInt32) -> (blue: UInt8, red: UInt8) {
  let redAndBlue = (a & 0xFF00FF) &+ (b & 0xFF00FF) &+ (c & 0xFF00FF) &+ (d & 0xFF00FF)
  let green = ((a & 0xFF00) &+ (b & 0xFF00) &+ (c & 0xFF00) &+ (d & 0xFF00)) >> 8
  let (red, blue) = (redAndBlue & 0xFFFF, redAndBlue >> 16)
  // (B − Y) / 1.8556 and (R − Y) / 1.5748, times 224/255, in 15 fractional bits, and two more from the sum of four.
  let middle: UInt32 = 257 << 16
  return (
    UInt8(truncatingIfNeeded: (middle &+ 14392 &* blue &- 3298 &* red &- 11094 &* green) >> 17),
    UInt8(truncatingIfNeeded: (middle &+ 14392 &* red &- 13072 &* green &- 1320 &* blue) >> 17)
  )
}
