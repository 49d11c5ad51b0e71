import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import Synchronization

/// A track or a clip at its place among a scene's loops and slides.
struct PlacedSound: Sendable {
  enum Source: Sendable {
    case track(AudioTrack)
    case clip(ElementTemplate, any PlayingElement)
  }

  let source: Source
  let scope: Scope
  /// When its slide is dropped.
  var deadline: Double = .infinity

  func term(for parameter: some AnyParameter) -> Term? {
    switch source {
    case .track(let track): track.term(for: parameter)
    case .clip(let template, _): template.argument(for: parameter)
    }
  }

  func cue(afterEventCount count: Int, _ evaluation: Evaluation, _ media: MediaLibrary, _ schedule: Schedule?) throws
    -> MediaCue
  {
    var own = scope
    own.eventCount = count
    var cue: MediaCue
    switch source {
    case .track(let track): cue = try track.cue(in: own, evaluation, media).cue
    case .clip(let template, let element):
      let arguments = try Arguments(template.parameters, terms: template.arguments, in: own, evaluation) {
        $0.stage != .paint
      }
      cue = try locatingErrors(at: template.span) {
        try element.cue(arguments, in: own, at: template.span, media, schedule)
      }
    }
    cue.deadline = deadline
    return cue
  }
}

/// The sounds that have a `name`. Expressions that read them are checked first, so this is filled in afterwards.
final class NamedSounds: Sendable {
  /// Moments around the present with their weights: a level rises within a frame or two, and falls more slowly.
  private static let smoothing: [(delay: Double, weight: Double)] = {
    let weights: [Double] = (-3...20).map(Double.init).map { (step: Double) in step < 0 ? 1 + step / 4 : exp(-step / 6)
    }
    return zip(-3...20, weights).map { (Double($0) / 100, $1 / weights.reduce(0, +)) }
  }()

  private let media: MediaLibrary
  /// Each bar of a spectrum asks for all of it.
  private let recent: LRUCache<Digest, [Double]> = LRUCache(budget: 256)
  private let known: Mutex<(sounds: [String: [PlacedSound]], schedule: Schedule?)> = Mutex(([:], nil))

  init(_ media: MediaLibrary) { self.media = media }

  func add(_ sounds: [PlacedSound], _ evaluation: Evaluation) throws {
    for sound in sounds {
      guard let name = try sound.term(for: PlaybackParameters.name)?.value(in: sound.scope, evaluation), name != .none
      else { continue }
      known.withLock { $0.sounds[name.text, default: []].append(sound) }
    }
  }

  func follow(_ schedule: Schedule) { known.withLock { $0.schedule = schedule } }

  func sounds(named name: String) throws(Diagnostic) -> [PlacedSound] {
    let all = known.withLock { $0.sounds }
    if let own = all[name] { return own }
    guard !name.isEmpty else {
      throw Diagnostic(
        rule: "missing-key", "this names no sound",
        hint: "give a track or a clip `name: voice`, and write that name here, as in `waveform: voice`")
    }
    throw Diagnostic(
      rule: "unknown-name", "no track or clip has the name `\(name.prefix(40))`",
      hint: spellingHint(for: name, in: all.keys.sorted(), otherwise: "give one `name: \(name.prefix(40))`"))
  }

  /// From 0 to 1 over 40 dB for the whole, and over 54 dB for a band.
  func levels(of name: String, bands count: Int?, in scope: Scope, _ evaluation: Evaluation) throws -> [Double] {
    let key = Digest().adding(name).adding(count ?? 0).adding(evaluation.time).adding(scope.eventCount)
    return try recent.value(for: key) { try measure(name, bands: count, in: scope, evaluation) }
  }

  private func measure(_ name: String, bands count: Int?, in scope: Scope, _ evaluation: Evaluation) throws -> [Double]
  {
    let (time, width) = (evaluation.time, count == nil ? 1 : Envelope.bandCount)
    var powers = [Double](repeating: 0, count: width)
    for sound in try sounds(named: name) where sound.scope.sceneTime(0) - 0.1 <= time && time < sound.deadline + 0.3 {
      let cue = try sound.cue(afterEventCount: scope.eventCount, evaluation, media, known.withLock { $0.schedule })
      let envelope = try Envelope.of(cue.file, inBands: count != nil)
      for band in 0..<width {
        powers[band] += pow(
          Self.smoothing.reduce(0) { $0 + $1.weight * cue.amplitude(at: time - $1.delay, in: envelope, band: band) }, 2)
      }
    }
    guard let count else { return [(1 + 10 * log10(powers[0] + 1e-12) / 40).clamped(to: 0...1)] }
    return (0..<count).map { place in
      let (low, high) = (Double(place * width) / Double(count), Double((place + 1) * width) / Double(count))
      let sum = (Int(low)..<min(width, Int(high.rounded(.up)))).reduce(0) {
        $0 + powers[$1] * (min(Double($1 + 1), high) - max(Double($1), low))
      }
      return (1 + (10 * log10(sum / (high - low) + 1e-12) + 9) / 54).clamped(to: 0...1)
    }
  }

  /// A loop repeats its beats until `end`, and plays once if there is none.
  static func beats(of cues: [MediaCue], from start: Double, until end: Double?) throws -> Value {
    var times: [Double] = []
    for cue in cues {
      let (playback, stop) = (cue.playback, min(end ?? .infinity, cue.deadline))
      guard playback.curve == nil else {
        throw Diagnostic(
          rule: "wrong-stage", "a clip whose speed changes has no beats", hint: "play its sound as a track")
      }
      let lap = try Beats.times(in: cue.file).filter(playback.part.contains).map {
        ($0 - playback.part.lowerBound) / playback.speed
      }
      let laps = playback.loops && stop.isFinite ? Int(saturating: (stop - playback.start) / playback.period) + 1 : 1
      guard Double(laps) * Double(lap.count) <= Double(Limit.listItems.most) else {
        throw Limit.listItems.passed(by: "the list of beats", hint: "play less of it")
      }
      for number in 0..<(lap.isEmpty ? 0 : max(0, laps)) {
        times += lap.map { playback.start + Double(number) * playback.period + $0 }.filter { $0 >= start && $0 < stop }
      }
    }
    return .list(times.sorted().map { .number($0 - start) })
  }

  func beats(of name: String, in scope: Scope, _ evaluation: Evaluation) throws -> Value {
    let cues = try sounds(named: name).map { try $0.cue(afterEventCount: 0, evaluation, media, nil) }
    return try Self.beats(
      of: cues, from: scope.sceneTime(0), until: scope.slide.map { $0.start + $0.duration } ?? evaluation.sceneDuration)
  }
}
