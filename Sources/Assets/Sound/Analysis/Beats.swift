import FlipbookCore

/// Finds a sound's beats by dynamic programming over its onsets, after Ellis (2007).
package enum Beats {
  private static let recent: LRUCache<Digest, [Double]> = LRUCache(budget: 32)

  /// In the file's time.
  package static func times(in file: MediaFile) throws -> [Double] {
    try recent.value(for: file.digest) {
      let onsets = onsets(in: try Envelope.of(file, inBands: true))
      let level = try Envelope.of(file, inBands: false).steps
      // A long window hears an attack early, so each beat moves to the steepest rise of the level near it.
      func rise(_ place: Int) -> Int {
        max(Int(level[place]), 120) - (place > 0 ? max(Int(level[place - 1]), 120) : 120)
      }
      return (period(of: onsets).map { chain(through: onsets, period: $0) } ?? []).map { beat in
        let sharpest = (beat - 2..<beat + 4).clamped(to: level.indices).max { rise($0) < rise($1) }
        return Double(sharpest.flatMap { rise($0) > 4 ? $0 : nil } ?? beat + 1) / Envelope.rate
      }
    }
  }

  /// How much the bands rise at each moment, in standard deviations. A drum's low bands count most.
  private static func onsets(in bands: Envelope) -> [Double] {
    let floor = Int(bands.steps.max() ?? 0) - 100
    let rises = (0..<bands.count).map { row in
      (0..<bands.width).reduce(0.0) { sum, band in
        let (now, before) = (
          Int(bands.steps[row * bands.width + band]), row > 0 ? Int(bands.steps[(row - 1) * bands.width + band]) : 0
        )
        return sum + Double(max(0, max(now, floor) - max(before, floor))) * (band < 16 ? 2 : 1)
      }
    }
    let mean = rises.reduce(0, +) / Double(max(1, rises.count))
    let spread = (rises.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / Double(max(1, rises.count))).squareRoot()
    return spread > 0 ? rises.map { ($0 - mean) / spread } : []
  }

  /// The lag at which the onsets are most like themselves, with a liking for 120 beats a minute; `nil` without a pulse.
  private static func period(of onsets: [Double]) -> Double? {
    let likeness = (0...151).map { lag in
      lag >= 24 && 2 * lag < onsets.count
        ? zip(onsets, onsets[lag...]).reduce(0) { $0 + $1.0 * $1.1 } / Double(onsets.count) : 0
    }
    func score(_ lag: Int) -> Double {
      (likeness[lag] + 0.5 * (likeness[lag - 1] + likeness[lag + 1])) * exp(-0.5 * pow(log2(Double(lag) / 50) / 0.9, 2))
    }
    return (25...150).max { score($0) < score($1) }.flatMap { likeness[$0] > 0.03 ? Double($0) : nil }
  }

  private static func chain(through onsets: [Double], period: Double) -> [Int] {
    let gaps = (Int(period / 2)...Int(2 * period)).map { (length: $0, cost: 100 * pow(log(Double($0) / period), 2)) }
    var (scores, earlier) = (onsets, [Int?](repeating: nil, count: onsets.count))
    for now in onsets.indices {
      var best = 0.0
      for gap in gaps where gap.length <= now && scores[now - gap.length] - gap.cost > best {
        (best, earlier[now]) = (scores[now - gap.length] - gap.cost, now - gap.length)
      }
      scores[now] += best
    }
    guard let last = scores.indices.max(by: { scores[$0] < scores[$1] }) else { return [] }
    return sequence(first: last) { earlier[$0] }.reversed()
  }
}
