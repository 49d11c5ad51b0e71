import FlipbookCore
import Testing

/// A scene that shows one file over 100 × 100 points.
struct FileStage {
  let scratch: Scratch
  let source: String

  init(_ view: String, _ text: String, keys: String = "", more: String = "", rest: String = "", beside: String = "")
    throws
  {
    scratch = try Scratch()
    try scratch.write("a", text)
    source = """
      canvas: {width: 100, height: 100, duration: 9}
      body: {zstack: [{\(view): {file: a, resizable: true, \(keys)}, modifiers: [\(more)]}, \(beside)]}
      \(rest)
      """
  }

  init(svg: String, keys: String = "", more: String = "", rest: String = "", beside: String = "") throws {
    let text = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 50 50'>\(svg)</svg>"
    try self.init("image", text, keys: keys, more: more, rest: rest, beside: beside)
  }

  var stage: Stage { get throws { try Stage(source: source, path: scratch.path("scene.yaml")) } }
  var error: Diagnostic { get throws { try firstError(in: source, path: scratch.path("scene.yaml")) } }
  func frame(at time: Double = 0) throws -> Frame { try stage.frame(at: time) }
}

struct SVGTests {
  private let whole = "width='50' height='50'"

  @Test(arguments: [
    ("width='1in' height='30pt'", 96.0, 40.0), ("viewBox='5 5 24 12'", 24, 12),
    ("width='48' viewBox='0 0 24 12'", 48, 24),
    ("width='100%' height='100%' viewBox='0 0 7 9'", 7, 9), ("", 300, 150),
  ])
  func hasANaturalSize(attributes: String, width: Double, height: Double) throws {
    let size = try FileStage("image", "<svg \(attributes)/>", more: "fixedSize, {tag: a}").stage.rect("a").size
    #expect(isClose([size.width, size.height], [width, height]))
  }

  @Test(arguments: [
    (
      "<rect class='a' WHOLE/><style>:root{--b:#123} g rect, .a:not(.c){fill:var(--x, var(--b))}</style>",
      [17.0, 34, 51]
    ),
    ("<rect id='a' WHOLE style='fill:red'/><style>#a{fill:blue} rect{fill:teal !important}</style>", [0, 128, 128]),
    ("<rect WHOLE fill='red' style='fill:nonsense'/>", [255, 0, 0]),
    ("<rect WHOLE fill='oklch(62.8% 0.2577 29.23)'/>", [255, 0, 0]),
    ("<rect WHOLE fill='hsl(210 100% 40% / 0.5)'/>", [127.5, 178.5, 229.5]),
    ("<rect WHOLE fill='lab(54.29 80.8 69.89)'/>", [255, 0, 0]),
    ("<symbol id='s' opacity='0.2'><rect WHOLE/></symbol><use href='#s'/>", [204, 204, 204]),
    ("<mask id='m'><rect WHOLE fill='lime'/></mask><rect WHOLE mask='url(#m)'/>", [72.6, 72.6, 72.6]),
    ("<rect WHOLE fill='#f80' filter='invert(1)'/>", [0, 119, 255]),
    (
      "<filter id='f'><feComponentTransfer><feFuncR type='linear' slope='0.5'/></feComponentTransfer></filter><rect WHOLE fill='red' filter='url(#f)'/>",
      [187.5, 0, 0]
    ),
  ])
  func coloursAreThoseOfTheStandard(body: String, color: [Double]) throws {
    #expect(try isClose(FileStage(svg: body.replacing("WHOLE", with: whole)).frame()[50, 50], color, within: 1.6))
  }

