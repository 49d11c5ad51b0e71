import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import Testing

/// A scene with a canvas of 100 × 100 points at its end, unless it has its own.
func file(_ source: String) -> SourceFile {
  SourceFile(
    path: "test.yaml", text: source + (source.contains("canvas:") ? "" : "\ncanvas: {width: 100, height: 100}"))
}

func options(setting overrides: [String: String]) -> SceneOptions {
  var options = SceneOptions()
  options.overrides = overrides
  options.root = .anywhere
  return options
}

func lint(_ source: String, set overrides: [String: String] = [:]) throws -> [Diagnostic] {
  try onDeepStack { try CompiledScene.lint(file(source), options: options(setting: overrides)) }
}

/// Throws the scene's first error.
func compiled(_ source: String, set overrides: [String: String] = [:]) throws -> CompiledScene {
  let (compiled, diagnostics) = try onDeepStack {
    try CompiledScene.load(file(source), options: options(setting: overrides))
  }
  if let error = diagnostics.first(where: { $0.severity == .error }) { throw error }
  return try #require(compiled)
}

extension CompiledScene {
  func tags(at seconds: Double = 0) throws -> [String] {
    try onDeepStack { try inspect(at: Fraction(approximating: seconds)).tags.keys.sorted() }
  }

  /// The rectangle of the view tagged `box`.
  func box(at seconds: Double = 0) throws -> Rect {
    try #require(try onDeepStack { try inspect(at: Fraction(approximating: seconds)).tags["box"]?.frame })
  }
}

/// A view whose tag shows the value of `expression`.
func probe(_ expression: String) -> String { "{rectangle: {}, modifiers: [{tag: \"${\(expression)}\"}]}" }

func evaluate(_ expression: String, with declarations: String = "", set overrides: [String: String] = [:]) throws
  -> String
{
  try #require(try compiled("\(declarations)\nbody: \(probe(expression))", set: overrides).tags().first)
}

/// Checks that `lint` gives exactly the findings that the scene's comments name, each with a hint.
///
/// `#  ^ rule` expects that rule at the caret's column of the nearest line above that is not such a comment. Words
/// after the rule must be in the message or the hint. `#<` stands for the first column.
func expectAnnotated(_ source: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
  var (expected, line) = ([(place: String, words: String)](), 0)
  for (index, text) in source.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
    guard let match = text.wholeMatch(of: /(#<|# *\^) (\S+) ?(.*)/) else {
      line = index + 1
      continue
    }
    expected.append(("\(line):\(match.1 == "#<" ? 1 : match.1.count) \(match.2)", String(match.3)))
  }
  let findings = try lint(source)
  let places = findings.map { "\($0.span?.line ?? 0):\($0.span?.column ?? 0) \($0.rule)" }
  #expect(places == expected.map(\.place), "\(findings.map(\.message))", sourceLocation: sourceLocation)
  for (finding, words) in zip(findings, expected.map(\.words)) {
    let hint = finding.hint ?? ""
    #expect(!hint.isEmpty, "\(finding.message)", sourceLocation: sourceLocation)
    #expect(
      words.isEmpty || "\(finding.message) \(hint)".contains(words), "\(finding.message); \(hint)",
      sourceLocation: sourceLocation)
  }
}
