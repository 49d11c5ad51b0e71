import FlipbookCore
import Testing

@testable import FlipbookElements
@testable import FlipbookNotation

/// JetBrains Mono's columns are 0.6 em wide, and lines are 1.45 em apart.
struct CodeTests {
  private static let corner =
    "{font: {size: 20}}, {frame: {maxWidth: infinity, maxHeight: infinity, alignment: topLeading}}"

  private func stage(_ keys: String, probing tag: String? = nil, _ rest: String = "", height: Double = 150) throws
    -> Stage
  {
    try Stage(
      "[{code: {\(keys)}, modifiers: [\(Self.corner)]}, \(tag.map { probes($0) } ?? "")]", width: 300, height: height,
      canvas: "duration: 5", rest)
  }

  private func cells(_ column: Double, _ line: Double, _ width: Double, _ height: Double = 1) -> [Double] {
    [12 * column, 29 * line, 12 * width, 29 * height]
  }

  private func changing(_ texts: String..., at times: [Double] = [1]) -> String {
    let steps = zip(times, texts.dropFirst()).map { "{at: \($0), set: {text: \"\($1)\"}, animation: {linear: 1}}" }
    return "state: {text: \"\(texts[0])\"}\ntimeline: [\(steps.joined(separator: ", "))]"
  }

  @Test(arguments: [
    ("a.swift", "async let x = 1 // c", "kkkkk kkk - p n cc c"), ("a.py", "def f(): 'x'", "kkk fppp sss"),
    ("a.RS", "fn f() {}", "kk fpp pp"), ("Dockerfile", "FROM x", "kkkk k"), ("a.h", "int x;", "kkk -p"),
    ("notes.unheard", "def f()", "--- ---"), ("a.js", "'😀' + g(1)", "sss p fpnp"),
  ])
  func aFilesNameTellsItsLanguage(name: String, text: String, kinds: String) throws {
    var spelled = Array(repeating: Character(" "), count: text.count)
    for token in try Listing.of(text, language: SourceLanguage(ofFile: name), tabWidth: 4).lines[0].tokens {
      for place in token.offset..<token.offset + token.text.count {
        spelled[place] = token.kind == .text ? "-" : token.kind.rawValue.first ?? " "
      }
    }
    #expect(String(spelled) == kinds)
  }

  @Test func everyNameOfOursIsALanguageThatLexes() throws {
    let languages = try Set(
      (Array(LanguageNames.other.keys) + LanguageNames.files.values).map { try SourceLanguage(named: $0).name })
    #expect(languages.count > 45)
    for name in languages {
      #expect(try SourceLanguage(named: name).kinds(in: "a = \"b\"; <c d=\"1\"> #1\n+x").count == 24)
    }
  }

