import FlipbookCore

/// Turns sound down smoothly around whatever passes full scale, and leaves the rest alone. It has no state: the gain
/// at a sample depends only on the peaks near it.
struct Limiter {
  private static let blockLength: Int = 128
  /// In blocks: the gain holds for 21 ms, so that it does not follow a bass note's wave, and is back within 0.1 s.
  private static let hold: Int = 8
  private static let reach: Int = 36

  private let samples: [Stereo]
  private let start: Int
  private let peaks: [Float]

  /// The samples that decide the gain within `range`.
  static func surroundings(of range: Range<Int>) -> Range<Int> {
    (range.lowerBound / blockLength - reach - 1) * blockLength..<(range.upperBound / blockLength + reach + 2)
      * blockLength
  }

  /// `samples` are some range's surroundings.
  init(_ samples: [Stereo], from start: Int) {
    self.samples = samples
    self.start = start
    peaks = stride(from: 0, to: samples.count, by: Self.blockLength).map { first in
      samples[first..<first + Self.blockLength].reduce(0) { max($0, abs($1.x), abs($1.y)) }
    }
  }

  func peak(in range: Range<Int>) -> (level: Float, sample: Int)? {
    range.lazy.map { (max(abs(samples[$0 - start].x), abs(samples[$0 - start].y)), $0) }.max { $0.0 < $1.0 }
  }

  /// As signed 16-bit samples in little-endian order.
  func bytes(in range: Range<Int>) -> [UInt8] {
    let gains = (0...peaks.count).map(gain(atEdge:))
    var bytes: [UInt8] = []
    bytes.reserveCapacity(range.count * 4)
    for index in range.lowerBound - start..<range.upperBound - start {
      let (block, offset) = index.quotientAndRemainder(dividingBy: Self.blockLength)
      let gain = gains[block] + (gains[block + 1] - gains[block]) * Float(offset) / Float(Self.blockLength)
      for channel in 0..<2 {
        let level = Int16(clamping: Int((samples[index][channel] * gain * 32768).rounded()))
        bytes.append(UInt8(truncatingIfNeeded: level))
        bytes.append(UInt8(truncatingIfNeeded: level >> 8))
      }
    }
    return bytes
  }

  /// Where that block starts.
  private func gain(atEdge edge: Int) -> Float {
    var gain: Float = 1
    for block in max(0, edge - Self.reach)..<min(peaks.count, edge + Self.reach) where peaks[block] > 1 {
      let recovery = Float(max(0, abs(block - edge) - Self.hold)) / Float(Self.reach - Self.hold)
      gain = min(gain, recovery + (1 - recovery) / peaks[block])
    }
    return gain
  }
}
