import FlipbookCore
import FlipbookLint
import FlipbookMovie
import FlipbookPlatform
import FlipbookScene
import Testing

/// What an expression of the param `rows` shows as, or the message of its fault.
private func shown(_ expression: String, of content: String, named name: String = "rows.csv") throws -> String {
  let folder = try Scratch()
  try folder.write(name, content)
  let path = try folder.write(
    "scene.yaml",
    "canvas: {width: 9, height: 9}\nparams:\n  rows: {file: \(name)}\n  out: \"=${\(expression)}\"\nbody: {text: '${out}'}"
  )
  let (movie, diagnostics) = try onDeepStack { try Movie.load(path) }
  guard let movie else {
    return diagnostics.map { "\($0.span?.line ?? 0): " + $0.message.replacing(folder.root + "/", with: "") }.joined()
  }
  #expect(diagnostics == [])
  return String(movie.performance.setting.scene.params[1].value.text.dropFirst())
}

private let table = """
  ID;First Name;Price (€);Share;Day;Guest
  007;${1 + 1};1.234,5;12%;2024-02-01;yes
  10;<b>Bo</b>;1,10;;2024-01-31;
  9;1984;2.000;5%;01/02/2024;FALSE
  """

@Test(arguments: [
  ("[r.id for r in rows]", "[007, 10, 9]"), ("[r.id + 1 for r in rows]", "[8, 11, 10]"),
  ("[r.price for r in sort(rows, 'price')]", "[1,10, 1.234,5, 2.000]"), ("sum([r.price for r in rows])", "3235.6"),
  ("[r.id for r in sort(rows, 'Share')]", "[10, 9, 007]"), ("max([r.share for r in rows if r.share != ''])", "0.12"),
  ("[rows[0].firstName, rows[1].first_name, rows[2]['First Name']]", "[${1 + 1}, <b>Bo</b>, 1984]"),
  ("[rows[0].id == 7, rows[0].id == '007', rows[0].id == '7', rows[0].id < rows[2].id]", "[true, true, false, true]"),
  ("[upper(r.firstName) + '!' for r in rows if not r.guest]", "[<B>BO</B>!, 1984!]"),
  ("[count(rows[0].id), slice(rows[0].id, 0, 2), '98' in rows[2].firstName, rows[0].id in [7]]", "[3, 00, true, true]"),
  ("[format(rows[0].price, ',.2f'), mix(rows[1].id, rows[2].id, 0.5), -rows[0].id]", "[1,234.50, 9.5, -7]"),
  ("rows[2].day", "01/02/2024"), ("rows[1].share * 2", "4: expected a number, found an empty cell at rows.csv:3"),
])
func aCellShowsAsTypedAndCountsAsANumber(expression: String, result: String) throws {
  #expect(try shown(expression, of: table) == result)
}

@Test func aNumberThatCouldBeEitherIsAnErrorOnlyAsANumber() throws {
  #expect(try shown("rows[0].b", of: "a;b\nx;1.234") == "1.234")
  #expect(try shown("rows[0].b * 1", of: "a;b\nx;1.234").hasPrefix("4: `1.234` at rows.csv:2 is ambiguous"))
  #expect(try shown("rows[0].b * 1", of: "a;b\n0.5;1.234") == "1.234")
  #expect(try shown("rows[0].b * 1", of: "a,b\nx,\"1,234\"") == "1234")
}

@Test func jsonAndSubtitlesLoadAsValues() throws {
  let json = #"{"All Items": [{"v": 1.10, "t": "${x} \ud83d\ude00", "n": null, "q": "5", "ok": true}]}"#
  #expect(
    try shown("[[i.v, i.v * 2, i.t, i.n == '', i.q * 2, i.ok] for i in rows.allItems]", of: json, named: "-é 1%:x.json")
      == "[[1.10, 2.2, ${x} 😀, true, 10, true]]")
  #expect(
    try shown("rows", of: "1\n00:00:01,000 --> 00:00:04,000\na bb", named: "t.srt")
      == "[{start: 1, end: 4, text: a bb, words: [{text: a, start: 1, end: 2}, {text: bb, start: 2, end: 4}]}]")
}

@Test func aBrokenFileIsBlamedOnTheSceneAndOnItsOwnLine() throws {
  #expect(try shown("rows", of: "a,b\n1,2\n3,4,5").hasPrefix("3: rows.csv:3: this row has 3 cells"))
  #expect(try shown("rows", of: "[\n1,\n2 3]", named: "r.json").hasPrefix("3: r.json:3: this is not valid JSON"))
}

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
    #expect(captions.movie.frameCount == 105)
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
    #expect(slides.movie.frameCount == 87)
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
}
