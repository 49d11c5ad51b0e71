import FlipbookCore
import FlipbookPlatform

/// Eight bits a channel, with straight alpha unless the frame is opaque, tagged sRGB.
package func encodePNG(_ frame: Frame) -> [UInt8] {
  var frame = frame
  let encoded = EncodedFrame()
  PNGEncoder().encode(&frame, into: encoded)
  return encoded.bytes
}

/// Compresses strips of rows apart from each other. They stay in the cache, and any number of threads can share them
/// without changing a byte.
final class PNGEncoder: FrameEncoder {
  private static let stripPixels: Int = 1 << 17

  private let quality: Quality
  /// Even in an opaque frame, since programs take the channels of a whole sequence from its first file.
  private let keepsAlpha: Bool
  private let threads: Int
  private let compressor: StripCompressor = StripCompressor()

  init(quality: Quality = .standard, keepsAlpha: Bool = false, threads: Int = 1) {
    self.quality = quality
    self.keepsAlpha = keepsAlpha
    self.threads = threads
  }

  func encode(_ frame: inout Frame, into encoded: EncodedFrame) {
    let hasAlpha = keepsAlpha || !frame.withPixels(\.isOpaque)
    let depth: UInt8 = 8
    let colorType: UInt8 = hasAlpha ? 6 : 2
    let perceptualIntent: UInt8 = 0
    let gamma: Int = 45455
    let zlibHeader: [UInt8] = [0x78, 0x01]
    let emptyLastBlock: [UInt8] = [0x03, 0x00]
    encoded.bytes.removeAll(keepingCapacity: true)
    encoded.bytes += [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
    encoded.bytes.appendChunk("IHDR", bigEndian(frame.width), bigEndian(frame.height), [depth, colorType, 0, 0, 0])
    encoded.bytes.appendChunk("sRGB", [perceptualIntent])
    encoded.bytes.appendChunk("gAMA", bigEndian(gamma))
    let strips = strips(of: frame, channels: hasAlpha ? 4 : 3)
    var sum = Adler32()
    for (index, strip) in strips.enumerated() {
      sum.append(strip.sum)
      encoded.bytes.appendChunk(
        "IDAT", index == 0 ? zlibHeader : [], strip.blocks,
        index == strips.count - 1 ? emptyLastBlock + bigEndian(sum.value) : [])
    }
    encoded.bytes.appendChunk("IEND")
  }

  private func strips(of frame: Frame, channels: Int) -> [Strip] {
    let height = max(1, Self.stripPixels / frame.width)
    let count = (frame.height - 1) / height + 1
    let unclaimed = Monitor(0..<count)
    let strips = Monitor([Strip](repeating: Strip(), count: count))
    let work: @Sendable (StripCompressor) -> Void = { [quality] compressor in
      while let index = unclaimed.update({ $0.popFirst() }) {
        let rows = index * height..<min((index + 1) * height, frame.height)
        let strip = compressor.compress(rows: rows, of: frame, channels: channels, quality: quality)
        strips.update { $0[index] = strip }
      }
    }
    // A thread that cannot be started leaves its share to the others.
    let helpers = (1..<min(threads, count)).compactMap { _ in try? DeepThread.worker { work(StripCompressor()) } }
    work(compressor)
    for helper in helpers { helper.join() }
    return strips.update { $0 }
  }
}

private func bigEndian(_ value: some BinaryInteger) -> [UInt8] {
  [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) }
}

extension [UInt8] {
  fileprivate mutating func appendChunk(_ type: String, _ parts: [UInt8]...) {
    self += bigEndian(parts.reduce(0) { $0 + $1.count })
    let start = count
    self += type.utf8
    for part in parts { self += part }
    let sum = checksum(of: self[start...])
    self += bigEndian(sum)
  }
}