  @Test(arguments: [#""a\tb""#, #""abc\tb""#, #""漢字b""#, #""😀  b""#, #""e\u0301   b""#])
  func tabsAndWideCharactersKeepToTheColumns(text: String) throws {
    let rect = try stage("text: \(text), tags: {t: b}", probing: "t").anchor("t")
    #expect(rect.map { $0.maxX } == 60)
  }

  @Test func aFileIsOnlyTextHoweverItWasSaved() throws {
    let scratch = try Scratch()
    func frame(_ text: String) throws -> Frame {
      try scratch.write("a.js", text)
      return try Stage(
        source: "canvas: {width: 200, height: 100}\nbody: {code: {file: a.js}}", path: scratch.path("scene.yaml")
      ).frame()
    }
    let clean = try frame("f(`${x}`)\n    g()")
    #expect(try frame("\u{FEFF}f(`${x}`)\r\n\tg()\r\n") == clean)
    #expect(try Stage(#"{code: {text: "f(`$${x}`)\n    g()", language: js}}"#).frame() == clean)
  }

  @Test func tagsNameWholeTokensAndLines() throws {
    let text = #"text: "print(x in y)\n  x = 1\nz""#
    for (tag, expected) in [
      ("in", cells(8, 0, 2)), ("{text: x, occurrence: 2}", cells(2, 1, 1)), ("{text: x, line: 2}", cells(2, 1, 1)),
      ("x in y", cells(6, 0, 6)), ("2", cells(2, 1, 5)), ("[2, 3]", cells(0, 1, 7, 2)),
    ] {
      #expect(
        isClose(try stage("\(text), tags: {t: \(tag)}", probing: "t").anchor("t")?.numbers ?? [], expected), "\(tag)")
    }
  }

  @Test(arguments: [0.25, 0.5, 0.75]) func aSharedTokenGlidesWithItsTagAndDoesNotDim(share: Double) throws {
    let keys = ##"text: "${text}", language: python, colors: {keyword: "#f00", text: "#fff"}, tags: {t: return}"##
    let stage = try stage(keys, probing: "t", changing("return", #"a\nb\n    return"#))
    #expect(isClose(try stage.anchor("t", at: 1 + share)?.numbers ?? [], cells(4 * share, 2 * share, 6), within: 1e-3))
    let (before, now) = (try stage.frame().ink, try stage.frame(at: 1 + share).ink)
    #expect(
      isClose(
        [now.x - before.x, now.y - before.y, now.area / before.area * 10], [48 * share, 58 * share, 10], within: 0.15))
  }

  @Test func anInterruptedChangeGoesOnFromWhereItIs() throws {
    let stage = try stage(#"text: "${text}""#, changing("one two", #"zero\n  one two"#, "two one three", at: [1, 1.4]))
    #expect(try stage.frame(at: 1.4 - 1e-4).distance(to: stage.frame(at: 1.4 + 1e-4)) <= 40)
    #expect(try stage.frame(at: 3) == self.stage("text: two one three").frame())
  }

  @Test func aTokenThatIsNotThereYetHasNoAnchor() throws {
    let stage = try stage(#"text: "${text}", tags: {t: new}"#, probing: "t", changing("old", "old new"))
    #expect(try stage.anchor("t") == nil)
    #expect(try stage.anchor("t", at: 2.5)?.numbers == cells(4, 0, 3))
  }

  @Test func focusDimsTheRestAndScrollsToItsLines() throws {
    let text = (1...40).map { $0 == 30 ? "x" : "m" }.joined(separator: #"\n"#)
    let stage = try stage("text: \"\(text)\", colors: {text: black}, focus: [30], tags: {t: x}", probing: "t")
    // Five lines fit, and it is the middle one.
    #expect(try stage.anchor("t")?.numbers == cells(0, 2, 1))
    let rows = try stage.frame().darkness
    let ink = (0..<5).map { rows[($0 * 29 * 300)...].prefix(29 * 300).reduce(0, +) }
    let whole = try self.stage("text: m, colors: {text: black}").frame().ink.area
    #expect(isClose([0, 1, 3, 4].map { ink[$0] / whole }, [0.3, 0.3, 0.3, 0.3], within: 0.01))
  }

  @Test func progressTypesGlyphByGlyph() throws {
    let typed = try stage(#"text: "ab c\n  def", colors: {function: clear}, progress: 0.7"#).frame()
    #expect(try typed == stage(#"text: "ab c\n  d""#).frame())
  }

  @Test func aRangeOfLinesLosesItsIndentationAndKeepsItsContext() throws {
    let part = try stage(#"text: "/*\n    if\n      x\n*/", language: c, lines: [2, 3], colors: {comment: black}"#)
      .frame()
    #expect(try part == stage(#"text: "if\n  x", colors: {text: black}"#).frame())
  }

  @Test(arguments: 1...12) func itFitsWhatItIsOffered(seed: Int) throws {
    var random = SeededGenerator(seed: UInt64(seed))
    let (columns, lines) = (random.number(30...150), random.number(1...60))
    let text = Array(repeating: String(repeating: "m", count: columns), count: lines).joined(separator: #"\n"#)
    let rect = try Stage(
      "{code: {text: \"\(text)\", window: \(seed % 2 == 0)}, modifiers: [{font: {size: 40}}, {tag: a}]}", width: 640,
      height: 360
    ).rect("a")
    #expect(rect.width <= 640 && rect.height <= 360)
    #expect(max(rect.width / 640, rect.height / 360) > 0.88)
  }

  @Test(arguments: 1...20) func tokensAreMatchedOnlyOnceAndWithTheirLike(seed: Int) {
    var random = SeededGenerator(seed: UInt64(seed))
    func layout() -> TokenLayout {
      TokenLayout(
        (0..<random.number(0...12)).flatMap { line in
          (0..<random.number(0...6)).map { _ in
            let key = random.number(0...7)
            return TokenLayout.Token(
              key: Digest().adding(key), kind: key < 3 ? .mark : .word, line: line, frame: .zero, color: nil,
              shape: TokenShape([]))
          }
        })
    }
    let (old, new) = (layout(), layout())
    let pairs = TokenMatch(from: old, to: new).sources.enumerated().compactMap { place, source in
      source.map { ($0, place) }
    }
    #expect(Set(pairs.map(\.0)).count == pairs.count)
    #expect(pairs.allSatisfy { old.tokens[$0].key == new.tokens[$1].key })
  }

  @Test func everyThemeIsLegible() {
    func light(_ color: Color) -> Double {
      0.05 + 0.2126 * Color.decode(color.red) + 0.7152 * Color.decode(color.green) + 0.0722 * Color.decode(color.blue)
    }
    for name in CodeTheme.Name.allCases {
      for theme in [CodeTheme(name, in: .light), CodeTheme(name, in: .dark)] {
        for kind in SyntaxKind.allCases {
          let ratio = light(theme[kind]) / light(theme.background)
          #expect(max(ratio, 1 / ratio) >= 4.5, "\(name) \(kind)")
        }
      }
    }
  }

  @Test(arguments: [
    ("text: a, language: pyton", "no language `pyton`"), ("text: a, tags: {t: b}", "`b`, which is not in the code"),
    ("text: a, focus: 2-5", "`-3` is no line"), ("text: a, focus: [2]", "line 2 is not there"),
    ("language: c", "`text` or `file`"),
    ("text: a, colors: {keywords: red}", "no `keywords`"), ("file: none.py", "cannot read"),
    ("file: /etc/passwd", "outside"),
  ])
  func aSlipIsAnErrorAtItsLine(keys: String, message: String) throws {
    let error = try firstError(in: "canvas: {width: 200, height: 100}\nbody: {code: {\(keys)}}")
    #expect(error.message.contains(message) && error.span?.line == 2, "\(error)")
  }

  @Test func otherLinesOfTheSameTextScrollAsTheyAre() throws {
    let text = #"text: "a\nb\na\nb\na", lineNumbers: false, lines: '[2, 5] if on else [1, 4]'"#
    let moving = try stage(text, toggling(at: 1)).frame(at: 1.5)
    #expect(try isClose([moving.bounds().minY], [stage("text: b").frame().bounds().minY + 14.5], within: 1))
  }

  @Test func aTokenThatLeavesFollowsItsLine() throws {
    let frame = try stage("text: '${text}'", changing("stay gone", #"\n\n\nstay"#)).frame(at: 1.125)
    let (moved, rest) = (frame.bounds { $0[0] < 230 }, try stage("text: stay gone").frame().bounds { $0[0] < 230 })
    #expect(isClose([moved.minY, moved.height], [rest.minY + 3 * 29 / 8, rest.height], within: 1.5))
  }

  @Test func aTagThatHasScrolledAwayIsAbsent() throws {
    let stage = try stage(
      #"text: "a\nb\nc\nd\ne", tags: {t: a}, focus: '[5] if on else [1]'"#, probing: "t", toggling(at: 1), height: 60)
    #expect(try stage.anchor("t") != nil && stage.anchor("t", at: 3) == nil)
  }

  @Test func magicMoveMovesTokensAsAChangeOfStateDoes() throws {
    func slide(_ text: String) -> String { "view: {code: \"\(text)\", modifiers: [{tag: a}, \(Self.corner)]}" }
    let slides =
      "{sequence: [{duration: 1, \(slide("one two"))}, {duration: 2, transition: magicMove, animation: {linear: 1}, \(slide("two one"))}]}"
    let (deck, state) = (
      try Stage(slides, width: 300, height: 150), try stage("text: '${text}'", changing("one two", "two one"))
    )
    #expect(try isClose(deck.frame(at: 1.25).bounds().numbers, state.frame(at: 1.25).bounds().numbers, within: 1))
  }
}
