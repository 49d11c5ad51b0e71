import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// Expressions and slides that go by the scene's sounds.
extension Checker {
  func term(calling function: SoundFunction, with arguments: [Term], in names: Names, at span: SourceSpan) throws
    -> Term
  {
    let (first, media) = (arguments[0], media)
    // The scene owns the list, and the terms in it must not own it in turn.
    weak let sounds = sounds
    if [.level, .spectrum, .beats].contains(function) { noteRead(of: first.constant, at: span) }
    switch function {
    case .spoken:
      let words = first.map(.any, at: first.span, walks: false) { Value(wrapping: try SpokenWords($0)) }
      return Term(.time, at: span, of: [words] + arguments.dropFirst()) { values in
        let occurrence = values.count > 2 ? Int(saturating: values[2].number ?? 0) : 1
        return .number(
          try values[0].unwrapped(as: SpokenWords.self)?.start(of: values[1].text, occurrence: occurrence) ?? 0)
      }
    case .mediaDuration:
      return try path(first, at: span).map(.time, at: span) { .number(try media.duration(ofFile: $0.text)) }
    case .level:
      return Term(.number, at: span, inputs: arguments, reading: .clock) { scope, evaluation in
        .number(
          try sounds?.levels(of: first.value(in: scope, evaluation).text, bands: nil, in: scope, evaluation)[0] ?? 0)
      }
    case .spectrum:
      let count = try guarded(arguments[1], range: 1...1024)
      return Term(.list(.number), at: span, inputs: [first, count], reading: .clock) { scope, evaluation in
        let bands = Int(saturating: try count.value(in: scope, evaluation).number ?? 1).clamped(to: 1...1024)
        return .list(
          try sounds?.levels(of: first.value(in: scope, evaluation).text, bands: bands, in: scope, evaluation).map(
            Value.number) ?? [])
      }
    case .beats:
      return try fixedBeats(of: first, in: names, at: span)
        ?? Term(.list(.time), at: span, inputs: arguments, reading: .duration) { scope, evaluation in
          try sounds?.beats(of: first.value(in: scope, evaluation).text, in: scope, evaluation) ?? .list([])
        }
    }
  }

  /// Outside slides, those of one of the scene's own tracks are known at once, so that slides can be cut to them.
  private func fixedBeats(of name: Term, in names: Names, at span: SourceSpan) throws -> Term? {
    guard !names.isInSlide, let node = names.root.ownTracks, let wanted = name.constant?.text else { return nil }
    let tracks = try (node.items ?? [node]).filter { $0["name"]?.scalar?.text == wanted }.flatMap { item in
      try audio(
        Node(.mapping(item.entries?.filter { ["file", "at", "trim", "loop"].contains($0.key) } ?? []), at: item.span),
        in: names.root)
    }
    guard !tracks.isEmpty, tracks.allSatisfy({ $0.terms.allSatisfy(\.isClosed) }) else { return nil }
    let cues = try tracks.map { try $0.cue(in: Scope(), Evaluation(), media).cue }
    return Term(
      try locatingErrors(at: span) { try NamedSounds.beats(of: cues, from: 0, until: settings?.duration()) },
      type: .list(.time), at: span)
  }

  private func noteRead(of name: Value?, at span: SourceSpan, isForDucking: Bool = false) {
    // No sound has an empty name, and an expression may be testing for that.
    if isReachable, !isCheckingUnused, name != .string("") { soundReads.append((name, span.authored, isForDucking)) }
  }

  func noteDucking(_ duck: Term?, of name: Term?) {
    guard let duck, duck.constant != Value.none else { return }
    ducks = true
    for other in duck.constant?.record?["under"].map({ $0.list ?? [$0] }) ?? [] {
      noteRead(of: other, at: duck.span, isForDucking: true)
      guard other == name?.constant else { continue }
      report(
        Diagnostic(
          rule: "conflicting-keys", "`\(other.text.prefix(40))` is ducked under itself",
          hint: "name the sound that it makes way for", at: duck.span))
    }
  }

  func listSounds(among tracks: [AudioTrack], in body: ViewTemplate, canvas: Canvas) throws {
    guard !soundReads.isEmpty else { return }
    let evaluation = try Evaluation(startingFrom: initialState, duration: canvas.duration?.value)
    // A slide's length may read the beats of these.
    try sounds.add(tracks.map { PlacedSound(source: .track($0), scope: Scope()) }, evaluation)
    try sounds.add(Players(in: body, Scope(), evaluation).sounds, evaluation)
    _ = try all(soundReads.filter { !($0.isForDucking && effectNames.contains($0.name?.text ?? "")) }) {
      name, span, _ in
      try locatingErrors(at: span) { try name.map { try sounds.sounds(named: $0.text) } }
    }
  }

  /// Until the last of a slide's tracks, clips and Lottie files ends, as they stand in the first state. Loops do not count.
  func naturalDuration(of view: ViewTemplate, with tracks: [AudioTrack], at span: SourceSpan) -> Term {
    let (media, missing) = (media, missing("duration", of: ElementSyntax(name: "slide", span: span, value: nil)))
    let drawings = assets?.drawings
    return Term(.time, at: span, reading: .duration) { outer, evaluation in
      var scope = outer
      (scope.slide, scope.eventCount) = (nil, 0)
      let players = try Players(in: view, scope, evaluation)
      let own = Evaluation()
      own.state = evaluation.state
      var ends = try (tracks.map { PlacedSound(source: .track($0), scope: scope) } + players.sounds).map {
        try $0.cue(afterEventCount: 0, own, media, nil).playback.end
      }
      // One that is fitted to its slide has no length of its own. Any other fault shows again when it is built.
      var fault: (any Error)?
      for (template, element, scope) in players.animations where element.followsClock(template) {
        do {
          let arguments = try Arguments(
            template.parameters, terms: template.arguments, in: scope, own, where: element.decidesTiming)
          try locatingErrors(at: template.span) {
            if let drawings { ends.append(try element.playback(arguments, in: scope, drawings).end) }
          }
        } catch let error as Diagnostic where error.rule == "circular-duration" {
          continue
        } catch {
          fault = fault ?? error
        }
      }
      guard let end = ends.filter({ $0.isFinite && $0 > 0 }).max() else {
        throw fault ?? missing.qualified(by: "unless it has a sound, a clip or a Lottie file that ends")
      }
      return .number(end)
    }
  }
}
