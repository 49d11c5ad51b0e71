import FlipbookCore

typealias Stereo = SIMD2<Float>

/// The sound of a scene. A sample depends on its own time alone, so ranges that are mixed apart join exactly.
package struct Soundtrack: Sendable {
  package static let sampleRate: Int = 48_000
  /// -2 dB. With a `loudness` the true peaks keep under it, which leaves a lossy codec a decibel to move them.
  private static let ceiling: Float = 0.794
  /// A cut fades over this many samples, 4 ms, so that it does not click.
  private static let ramp: Double = 192

  let audioSegments: [AudioSegment]
  let frameRate: Fraction
  /// Of the scene.
  let end: Double
  private let spool: SoundSpool
  /// What brings the whole scene to its `loudness`.
  package var gain: Double?

  package init(_ audioSegments: [AudioSegment], frameRate: Fraction, frameCount: Int, library: MediaLibrary) {
    self.audioSegments = audioSegments.filter(\.isAudible)
    self.frameRate = frameRate
    end = frameRate.time(ofFrame: frameCount).value
    spool = library.spool
  }

  package var isSilent: Bool { audioSegments.isEmpty }

  /// How many seconds of audio segments a range needs on either side.
  package static func margin(ducks: Bool) -> Double { ducks ? Ducking.reach + 0.3 : 0.25 }

  static func sample(at time: Double) -> Int { Int(saturating: (time * Double(sampleRate)).rounded()) }

  /// Hands `write` the sound of some frames, a second at a time, as pairs of signed 16-bit samples in little-endian
  /// order. Returns a warning if some of it had to be turned down.
  @discardableResult
  package func mix(frames: Range<Int>, write: ([UInt8]) throws -> Void) throws -> Diagnostic? {
    let edges = [frames.lowerBound, frames.upperBound].map { Self.sample(at: frameRate.time(ofFrame: $0).value) }
    var loudest: (level: Float, sample: Int) = (1, 0)
    try mix(samples: edges[0]..<edges[1]) { limiter, range in
      if gain == nil, limiter.excess > loudest.level, let peak = limiter.peak(in: range), peak.level > loudest.level {
        loudest = peak
      }
      let levels = limiter.limited(in: range).map { sample in
        let scaled = pointwiseMin(
          pointwiseMax((sample * 32768).rounded(.toNearestOrAwayFromZero), Stereo(repeating: -32768)),
          Stereo(repeating: 32767))
        return SIMD2(Int16(scaled.x), Int16(scaled.y))
      }
      try write(levels.withUnsafeBytes(Array.init))
    }
    return warning(of: loudest.level, at: Double(loudest.sample) / Double(Self.sampleRate))
  }

  /// Hands over each second with the limiter for it.
  func mix(samples: Range<Int>, take: (Limiter, Range<Int>) throws -> Void) throws {
    for start in stride(from: samples.lowerBound, to: samples.upperBound, by: Self.sampleRate) {
      let range = start..<min(start + Self.sampleRate, samples.upperBound)
      let wider = Limiter.surroundings(of: range)
      var sum = [Stereo](repeating: .zero, count: wider.count)
      for segment in audioSegments {
        try locatingErrors(at: segment.cue.span) { try add(segment, to: &sum, in: wider) }
      }
      try take(Limiter(sum, from: wider.lowerBound, truePeak: gain == nil ? nil : Self.ceiling), range)
    }
  }

  /// The level of the mix in each of `count` stretches, as envelopes tell it, from 0 to 1.
  package func outline(count: Int) throws -> [Double] {
    var levels = [Double](repeating: 0, count: count)
    let step = max(0.01, end / Double(8 * count))
    for segment in audioSegments {
      let envelope = try locatingErrors(at: segment.cue.span) { try Envelope.of(segment.cue.file, inBands: false) }
      for time in stride(
        from: max(segment.from, segment.cue.playback.start), to: min(segment.until, segment.cue.playback.end, end),
        by: step)
      {
        let (own, gain) = segment.amplitude(at: time, in: envelope, frameRate: frameRate.value)
        let place = min(count - 1, Int(time / end * Double(count)))
        levels[place] = max(levels[place], min(1, own * gain))
      }
    }
    return levels
  }

  /// It blames the sound that started last. A song that was mastered loud passes full scale a little when it is decoded.
  private func warning(of level: Float, at time: Double) -> Diagnostic? {
    let decibels = 20 * log10(Double(level))
    guard decibels > 1 else { return nil }
    let playing = audioSegments.filter {
      max($0.from, $0.cue.playback.start) <= time + 1e-4 && time < min($0.until, $0.cue.playback.end)
    }
    return Diagnostic(
      .warning, rule: "loud-sound",
      "the sound is \(decibels.printed(as: "%.1f")) dB over full scale at \(time.printed(as: "%.2f")) s, "
        + "so it is turned down there",
      hint: "multiply the `volume` of all that plays then by \((Double(100 / level).rounded(.down) / 100).plainText)",
      at: playing.reversed().max { $0.cue.playback.start < $1.cue.playback.start }?.cue.span)
  }

  private func add(_ segment: AudioSegment, to sum: inout [Stereo], in range: Range<Int>) throws {
    let cue = segment.cue
    let playback = segment.cue.playback
    let rate = Double(Self.sampleRate)
    let start = Self.sample(at: playback.start)
    let stop = Self.sample(at: min(playback.end, cue.deadline, end))
    let from = max(start, Self.sample(at: segment.from))
    let until = min(stop, Self.sample(at: segment.until))
    var next = max(from, range.lowerBound)
    guard let sound = cue.file.sound, next < min(until, range.upperBound) else { return }
    // Where the speed changes, all laps are recorded as one.
    let period = playback.curve == nil ? playback.period : Double(stop - start) / rate + 1
    let lapLength = Self.sample(at: period) + 1
    let ducking = try cue.duck.map { duck in
      let others = audioSegments.filter { $0.cue.name.map(duck.under.contains) == true }
      return try Ducking(by: duck.decibels, under: others, in: range, frameRate: frameRate.value)
    }
    let master = Float(gain ?? 1)
    let recording = try spool.recording(of: cue.file, sound, playback, sampleCount: min(lapLength, stop - start))

    // A file's own start and end stay as they are, so that a drum keeps its attack and a loop its seam.
    let isCut = (start: playback.part.lowerBound > 0, end: playback.part.upperBound < sound.duration - 1e-3)
    let opens = from > start
    let closes = until < Self.sample(at: playback.end)
    func rise(_ distance: Int, over length: Double) -> Float { Float(min(1, (Double(distance) + 0.5) / length)) }
    func edge(ofLap lap: Int) -> Int { Self.sample(at: playback.start + Double(lap) * period) }

    let framesPerSample = frameRate.value / rate
    var lap = max(0, Int(saturating: Double(next - start) / rate / period) - 1)
    while next < min(until, range.upperBound) {
      let lapStart = edge(ofLap: lap)
      let lapEnd = edge(ofLap: lap + 1)
      lap += 1
      let last = min(lapEnd, lapStart + recording.count, until, range.upperBound)
      let samples = next < last ? try recording.samples(in: next - lapStart..<last - lapStart) : []
      for (offset, sample) in samples.enumerated() {
        let now = next + offset
        var gain = segment.gain(atFrame: Double(now) * framesPerSample) * master
        if let ducking { gain *= ducking.gain(at: now) }
        if cue.fades.in > 0 { gain *= rise(now - start, over: cue.fades.in * rate) }
        if cue.fades.out > 0 { gain *= rise(stop - 1 - now, over: cue.fades.out * rate) }
        let sinceCut = min(opens ? now - from : .max, isCut.start ? now - lapStart : .max)
        let untilCut = min(closes ? until - 1 - now : .max, isCut.end ? lapEnd - 1 - now : .max)
        sum[now - range.lowerBound] += sample * (gain * rise(min(sinceCut, untilCut), over: Self.ramp))
      }
      next = max(next, lapEnd)
    }
  }
}
