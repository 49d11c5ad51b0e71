import FlipbookCore

typealias Stereo = SIMD2<Float>

/// The sound of a scene. A sample depends on its own time alone, so ranges that are mixed apart join exactly.
package struct Soundtrack: Sendable {
  package static let sampleRate: Int = 48_000
  /// How many seconds of audio segments a range needs on either side.
  package static let margin: Double = 0.25
  /// A cut fades over this many samples, 4 ms, so that it does not click.
  private static let ramp: Double = 192

  private let audioSegments: [AudioSegment]
  private let frameRate: Fraction
  /// Of the scene.
  private let end: Double
  private let spool: SoundSpool

  package init(_ audioSegments: [AudioSegment], frameRate: Fraction, frameCount: Int, library: MediaLibrary) {
    self.audioSegments = audioSegments.filter(\.isAudible)
    self.frameRate = frameRate
    end = frameRate.time(ofFrame: frameCount).value
    spool = library.spool
  }

  package var isSilent: Bool { audioSegments.isEmpty }

  static func sample(at time: Double) -> Int { Int(saturating: (time * Double(sampleRate)).rounded()) }

  /// Hands `write` the sound of some frames, a second at a time, as pairs of signed 16-bit samples in little-endian
  /// order. Returns a warning if some of it had to be turned down.
  @discardableResult
  package func mix(frames: Range<Int>, write: ([UInt8]) throws -> Void) throws -> Diagnostic? {
    let edges = [frames.lowerBound, frames.upperBound].map { Self.sample(at: frameRate.time(ofFrame: $0).value) }
    var loudest: (level: Float, sample: Int) = (1, 0)
    for start in stride(from: edges[0], to: edges[1], by: Self.sampleRate) {
      let range = start..<min(start + Self.sampleRate, edges[1])
      let wider = Limiter.surroundings(of: range)
      var sum = [Stereo](repeating: .zero, count: wider.count)
      for segment in audioSegments {
        try locatingErrors(at: segment.cue.span) { try add(segment, to: &sum, in: wider) }
      }
      let limiter = Limiter(sum, from: wider.lowerBound)
      if let peak = limiter.peak(in: range), peak.level > loudest.level { loudest = peak }
      try write(limiter.bytes(in: range))
    }
    return warning(of: loudest.level, at: Double(loudest.sample) / Double(Self.sampleRate))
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
    let lapLength = Self.sample(at: playback.period) + 1
    let recording = try spool.recording(of: cue.file, sound, playback, sampleCount: min(lapLength, stop - start))

    // A file's own start and end stay as they are, so that a drum keeps its attack and a loop its seam.
    let isCut = (start: playback.part.lowerBound > 0, end: playback.part.upperBound < sound.duration - 1e-3)
    let opens = from > start
    let closes = until < Self.sample(at: playback.end)
    func rise(_ distance: Int, over length: Double) -> Float { Float(min(1, (Double(distance) + 0.5) / length)) }
    func edge(ofLap lap: Int) -> Int { Self.sample(at: playback.start + Double(lap) * playback.period) }

    let framesPerSample = frameRate.value / rate
    var lap = max(0, Int(saturating: Double(next - start) / rate / playback.period) - 1)
    while next < min(until, range.upperBound) {
      let lapStart = edge(ofLap: lap)
      let lapEnd = edge(ofLap: lap + 1)
      lap += 1
      let last = min(lapEnd, lapStart + recording.count, until, range.upperBound)
      let samples = next < last ? try recording.samples(in: next - lapStart..<last - lapStart) : []
      for (offset, sample) in samples.enumerated() {
        let now = next + offset
        var gain = segment.volume(atFrame: Double(now) * framesPerSample)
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