  @Test(arguments: ["pad", "repeat", "reflect"]) func aFocalGradientFollowsItsCircles(spread: String) throws {
    let stops = "<stop stop-color='red'/><stop offset='1' stop-color='blue'/>"
    let frame = try FileStage(
      svg:
        "<radialGradient id='g' fx='0.4' r='0.2' spreadMethod='\(spread)'>\(stops)</radialGradient><rect \(whole) fill='url(#g)'/>"
    ).frame()
    // Along the axis the circles reach 30 points further to the right with each step.
    for x in [50, 62, 80, 95] {
      let place = (Double(x) + 0.5 - 40) / 30
      let share = place < 1 ? place : ["pad": 1, "repeat": place - 1][spread] ?? 2 - place
      #expect(isClose(frame[x, 50], [255 * (1 - share), 0, 255 * share], within: 2))
    }
  }

  @Test(arguments: [
    (
      "<rect x='10' y='10' width='20' height='10' transform='rotate(90)' style='transform-origin:center;transform-box:fill-box'/>",
      [30.0, 10, 20, 40]
    ),
    (
      "<path d='M1 5H4' stroke='#000' stroke-width='6' transform='scale(5)' vector-effect='non-scaling-stroke'/>",
      [10, 47, 30, 6]
    ),
    (
      "<clipPath id='a'><rect width='20' height='50'/></clipPath><clipPath id='b' clip-path='url(#a)'><rect x='5' y='5' width='40' height='10'/></clipPath><rect width='50' height='50' clip-path='url(#b)'/>",
      [10, 10, 30, 20]
    ),
    (
      "<filter id='f' width='3' height='3'><feDropShadow dx='10' dy='5' stdDeviation='0'/></filter><rect width='10' height='10' filter='url(#f)'/>",
      [0, 0, 40, 30]
    ),
    (
      "<filter id='f' x='-9' y='-9' width='19' height='19'><feMorphology operator='dilate' radius='12 3'/></filter><rect x='20' y='20' width='5' height='5' filter='url(#f)'/>",
      [16, 34, 58, 22]
    ),
    (
      "<marker id='m' orient='auto' overflow='visible'><rect width='5' height='2'/></marker><path d='M20 0V20' marker-end='url(#m)'/>",
      [36, 40, 4, 10]
    ),
    (
      "<pattern id='p' width='30' height='40' patternUnits='userSpaceOnUse'><rect x='2' y='2' width='5' height='5'/></pattern><rect width='50' height='50' fill='url(#p)'/>",
      [4, 4, 70, 90]
    ),
    ("<path d='M5 5H20V20H5Z L oops'/>", [10, 10, 30, 30]),
  ])
  func inkLiesWhereTheStandardPutsIt(body: String, bounds: [Double]) throws {
    #expect(try isClose(FileStage(svg: body).frame().bounds().numbers, bounds, within: 1))
  }

