import FlipbookCore

/// What an expression needs from the scene around it while it is checked.
package protocol Namespace {
  /// The scene's own names. `expected` lets a `let` that is a bare choice be read as one.
  func term(named name: String, expecting expected: ValueType?, at span: SourceSpan) throws -> Term?
  /// A field that is known before the rest of its record, so that the rest may depend on it.
  func field(_ field: String, of name: String, at span: SourceSpan) throws -> Term?
  /// For "did you mean".
  var knownNames: [String] { get }
  func frameRate() throws -> Double
  var colorScheme: ColorScheme { get }
  /// What an unknown name stands for, where another file may declare it.
  func standIn(at span: SourceSpan) -> Term?
  /// Counts one level of recursion, and throws before the stack runs out.
  func nested<Result>(at span: SourceSpan, _ body: () throws -> Result) throws -> Result
  /// Counts the steps that a constant took, and throws once all of them together pass the limit.
  func spend(_ steps: Int, at span: SourceSpan) throws
  /// A number that no other place in the scene has.
  func newSite() -> Int
  /// `nil` where there is no scene to hear.
  func term(calling function: SoundFunction, with arguments: [Term], at span: SourceSpan) throws -> Term?

  /// Whether an editor asks what may stand somewhere.
  var seeksPlaceholder: Bool { get }

  func note(_ placeholder: CompletionPlaceholder)
}

extension Namespace {
  package var seeksPlaceholder: Bool { false }

  package func note(_ placeholder: CompletionPlaceholder) {}

  package func term(calling function: SoundFunction, with arguments: [Term], at span: SourceSpan) throws -> Term? {
    nil
  }
}

/// The names that every scene has.
package enum Environment {
  package static let names: [String] = [
    "time", "sceneTime", "frame", "duration", "size", "bounds", "geometry", "true", "false", "pi", "infinity",
  ]

  static func term(named name: String, at span: SourceSpan) -> Term? {
    switch name {
    case "true", "True", "TRUE": Term(.bool(true), at: span)
    case "false", "False", "FALSE": Term(.bool(false), at: span)
    case "pi": Term(.number(.pi), at: span)
    case "infinity": Term(.number(.infinity), at: span)
    case "time": Term(.time, at: span, reading: .clock) { .number($0.localTime($1.time)) }
    case "sceneTime": Term(.time, at: span, reading: .clock) { .number($1.time) }
    case "frame": Term(.number, at: span, reading: .clock) { .number(Double($1.frame)) }
    case "duration": Term(.time, at: span, reading: .duration, body: duration)
    case "geometry": Term(Geometry.type, at: span, reading: .geometry) { $1.geometry.value }
    case "size":
      Term(.point, at: span, reading: .geometry) {
        .point(Point(x: $1.geometry.size.width, y: $1.geometry.size.height))
      }
    case "bounds":
      Term(.list(.number), at: span, reading: .geometry) {
        .list([0, 0, $1.geometry.size.width, $1.geometry.size.height].map(Value.number))
      }
    default: nil
    }
  }

  private static func duration(_ scope: Scope, _ evaluation: Evaluation) throws -> Value {
    if let seconds = scope.slide?.duration ?? evaluation.sceneDuration { return .number(seconds) }
    throw Diagnostic(
      rule: "circular-duration", "`duration` is read here to work out when things happen, which decides the duration",
      hint: "set `canvas.duration`")
  }
}
