import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookVector

/// A view that plays a file with sound. A scene that has one is searched frame by frame for what it plays.
package protocol PlayingElement: Element {
  /// Its arguments that are read after layout may be missing.
  func cue(_ arguments: Arguments, in scope: Scope, at span: SourceSpan, _ media: MediaLibrary, _ schedule: Schedule?)
    throws -> MediaCue
}

/// A silent view that plays a file, whose end can be its slide's.
package protocol TimedElement: Element {
  func followsClock(_ template: ElementTemplate) -> Bool
  func decidesTiming(_ parameter: ParameterDescriptor) -> Bool
  /// It gets only the arguments that decide its timing.
  func playback(_ arguments: Arguments, in scope: Scope, _ drawings: DrawingLibrary) throws -> Playback
}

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

  package static let name: Parameter<String?> = Parameter(
    "name", .optional(.string), stage: .constant, "For `duck`, `level`, `spectrum` and `beats`. Several may share one.")
  static let under: Parameter<[String]> = Parameter(
    "under", Form(.either(.value(.string), .list(.value(.string)))) { ($0.list ?? [$0]).map(\.text) }, stage: .constant,
    "The `name` of a track or a clip, or a list of them.")
  private static let by: Parameter<Double> = Parameter(
    "by", .number(in: 0...120), default: "12", stage: .constant, "In decibels.")
  package static let duck: Parameter<Arguments?> = Parameter(
    "duck", .optional(.record([under, by])), stage: .constant, "Turns it down while another is heard.")

  package static func pan(stage: Stage) -> Parameter<Double> {
    Parameter(
      "pan", .number(in: -1...1), default: "0", stage: stage, "From -1 on the left to 1 on the right. It may animate.")
  }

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
    (cue.name, cue.duck) = (arguments[name], arguments[duck].map { ($0[under], $0[by]) })
    cue.written.hasStart = arguments[at] != nil
    return cue
  }
}
