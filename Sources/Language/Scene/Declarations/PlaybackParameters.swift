import FlipbookAssets
import FlipbookCore
import FlipbookExpression

/// A view that plays a file with sound. A scene that has one is searched frame by frame for what it plays.
package protocol PlayingElement: Element {}

/// What clips and tracks have in common.
package enum PlaybackParameters {
  package static let at: Parameter<Double?> = Parameter(
    "at", .optional(.time(in: 0...1e9)), stage: .state,
    "When it starts, in its slide's time or else the scene's. Without it, at 0.")
  package static let trim: Parameter<(Double, Double)?> = Parameter(
    "trim", .optional(.pair(.time(in: 0...1e9), .time(in: 0...Double.infinity))), stage: .state,
    "The part that plays, as `[from, to]` in the file's time. `to` may be `infinity`.")
  package static let loop: Parameter<Bool> = Parameter(
    "loop", .bool, default: "false", stage: .state, "Whether it starts again at its end.")

  package static func volume(stage: Stage) -> Parameter<Double?> {
    Parameter(
      "volume", .optional(.number(in: 0...1000)), stage: stage,
      "A factor on its sound, which may animate. Without it, 1; 0 is silent.")
  }

  /// `length` is the file's.
  package static func cue(
    _ file: MediaFile, length: Double, speed: Double? = nil, _ arguments: Arguments, in scope: Scope,
    at span: SourceSpan
  ) throws -> MediaCue {
    let (from, to) = arguments[trim] ?? (0, .infinity)
    if let truncation = file.truncation, to > truncation.intactLength + 1e-9 {
      throw truncation.error(ofFile: file.path).located(at: span)
    }
    guard min(to, length) - from >= 0.001 - 1e-9 else {
      throw Diagnostic(
        rule: "out-of-range",
        to < length || to <= from
          ? "`trim` ends at \(to.plainText) s, which is not after its start at \(from.plainText) s"
          : "nothing is left to play from \(from.plainText) s on, since `\(file.path)` lasts \(length.secondsText())",
        hint: "`trim` is `[from, to]`, both in the file's own time")
    }
    let playback = Playback(
      start: scope.sceneTime(arguments[at] ?? 0), part: from..<min(to, length), speed: speed ?? 1,
      loops: arguments[loop])
    var cue = MediaCue(file, playback, isClip: speed != nil, at: span)
    cue.written.trimEnd = to.isFinite ? to : nil
    cue.written.hasStart = arguments[at] != nil
    return cue
  }
}