  @Test func textTakesItsPlacesItsBaselineAndItsPath() throws {
    func ink(_ body: String) throws -> Rect {
      try FileStage(svg: "<g font-family='Inter' font-size='10'>\(body)</g>").frame().bounds()
    }
    let plain = try ink("<text x='5' y='20'>H</text>")
    #expect(abs(plain.maxY - 40) <= 1 && abs(plain.height - 20 * 0.727) <= 1.5)
    #expect(
      try isClose(
        ink("<text x='5 30' y='20 40'>HH</text>").numbers, plain.union(plain.offset(by: Point(x: 50, y: 40))).numbers))
    #expect(try abs(ink("<text y='25' dominant-baseline='central'>H</text>").center.y - 50) <= 1)
    let turned = try ink("<path id='p' d='M20 5V50'/><text><textPath href='#p'>H</textPath></text>")
    #expect(isClose(turned.numbers, [40, plain.minX, plain.height, plain.width], within: 1))
    let label = "<div xmlns='http://www.w3.org/1999/xhtml' style='text-align:center;line-height:50px'>H</div>"
    #expect(try (ink("<foreignObject \(whole)>\(label)</foreignObject>").center - Point(x: 50, y: 50)).length <= 1.5)
  }

  @Test func currentColorIsTheForegroundStyle() throws {
    let stage = try FileStage(svg: "<rect \(whole) fill='currentColor'/>", more: "{foregroundStyle: '#369'}")
    #expect(try stage.frame()[50, 50] == [51, 102, 153])
  }

  @Test func entitiesAndALongPhotoAreRead() throws {
    var pixel = Frame(width: 1, height: 1)
    pixel.pixels = [0, 255, 0, 255]
    let address = pixel.dataURL().replacing(",", with: "," + String(repeating: " ", count: 11 << 20))
    let text = "<!DOCTYPE svg [<!ENTITY n '50'>]><svg viewBox='0 0 &n; &n;'><image \(whole) href='\(address)'/></svg>"
    #expect(try FileStage("image", text).frame()[50, 50] == [0, 255, 0])
  }

  @Test(arguments: [
    ("<image href='photo.png'/>", "`photo.png`", "links"),
    ("<style>@import 'fonts.css';</style>", "`fonts.css`", "links"),
    ("<style>@font-face{font-family:Own}</style><text font-family='Own'>a</text>", "`Own`", "fonts"),
    ("<foreignObject width='9' height='9'><table/></foreignObject>", "`<table>` on line 1", "foreignObject"),
    ("<rect id='r' width='9' height='9' stroke-width='calc(1px + 2%)'/>", "calc(", "r"),
    ("<rect id='r' width='9' height='9' fill='rgb(from red b g r)'/>", "(from", "r"),
    ("<style>g:has(circle) rect{fill:red}</style>", ":has(", "selectors"),
  ])
  func whatIsNotDrawnIsAnErrorUntilItIsWaived(body: String, words: String, name: String) throws {
    let error = try FileStage(svg: body).error
    #expect(error.rule == "undrawn-feature" && error.message.contains(words) && error.span?.line == 2)
    _ = try FileStage(svg: body, keys: "ignoring: [\(name)]").frame()
  }

  @Test(arguments: [
    ("<svg><g></svg>", "well formed"), ("<svg width='0' height='5'/>", "size"),
    ("<svg width='1e9' height='5'/>", "size"),
  ])
  func aBrokenFileIsAnError(text: String, words: String) throws {
    #expect(try FileStage("image", text).error.message.contains(words))
  }

  // MARK: Parts

  private let logo = """
    <g transform='scale(0.5 -0.5)'><rect id='dot' x='20' y='-40' width='20' height='20' fill='red'/></g>
    <path class='line' d='M5 40H45' stroke='#000' stroke-width='2'/>
    """

  @Test func aPartMovesInTheFilesUnitsAboutItsOwnBounds() throws {
    let stage = try FileStage(svg: logo, keys: "parts: {dot: [{scaleEffect: 2}, {offset: {x: time * 10, y: 5}}]}")
    #expect(try stage.frame(at: 2).redBounds.numbers == [50, 20, 40, 40])
  }

  @Test func aPartIsRecolouredTrimmedAndFaded() throws {
    let parts = "parts: {dot: {if: not on}, line: {stroke: '#00f', trim: [0, 0.5 if on else 1]}}"
    let frame = try FileStage(svg: logo, keys: parts, rest: toggling(at: 1)).frame(at: 1.5)
    #expect(isClose(frame[30, 30], [255, 127.5, 127.5], within: 1))
    #expect(frame.bounds { $0[0] < 9 && $0[2] > 250 }.numbers == [10, 78, 60, 4])
  }

  @Test func aPartIsATagAndAMisspeltOneIsAnError() throws {
    #expect(
      try FileStage(svg: logo, keys: "parts: {dot: []}", beside: probes("dot")).stage.anchor("dot")?.numbers == [
        20, 20, 20, 20,
      ])
    #expect(try FileStage(svg: logo, keys: "parts: {lines: []}").error.hint == "did you mean `line`?")
  }

  @Test func drawingInGoesFromNothingToAllInOrder() throws {
    let stage = try FileStage(svg: logo, keys: "drawIn: time")
    #expect(try stage.frame().isFlat && stage.frame(at: 1) == FileStage(svg: logo).frame())
    let early = try stage.frame(at: 0.24).bounds()
    #expect(!early.isEmpty && early.maxY < 50)
  }
}
