import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// An entry of the scene's or a slide's `audio`.
package struct AudioTrack: Sendable {
  private static let file: Parameter<String> = Parameter(
    "file", .file, stage: .constant, "Any file with sound that ffmpeg decodes."
  ) { path, assets in
    _ = try assets.media.track(at: path.text)
  }
  private static let volume: Parameter<Double?> = PlaybackParameters.volume(stage: .structure)
  private static let pan: Parameter<Double> = PlaybackParameters.pan(stage: .structure)
  private static let fadeIn: Parameter<Double> = Parameter(
    "fadeIn", .time(in: 0...1e9), default: "0s", stage: .constant, "How long it takes to rise from silence.")
  private static let fadeOut: Parameter<Double> = Parameter(
    "fadeOut", .time(in: 0...1e9), default: "0s", stage: .constant,
    "How long it takes to fall silent before its own end, its slide's or the scene's, whichever comes first.")
  static let parameters: [ParameterDescriptor] = [
    file.descriptor, PlaybackParameters.at.descriptor, PlaybackParameters.trim.descriptor, volume.descriptor,
    fadeIn.descriptor, fadeOut.descriptor, PlaybackParameters.loop.descriptor, pan.descriptor,
    PlaybackParameters.name.descriptor, PlaybackParameters.duck.descriptor,
  ]

  /// One for each parameter.
  let terms: [Term]
  let span: SourceSpan

  /// A change of state moves the volume by that change's animation.
  package func playing(in scope: Scope, _ evaluation: Evaluation, of scene: Scene) throws
    -> (cue: MediaCue, volume: Double)
  {
    var blending = scope
    blending.blendsChanges = true
    let values = try zip(Self.parameters, terms).map { parameter, term in
      guard parameter === Self.volume.descriptor || parameter === Self.pan.descriptor else {
        return try term.value(in: scope, evaluation)
      }
      return try scene.schedule.blendedValue(of: term, in: blending, evaluation)
    }
    let arguments = Arguments(Self.parameters, values: values)
    return (try cue(arguments, in: scope, scene.assets.media), arguments[Self.volume] ?? 1)
  }

  /// With its volume at that moment, or without `isMixed` with none, since that may read the track itself.
  func cue(in scope: Scope, _ evaluation: Evaluation, _ media: MediaLibrary, isMixed: Bool = false) throws -> (
    cue: MediaCue, volume: Double
  ) {
    let arguments = try Arguments(Self.parameters, terms: terms, in: scope, evaluation) {
      isMixed || $0.stage != .structure
    }
    return (try cue(arguments, in: scope, media), arguments[Self.volume] ?? 1)
  }

  func term(for parameter: some AnyParameter) -> Term? {
    zip(Self.parameters, terms).first { $0.0 === parameter.descriptor }?.1
  }

  fileprivate func cue(_ arguments: Arguments, in scope: Scope, _ media: MediaLibrary) throws -> MediaCue {
    try locatingErrors(at: span) {
      let (file, sound) = try media.track(at: arguments[Self.file])
      var cue = try PlaybackParameters.cue(file, length: sound.duration, arguments, in: scope, at: span)
      cue.fades = (arguments[Self.fadeIn], arguments[Self.fadeOut])
      cue.pan = arguments[Self.pan]
      return cue
    }
  }
}

extension Checker {
  /// One track or a list of them.
  func audio(_ node: Node?, in names: Names) throws -> [AudioTrack] {
    try all(node.map { $0.items ?? [$0] } ?? []) { item in
      let syntax = ElementSyntax(name: "audio", span: item.span, value: item)
      let track = AudioTrack(terms: try arguments(syntax, for: AudioTrack.parameters, in: names), span: item.span)
      noteDucking(track.term(for: PlaybackParameters.duck), of: track.term(for: PlaybackParameters.name))
      if isReachable, case let values = track.terms.compactMap(\.constant),
        values.count == track.terms.count
      {
        _ = try track.cue(Arguments(AudioTrack.parameters, values: values), in: Scope(), media)
      }
      return track
    }
  }
}
