import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookScene
import FlipbookTerminal
import Testing

@testable import FlipbookManual

private let manual = TerminalManual(Topic.language)

struct TopicTests {
  @Test func anEntryComesFromTheDeclaration() throws {
    #expect(
      try manual.entry(for: "move", on: TextPage(width: 50)) == """
        move (transition)

        Comes from an edge and goes back to it, by its own
        width or height.

        Example:
          move: bottom

        Parameters:
          edge       Where it is when away.
                     top leading bottom trailing; default
                     leading
          animation  Its own pace, in place of the
                     change's.
                     animation

        """)
  }

  @Test func aSharedNameShowsEveryMeaning() throws {
    let text = try manual.entry(for: "opacity", on: TextPage(width: 80))
    #expect(["modifier", "transition", "function"].allSatisfy { text.contains("opacity (\($0))") })
  }

  @Test(arguments: [
    ("blur-fade", "did you mean `blurFade`?"), ("VStack", "did you mean `vstack`?"), ("fps", "see `canvas`"),
    ("arGrad", "`linearGradient`"), ("", "lists what it has"),
  ])
  func anUnknownNameGetsAHint(name: String, hint: String) throws {
    let error = try #require(throws: UsageError.self) { try manual.entry(for: name, on: TextPage(width: 80)) }
    #expect(error.diagnostic.hint?.contains(hint) == true)
  }

  /// The checker's hint for a stray key lists those that it knows.
  @Test(arguments: [
    ("show", "body: {text: a, show: {at: 1, zzzzzz: 1}}"),
    ("repeated entry", "timeline: [{forEach: {zzzzzz: 1}}]"),
    ("repeated slide", "body: {sequence: [{forEach: {zzzzzz: 1}}]}"),
    ("component", "components: {a: {zzzzzz: 1}}"), ("effect", "effects: {a: {zzzzzz: 1}}"),
    ("transition definition", "transitions: {a: {zzzzzz: 1}}"), ("declaration", "params: {a: {type: bool, zzzzzz: 1}}"),
    ("track", "body: {color: {initial: red, zzzzzz: 1}}"),
    ("keyframe", "body: {color: {initial: red, keyframes: [{zzzzzz: 1}]}}"), ("view", "body: {text: a, zzzzzz: 1}"),
  ])
  func theGrammarHasTheCheckersKeys(mapping: String, scene: String) throws {
    let file = SourceFile(path: "scene.yaml", text: "canvas: {width: 9, height: 9}\n" + scene)
    let hint = try #require(
      onDeepStack { try CompiledScene.load(file) }.diagnostics.first { $0.message.contains("zzzzzz") }?.hint)
    let described = (Grammar.mappings[mapping] ?? Grammar.viewKeys).map(\.name)
    #expect(hint.matches(of: /`(\w+)`/).map { String($0.1) }.sorted() == described.sorted())
  }
}
