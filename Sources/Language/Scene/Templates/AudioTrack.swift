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
  private static let fadeIn: Parameter<Double> = Parameter(
    "fadeIn", .time(in: 0...1e9), default: "0s", stage: .constant, "How long it takes to rise from silence.")
  private static let fadeOut: Parameter<Double> = Parameter(
    "fadeOut", .time(in: 0...1e9), default: "0s", stage: .constant,
    "How long it takes to fall silent before its own end, its slide's or the scene's, whichever comes first.")
  static let parameters: [ParameterDescriptor] = [
    file.descriptor, PlaybackParameters.at.descriptor, PlaybackParameters.trim.descriptor, volume.descriptor,
    fadeIn.descriptor, fadeOut.descriptor, PlaybackParameters.loop.descriptor,
  ]

  /// One for each parameter.
  fileprivate let terms: [Term]
  fileprivate let span: SourceSpan

  /// A change of state moves the volume by that change's animation.
  package func playing(in scope: Scope, _ evaluation: Evaluation, of scene: Scene) throws
    -> (cue: MediaCue, volume: Double)
  {
    var blending = scope
    blending.blendsChanges = true
    let values = try zip(Self.parameters, terms).map { parameter, term in
      guard parameter === Self.volume.descriptor else { return try term.value(in: scope, evaluation) }
      return try scene.schedule.blendedValue(of: term, in: blending, evaluation)
    }
    let arguments = Arguments(Self.parameters, values: values)
    return (try cue(arguments, in: scope, scene.assets), arguments[Self.volume] ?? 1)
  }

  fileprivate func cue(_ arguments: Arguments, in scope: Scope, _ assets: Assets) throws -> MediaCue {
    try locatingErrors(at: span) {
      let (file, sound) = try assets.media.track(at: arguments[Self.file])
      var cue = try PlaybackParameters.cue(file, length: sound.duration, arguments, in: scope, at: span)
      cue.fades = (arguments[Self.fadeIn], arguments[Self.fadeOut])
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
      if let assets, isReachable, case let values = track.terms.compactMap(\.constant),
        values.count == track.terms.count
      {
        _ = try track.cue(Arguments(AudioTrack.parameters, values: values), in: Scope(), assets)
      }
      return track
    }
  }
}
