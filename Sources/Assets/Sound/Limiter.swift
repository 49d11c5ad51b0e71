import FlipbookCore

/// Turns sound down smoothly around whatever passes a ceiling, and leaves the rest alone. It has no state: the gain
/// at a sample depends only on the peaks near it.
struct Limiter {
  private static let blockLength: Int = 128
  /// In blocks: the gain holds for 21 ms, so that it does not follow a bass note's wave, and is back within 0.1 s.
  private static let hold: Int = 8
  private static let reach: Int = 36

  /// Lanczos's filter, for the three places between two samples.
  private static let taps: [[Float]] = [0.25, 0.5, 0.75].map { (share: Double) in
    (-7...8).map { (place: Int) -> Float in
      let angle: Double = (Double(place) - share) * .pi
      return Float(8 * sin(angle) * sin(angle / 8) / (angle * angle))
    }
  }

  private let samples: [Stereo]
  private let start: Int
  private let peaks: [Float]

  /// The samples that decide the gain within `range`.
  static func surroundings(of range: Range<Int>) -> Range<Int> {
    (range.lowerBound / blockLength - reach - 1) * blockLength..<(range.upperBound / blockLength + reach + 2)
      * blockLength
  }

  /// `samples` are some range's surroundings. With a `truePeak`, the waves between samples keep under that too.
  init(_ samples: [Stereo], from start: Int, truePeak: Float? = nil) {
    self.samples = samples
    self.start = start
    peaks = stride(from: 0, to: samples.count, by: Self.blockLength).map { first in
      var most = Stereo.zero
      for place in first..<first + Self.blockLength {
        most = pointwiseMax(most, pointwiseMax(samples[place], -samples[place]))
      }
      guard let truePeak else { return most.max() }
      // No wave that a film has rises 3 dB between its samples.
      let between = (first..<first + Self.blockLength).clamped(
        to: Self.taps[0].count..<samples.count - Self.taps[0].count)
      for place in between
      where most.max() > 0.7 * truePeak
        && pointwiseMax(samples[place] * samples[place], samples[place + 1] * samples[place + 1]).max() > 0.4 * truePeak
          * truePeak
      {
        for taps in Self.taps {
          var wave = Stereo.zero
          for tap in taps.indices { wave += samples[place + tap - 7] * taps[tap] }
          most = pointwiseMax(most, pointwiseMax(wave, -wave))
        }
      }
      return most.max() / truePeak
    }
  }

  /// The highest, as a multiple of the ceiling.
  var excess: Float { peaks.max() ?? 0 }

  func peak(in range: Range<Int>) -> (level: Float, sample: Int)? {
    range.lazy.map { (max(abs(samples[$0 - start].x), abs(samples[$0 - start].y)), $0) }.max { $0.0 < $1.0 }
  }

  func limited(in range: Range<Int>) -> [Stereo] {
    let own = range.lowerBound - start..<range.upperBound - start
    guard excess > 1 else { return Array(samples[own]) }
    let gains = (0...peaks.count).map(gain(atEdge:))
    return own.map { index in
      let (block, offset) = index.quotientAndRemainder(dividingBy: Self.blockLength)
      return samples[index]
        * (gains[block] + (gains[block + 1] - gains[block]) * Float(offset) / Float(Self.blockLength))
    }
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
