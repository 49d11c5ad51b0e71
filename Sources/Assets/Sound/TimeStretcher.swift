import FlipbookCore

/// Changes a sound's speed and keeps its pitch, by overlapping grains whose waveforms match (WSOLA).
///
/// ffmpeg's `atempo` does that too, but smears an attack over its grains, so at quarter speed a beat comes over 100 ms
/// early. Here every sudden rise or fall is an anchor: the grains around it are cut in one piece and put exactly at its
/// time, and no other grain reaches across it.
struct TimeStretcher {
  /// In samples: 15 ms from grain to grain, each twice as long, and 8 ms either way to find a match.
  private static let hop: Int = 720
  private static let reach: Int = 384
  /// Anchors are found to 1 ms, by the energy of the 30 ms on either side.
  private static let block: Int = 48
  private static let span: Int = 30
  private static let fade: [Float] = (0..<hop).map { Float(0.5 - 0.5 * cos(.pi * (Double($0) + 0.5) / Double(hop))) }

  private let input: SoundSpool.Recording
  private let speed: Double
  /// In the input's samples, rising. The first is its start, and the last its end.
  private let anchors: [Int]
  /// Whether the input is read from its end.
  private var isReversed: Bool = false

  init(_ input: SoundSpool.Recording, speed: Double) throws {
    self.input = input
    self.speed = speed
    anchors = try [0] + Self.edges(in: input) + [input.count]
  }

  private init(_ input: SoundSpool.Recording) { (self.input, speed, anchors) = (input, 1, []) }

  /// For a speed that changes, stops or runs backwards. `input` is the part that plays, and a frozen picture is silent.
  static func follow(_ playback: Playback, in input: SoundSpool.Recording, count: Int, write: ([Stereo]) throws -> Void)
    throws
  {
    func place(_ time: Int) -> Int {
      Soundtrack.sample(
        at: playback.position(at: playback.start + Double(time) / Double(Soundtrack.sampleRate))
          - playback.part.lowerBound)
    }
    var (stretcher, tail, previous) = (TimeStretcher(input), [Stereo](), Int?.none)
    for time in stride(from: 0, to: count + hop, by: hop) {
      // One of the two may leap to the other end of a loop.
      let (before, after) = (place(time) - place(time - hop), place(time + hop) - place(time))
      let travel = time > 0 && abs(after) > 4 * abs(before) + hop ? before : after
      if stretcher.isReversed != (travel < 0) { (stretcher.isReversed, previous) = (travel < 0, nil) }
      let here = stretcher.isReversed ? input.count - place(time) : place(time)
      let centre =
        try previous.map { try stretcher.bestMatch(for: $0 + hop, among: here - reach...here + reach) } ?? here
      let gain = min(1, Float(abs(travel)) / Float(hop) * 10)
      let grain = try stretcher.samples(in: centre - hop..<centre + hop).map { $0 * gain }
      try write(joining(tail, grain))
      (tail, previous) = (Array(grain[hop...]), centre)
    }
  }

  private static func joining(_ tail: [Stereo], _ grain: [Stereo]) -> [Stereo] {
    tail.indices.map { tail[$0] + (grain[$0] - tail[$0]) * fade[$0] }
  }

  /// Hands `write` about `count` samples, a hop at a time.
  func run(count: Int, write: ([Stereo]) throws -> Void) throws {
    var tail = [Stereo]()
    var previous = 0
    for time in stride(from: 0, to: count + Self.hop, by: Self.hop) {
      let centre = try bestMatch(for: previous + Self.hop, among: centres(ofGrainAt: time))
      let grain = try samples(in: centre - Self.hop..<centre + Self.hop)
      try write(Self.joining(tail, grain))
      tail = Array(grain[Self.hop...])
      previous = centre
    }
  }

