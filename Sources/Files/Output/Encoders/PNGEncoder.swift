import FlipbookCore

/// Eight-bit RGBA with straight alpha, tagged sRGB. The same frame always gives the same bytes.
package func encodePNG(_ frame: Frame) -> [UInt8] {
  var (frame, encoded) = (frame, EncodedFrame())
  PNGEncoder().encode(&frame, into: encoded)
  return encoded.bytes
}

/// Filters a strip of rows at a time, so that they are still in the cache when they are compressed.
final class PNGEncoder: FrameEncoder {
  private let deflater: Deflater = Deflater()
  private var strip: [UInt8] = []

  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    let (depth, colorTypeRGBA, perceptualIntent, gamma): (UInt8, UInt8, UInt8, Int) = (8, 6, 0, 45455)
    encoded.bytes.removeAll(keepingCapacity: true)
    encoded.bytes += [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
    encoded.bytes.appendChunk(
      "IHDR", bigEndian(frame.width) + bigEndian(frame.height) + [depth, colorTypeRGBA, 0, 0, 0])
    encoded.bytes.appendChunk("sRGB", [perceptualIntent])
    encoded.bytes.appendChunk("gAMA", bigEndian(gamma))

    let lineSize = frame.width * 4 + 1
    let stripHeight = max(1, (1 << 18) / lineSize)
    if strip.count != stripHeight * lineSize { strip = [UInt8](repeating: 0, count: stripHeight * lineSize) }
    deflater.begin()
    strip.withUnsafeMutableBufferPointer { strip in
      for top in stride(from: 0, to: frame.height, by: stripHeight) {
        let rows = top..<min(top + stripHeight, frame.height)
        filterUp(rows: rows, of: frame, into: strip)
        deflater.compress(strip.extracting(..<(rows.count * lineSize)), isLast: rows.upperBound == frame.height) {
          encoded.bytes.appendChunk("IDAT", $0)
        }
      }
    }
    encoded.bytes.appendChunk("IEND", [])
  }
}

/// Each line is the filter's number, then the row less the row above.
private func filterUp(rows: Range<Int>, of frame: Frame, into strip: UnsafeMutableBufferPointer<UInt8>) {
  let rowSize = frame.width * 4
  frame.pixels.withUnsafeBufferPointer { pixels in
    guard let pixels = pixels.baseAddress, var line = strip.baseAddress else { return }
    for y in rows {
      let row = pixels + y * rowSize
      line[0] = 2
      line += 1
      if y == 0 {
        line.update(from: row, count: rowSize)
      } else {
        let above = row - rowSize
        for index in 0..<rowSize { line[index] = row[index] &- above[index] }
      }
      line += rowSize
    }
  }
}

private func bigEndian(_ value: some BinaryInteger) -> [UInt8] {
  [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) }
}

extension [UInt8] {
  fileprivate mutating func appendChunk(_ type: String, _ content: some Collection<UInt8>) {
    self += bigEndian(content.count)
    let start = count
    self += type.utf8
    self += content
    let sum = checksum(of: self[start...])
    self += bigEndian(sum)
  }
}
