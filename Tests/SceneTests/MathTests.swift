import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

struct MathTests {
  private func stage(_ keys: String, _ more: String = "", _ rest: String = "") throws -> Stage {
    try Stage(
      "[{math: {\(keys)}, modifiers: [{font: {size: 40}}]}, \(more)]", width: 300, height: 150, canvas: "duration: 3",
      rest)
  }

  /// Each is cut to its ink and compared in squares of 3 pixels, since Chromium rounds lines and baselines to pixels.
  @Test func aHundredFormulasLookAsKaTeXsDoInChromium() throws {
    let formulas = try String(contentsOf: testFolder.appending(path: "Goldens/formulas.txt"), encoding: .utf8).split(
      separator: "\n"
    ).map(String.init)
    let (width, height, columns) = (560, 200, 4)
    let scratch = try Scratch()
    let katex = "/usr/share/javascript/katex/katex"
    let page = try scratch.write(
      "page.html",
      """
      <!doctype html><meta charset=utf-8><link rel=stylesheet href=\(katex).css><script src=\(katex).js></script>
      <style>.katex {font-size: 32px !important} body {margin: 0; width: \(width * columns)px}
      div {float: left; width: \(width)px; height: \(height)px; display: flex; align-items: center; justify-content: center}</style>
      <body><script>for (const formula of \(JSON.array(formulas.map(JSON.string)).text))
      katex.render(formula, document.body.appendChild(document.createElement('div')), {displayMode: true, strict: false, output: 'html'})</script>
      """)
    let flags =
      "--headless --no-sandbox --disable-gpu --disable-lcd-text --font-render-hinting=none --virtual-time-budget=9000"
    let run = try ProgramOutput(
      of: "chromium",
      flags.split(separator: " ").map(String.init) + [
        "--window-size=\(width * columns),\(height * 26)", "--user-data-dir=" + scratch.path("profile"),
        "--screenshot=" + scratch.path("page.png"), "file://" + page,
      ], patience: 300, until: Cancellation())
    try #require(run.succeeded, "\(run.summary)")
    let sheet = try Frame(opaquePNG: URL(filePath: scratch.path("page.png")))
    for (index, formula) in formulas.enumerated() {
      let ours = try Stage(
        "{math: '\(formula.replacing("'", with: "''"))', modifiers: [{font: {size: 32}}]}", width: Double(width),
        height: Double(height)
      ).frame()
      let own = InkMap(ours, at: (0, 0), size: (width, height))
      let theirs = InkMap(sheet, at: (index % columns * width, index / columns * height), size: (width, height))
      #expect(abs(own.size.x - theirs.size.x) <= 2 && abs(own.size.y - theirs.size.y) <= 3, "\(formula)")
      #expect(own.strayShare(beside: theirs) < 0.02 && theirs.strayShare(beside: own) < 0.02, "\(formula)")
    }
  }

  @Test func itTakesTheFontsSizeAndTheForegroundStyle() throws {
    // A rule is given in ems.
    let frame = try Stage(#"{math: '\rule{2em}{0.5em}', modifiers: [{font: {size: 40}}, {foregroundStyle: '#f00'}]}"#)
      .frame()
    #expect(isClose([frame.redBounds.width, frame.redBounds.height, frame.ink.area / 80], [80, 20, 20], within: 0.05))
  }

  @Test func inALineOfTextItStandsOnTheBaselineAndTakesItsRoom() throws {
    func frame(_ spans: String) throws -> Frame {
      try Stage("{text: [{text: E}, \(spans){text: E}], modifiers: [{font: {size: 40}}]}", width: 300).frame()
    }
    let (plain, with) = (try frame(""), try frame(##"{math: '\color{#f00}\rule{2em}{0.2em}'}, "##))
    #expect(abs(with.bounds().width - plain.bounds().width - 2 * 40 * 1.21) <= 1.5)
    #expect(with.redBounds.maxY == plain.bounds().maxY)
  }

  @Test func aSymbolGlidesWithItsTag() throws {
    let rest = ##"""
      state: {f: '\textcolor{#f00}{x} + a'}
      timeline: [{at: 1, set: {f: '\frac{b}{b + \textcolor{#f00}{x}}'}, animation: {linear: 1}}]
      """##
    let stage = try stage(#"formula: "${f}", tags: {t: x}"#, probes("t"), rest)
    let ends = try [0, 2.5].map { try stage.frame(at: $0).redBounds }
    #expect((ends[1].center - ends[0].center).length > 40)
    for share in [0.25, 0.5, 0.8] {
      let expected = ends[0].center + (ends[1].center - ends[0].center) * share
      #expect((try stage.frame(at: 1 + share).redBounds.center - expected).length < 1.5)
      #expect((try #require(try stage.anchor("t", at: 1 + share)).center - expected).length < 1.5)
    }
  }

  @Test func progressWritesItFromTheLeft() throws {
    let edges = try [0, 0.3, 0.6, 1].map {
      try stage("formula: 'a + b + c + d', progress: \($0)").frame().bounds().maxX
    }
    #expect(edges[0] == 0 && zip(edges, edges.dropFirst()).allSatisfy { $1 > $0 + 10 })
  }

  @Test func bracesAndBackslashesDrawNoWarning() throws {
    #expect(try Stage(#"{math: '\frac{x}{\nu}'}"#, "params: {x: 1}").warnings.isEmpty)
  }

  @Test(
    arguments: [
      (#"'a + \fract{1}{2}'"#, #"no command `\fract`"#, 18), (#"'\frac{1}'"#, #"\frac"#, 14),
      (#""\frac12""#, #"`\frac`"#, 13),
      (#"'\input{/etc/passwd}'"#, #"`\input`"#, 14), (#"'\includegraphics{a.png}'"#, #"\includegraphics"#, 14),
      (#"'\begin{matrics}\end{matrics}'"#, "matrics", nil), (#"'\color{plaid} x'"#, "`plaid`", 13),
      (#"'\def\a{\a}\a'"#, "expansions", nil), (#"'\def\a#1{\a{#1#1}}\a x'"#, "never ends", nil),
      (#"'\edef\a{x}\edef\a{\a\a}'"#, #"\edef"#, 14),
      ("'" + String(repeating: "{", count: 20_000) + "'", "too deeply", nil),
    ] as [(String, String, Int?)])
  func aSlipIsAnErrorAtItsPlace(formula: String, message: String, column: Int?) throws {
    let error = try firstError(in: "canvas: {width: 200, height: 100}\nbody: {math: \(formula)}")
    #expect(error.message.contains(message) && error.span?.line == 2, "\(error.message)")
    if let column { #expect(error.span?.column == column + 1) }
  }
}

/// Which squares of a picture have ink, from the top left of all its ink.
private struct InkMap {
  let size: SIMD2<Int>
  private let squares: Set<SIMD2<Int>>

  init(_ frame: Frame, at origin: (x: Int, y: Int), size: (width: Int, height: Int)) {
    var dark: [SIMD2<Int>] = []
    frame.pixels.withUnsafeBufferPointer { pixels in
      for y in 0..<size.height {
        var (x, place) = (0, ((origin.y + y) * frame.width + origin.x) * 4)
        while x < size.width {
          if pixels[place + 2] < 200 || pixels[place] < 200 { dark.append(SIMD2(x, y)) }
          (x, place) = (x + 1, place + 4)
        }
      }
    }
    let corner = SIMD2(dark.map(\.x).min() ?? 0, dark.first?.y ?? 0)
    self.size = SIMD2((dark.map(\.x).max() ?? 0) - corner.x, (dark.last?.y ?? 0) - corner.y)
    squares = Set(dark.map { SIMD2(($0.x - corner.x) / 3, ($0.y - corner.y) / 3) })
  }

  /// Of its squares, those with none of the other's at or beside them.
  func strayShare(beside other: InkMap) -> Double {
    let strays = squares.count { own in
      !(0..<9).contains { other.squares.contains(SIMD2(own.x + $0 % 3 - 1, own.y + $0 / 3 - 1)) }
    }
    return Double(strays) / Double(squares.count)
  }
}