  /// Where in the input the grain that is centred at `time` may be taken from.
  private func centres(ofGrainAt time: Int) -> ClosedRange<Int> {
    func place(_ anchor: Int) -> Int { Int((Double(anchor) / speed).rounded()) }
    let next = anchors.partitionIndex { place($0) > time - Self.hop }
    if next == anchors.count || place(anchors[next]) < time + Self.hop {
      let anchor = anchors[min(next, anchors.count - 1)]
      return anchor + time - place(anchor)...anchor + time - place(anchor)
    }
    let first = anchors[next - 1] + Self.hop
    let last = max(first, anchors[next] - Self.hop)
    // Beside an anchor the search moves inward, so that it still spans a whole period.
    let low = max(first, min(Int(Double(time) * speed) - Self.reach, last - 2 * Self.reach))
    return low...min(last, low + 2 * Self.reach)
  }

  /// The centre whose first half is most like that of `wanted`, which would simply carry on from the last grain.
  private func bestMatch(for wanted: Int, among centres: ClosedRange<Int>) throws -> Int {
    guard centres.count > 1, !centres.contains(wanted) else { return wanted.clamped(to: centres) }
    let model = try samples(in: wanted - Self.hop..<wanted)
    let candidates = try samples(in: centres.lowerBound - Self.hop..<centres.upperBound)
    func best(_ offsets: some Sequence<Int>, step: Int) -> Int {
      offsets.map { offset -> (score: Float, offset: Int) in
        var product = Stereo.zero
        var energy = Stereo.zero
        for index in stride(from: 0, to: Self.hop, by: step) {
          product += model[index] * candidates[offset + index]
          energy += candidates[offset + index] * candidates[offset + index]
        }
        return (product.sum() / (energy.sum() + 1e-9).squareRoot(), offset)
      }.max { $0.score < $1.score }?.offset ?? 0
    }
    let rough = best(stride(from: 0, to: centres.count, by: 4), step: 4)
    return centres.lowerBound + best(max(0, rough - 3)..<min(centres.count, rough + 4), step: 1)
  }

  /// Silence lies beyond both ends.
  private func samples(in range: Range<Int>) throws -> [Stereo] {
    let inside = range.clamped(to: 0..<input.count)
    let lead = (inside.lowerBound - range.lowerBound).clamped(to: 0...range.count)
    let own =
      isReversed
      ? try input.samples(in: input.count - inside.upperBound..<input.count - inside.lowerBound).reversed()
      : try input.samples(in: inside)
    return repeatElement(.zero, count: lead) + own
      + repeatElement(.zero, count: range.count - lead - inside.count)
  }

  /// Where the energy changes by 8 dB or more, and by more than anywhere near.
  private static func edges(in input: SoundSpool.Recording) throws -> [Int] {
    var sums = [0.0]
    for start in stride(from: 0, to: input.count, by: 1000 * block) {
      let samples = try input.samples(in: start..<min(start + 1000 * block, input.count))
      for first in stride(from: 0, to: samples.count, by: block) {
        sums.append(sums[sums.count - 1] + Double(samples[first...].prefix(block).reduce(0) { $0 + ($1 * $1).sum() }))
      }
    }
    var edges: [(block: Int, rise: Double)] = []
    for index in sums.indices.dropFirst(span).dropLast(span) {
      let before = sums[index] - sums[index - span]
      let after = sums[index + span] - sums[index]
      guard max(before, after) > 6 * min(before, after) + 1e-3 else { continue }
      let rise = after - before
      if let last = edges.last, index - last.block < span {
        // A click shorter than the span gives a plateau, which ends where it starts. Its fall is no edge of its own.
        let isBetter = rise > 0 ? rise >= 0.999 * abs(last.rise) : last.rise < 0 && rise < last.rise
        if isBetter { edges[edges.count - 1] = (index, rise > 0 ? max(rise, last.rise) : rise) }
      } else {
        edges.append((index, rise))
      }
    }
    return edges.map { $0.block * block }
  }
}
