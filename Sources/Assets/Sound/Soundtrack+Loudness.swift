import CSound
import FlipbookCore
import FlipbookPlatform

extension Soundtrack {
  /// In decibels. More would only bring up noise.
  private static let mostGain: Double = 40
  private static let mostPasses: Int = 6
  private static let recent: LRUCache<Digest, [Double]> = LRUCache(budget: 64)

  /// The factor that brings the whole scene's mix to a loudness in LUFS, and the loudness that it then has. The limiter
  /// takes some away, so the mix is measured again until it is there. The answer is kept by all that decides the mix.
  package func gain(reaching target: Double, until cancellation: Cancellation) throws -> (
    factor: Double, loudness: Double
  ) {
    let key = audioSegments.reduce((buildIdentity ?? Digest()).adding(target).adding(end).adding(frameRate.value)) {
      $0.adding($1.digest)
    }
    let known = try Self.recent.value(for: key) {
      if let bytes = DiskCache.sound?.bytes(for: key) {
        return String(decoding: bytes, as: UTF8.self).split(separator: " ").compactMap { Double($0) }
      }
      let found = try search(for: target, until: cancellation)
      DiskCache.sound?.keep(Array("\(found.decibels) \(found.loudness)".utf8), for: key)
      return [found.decibels, found.loudness]
    }
    return (pow(10, known[0] / 20), known[1])
  }

  private func search(for target: Double, until cancellation: Cancellation) throws -> (
    decibels: Double, loudness: Double
  ) {
    var last = (decibels: 0.0, measure: try measure(with: 0, until: cancellation))
    var slope = 1.0
    for _ in 1..<Self.mostPasses where last.measure.loudness.isFinite && abs(last.measure.loudness - target) > 0.1 {
      let next = min(Self.mostGain, last.decibels + (target - last.measure.loudness) / slope)
      guard next != last.decibels else { break }
      // Under the ceiling, loudness follows the gain exactly.
      if last.measure.excess * max(1, 1.42 * pow(10, (next - last.decibels) / 20)) <= 1 {
        return (next, last.measure.loudness + next - last.decibels)
      }
      let measured = try measure(with: next, until: cancellation)
      slope = ((measured.loudness - last.measure.loudness) / (next - last.decibels) * 0.85).clamped(to: 0.15...1)
      last = (next, measured)
    }
    return (last.decibels, last.measure.loudness)
  }

  private func measure(with decibels: Double, until cancellation: Cancellation) throws -> (
    loudness: Double, excess: Double
  ) {
    let library = try LoadedLibrary(.loudness)
    let (start, finish): (LoudnessOpen, LoudnessClose) = (
      try library.function("ebur128_init"), try library.function("ebur128_destroy")
    )
    let (add, result): (LoudnessAdd, LoudnessRead) = (
      try library.function("ebur128_add_frames_float"), try library.function("ebur128_loudness_global")
    )
    var meter = start(2, UInt(Self.sampleRate), Int32(EBUR128_MODE_I.rawValue))
    defer { finish(&meter) }
    var (own, excess, loudness) = (self, Float(0), -Double.infinity)
    own.gain = pow(10, decibels / 20)
    try own.mix(samples: 0..<Self.sample(at: end)) { limiter, range in
      try cancellation.check()
      excess = max(excess, limiter.excess)
      _ = limiter.limited(in: range).withUnsafeBytes {
        add(meter, $0.baseAddress?.assumingMemoryBound(to: Float.self), range.count)
      }
    }
    _ = result(meter, &loudness)
    return (loudness, Double(excess))
  }
}
