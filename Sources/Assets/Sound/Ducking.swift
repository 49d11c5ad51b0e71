import FlipbookCore

/// The gain of a sound that makes way for others, over one stretch of the mix. It looks ahead, which a compressor
/// cannot, so it is down before the first word and stays down between words.
struct Ducking {
  /// In hundredths of a second. A shorter pause is bridged.
  private static let longestPause: Int = 110
  private static let attack: (lead: Int, length: Int) = (4, 26)
  private static let release: (hold: Int, length: Int) = (15, 55)
  private static let hop: Int = Soundtrack.sampleRate / 100
  /// How many seconds on either side decide the gain.
  static let reach: Double = 2

  private let first: Int
  private let gains: [Float]

  init(by decibels: Double, under others: [AudioSegment], in range: Range<Int>, frameRate: Double) throws {
    let margin = Int(Self.reach * 100)
    let wanted = range.lowerBound / Self.hop - 1...range.upperBound / Self.hop + 1
    let moments = wanted.lowerBound - margin..<wanted.upperBound + margin
    let near = try others.filter {
      $0.from * 100 < Double(moments.upperBound) && $0.until * 100 > Double(moments.lowerBound)
    }
    .map { ($0, try Envelope.of($0.cue.file, inBands: false)) }
    let heard = moments.filter { moment in
      near.contains { segment, envelope in
        let (own, gain) = segment.amplitude(at: Double(moment) / 100, in: envelope, frameRate: frameRate)
        return own > envelope.threshold && gain > 0.01
      }
    }
    first = wanted.lowerBound
    gains = wanted.map { moment in
      let next = heard.partitionIndex { $0 >= moment }
      let (since, until) = (
        next > 0 ? moment - heard[next - 1] : margin, next < heard.count ? heard[next] - moment : margin
      )
      let distance = min(
        Double(until - Self.attack.lead) / Double(Self.attack.length),
        Double(since - Self.release.hold) / Double(Self.release.length))
      return Float(pow(10, -decibels / 20 * (since + until <= Self.longestPause ? 1 : 1 - distance.eased)))
    }
  }

  func gain(at sample: Int) -> Float {
    let (moment, offset) = sample.quotientAndRemainder(dividingBy: Self.hop)
    return gains[moment - first] + (gains[moment - first + 1] - gains[moment - first]) * Float(offset) / Float(Self.hop)
  }
}
