import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import Testing

@Suite struct CaptionTests {
  private static let pill: String =
    "{font: 16}, {multilineTextAlignment: center}, {foregroundStyle: white}, {padding: 6}, {background: black}, {tag: pill}"
  private let folder: Scratch

  init() throws {
    folder = try Scratch()
    try folder.write(
      "t.vtt",
      "WEBVTT\n\n00:01.000 --> 00:02.000\nOffice <00:01.600>hours\n\n00:03.000 --> 00:03.500\nWe never close at all")
  }

  private func stage(_ body: String, canvas: String = "") throws -> Stage {
    try Stage(source: "canvas: {width: 200, height: 100, \(canvas)}\nbody: \(body)", path: folder.path("scene.yaml"))
  }

  @Test func aCaptionIsItsTextAndLeavesNothingBetweenCues() throws {
    let captions = try stage("{captions: t.vtt, modifiers: [\(Self.pill)]}")
    let text = try stage("{text: Office hours, modifiers: [\(Self.pill)]}").frame()
    #expect(try [1, 1.99].allSatisfy { try captions.frame(at: $0) == text })
    #expect(try [0, 0.99, 2, 2.9].allSatisfy { try captions.frame(at: $0).isFlat })
    #expect(captions.compiled.frameCount == 105)
  }

  @Test(arguments: [(1.0, "red", "white"), (1.59, "red", "white"), (1.6, "white", "red")])
  func theSpokenWordChangesOnlyItsColour(time: Double, first: String, second: String) throws {
    let spans = "[{text: 'Office ', foregroundStyle: \(first)}, {text: hours, foregroundStyle: \(second)}]"
    let captions = try stage("{captions: {file: t.vtt, highlight: red}, modifiers: [\(Self.pill)]}")
    #expect(try captions.frame(at: time) == stage("{text: \(spans), modifiers: [\(Self.pill)]}").frame())
  }

  @Test func captionsKeepTheirSlidesTimeAndTheirOwnOffset() throws {
    let view = "{captions: {file: t.vtt, at: -1.5s}, modifiers: [\(Self.pill)]}"
    let slides = try stage(
      "{sequence: {animation: none, slides: [{duration: 1.1s, view: spacer}, {duration: 1.8s, view: \(view)}]}}")
    #expect(try [1, 1.1, 1.59, 1.6, 2.6].map { try slides.opacity("pill", at: $0) } == [nil, 1, 1, nil, 1])
    #expect(slides.compiled.frameCount == 87)
  }

  @Test func anAnimationPlaysTheTransition() throws {
    let fading = try stage("{captions: {file: t.vtt, animation: {linear: 0.4s}}, modifiers: [\(Self.pill)]}")
    #expect(try isClose([1.1, 1.5, 2.3].compactMap { try fading.opacity("pill", at: $0) }, [0.25, 1, 0.25]))
  }

  @Test func wrappedLinesAreBalanced() throws {
    let modifiers = "modifiers: [{font: 16}, {tag: words}, {frame: {width: 145}}]"
    let (plain, even) = (
      try stage("{text: We never close at all, \(modifiers)}").rect("words"),
      try stage("{captions: t.vtt, \(modifiers)}").rect("words", at: 3)
    )
    #expect(even.height == plain.height && even.width < 0.7 * plain.width)
  }

  @Test func lintFindsOnlyWhatIsWrongWithCaptions() throws {
    func rules(_ modifiers: String, duration: Double) throws -> [String] {
      let body = "{captions: {file: t.vtt, highlight: yellow, maxWords: 4}, modifiers: [\(modifiers)]}"
      let path = try folder.write(
        "scene.yaml", "canvas: {width: 200, height: 100, fps: 10, duration: \(duration)}\nbody: \(body)")
      return try onDeepStack { try Linter().findings(at: path) }.map(\.rule).withoutRepeats
    }
    #expect(try rules(Self.pill, duration: 4) == [])
    #expect(try rules(Self.pill, duration: 2.5) == ["event-after-end"])
    #expect(try rules("{foregroundStyle: white}", duration: 4) == ["low-contrast"])
  }

  private func captions(_ cues: String..., more: String = "") throws -> Stage {
    try folder.write("t.srt", cues.map { "00:00,000 --> 00:01,000\n\($0)\n\n" }.joined())
    return try stage("{captions: t.srt, modifiers: [\(Self.pill), \(more)]}")
  }

  @Test func emphasisShows() throws {
    let spans = "[{text: 'a '}, {text: b, font: {italic: true}}, {text: ' '}, {text: c, font: {weight: bold}}]"
    #expect(try captions("a <i>b</i> <b>c</b>").frame() == stage("{text: \(spans), modifiers: [\(Self.pill)]}").frame())
    #expect(try captions("<u>a</u>").frame() != captions("a").frame())
  }

  @Test func aCueAtTheTopStandsAsFarFromItAsTheOthersFromTheBottom() throws {
    let low = "{padding: 8}, {frame: {maxHeight: infinity, alignment: bottom}}"
    let high = try stage("{text: Sign, modifiers: [\(Self.pill), \(low.replacing("bottom", with: "top"))]}").frame()
    #expect(try captions(#"{\an8}Sign"#, more: low).frame() == high)
  }
}
