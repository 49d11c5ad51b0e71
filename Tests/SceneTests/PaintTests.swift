import FlipbookCore
import Foundation
import Testing

/// Pixel values against formulas.
struct PaintTests {
  private static let base: [Double] = [200, 100, 50]
  private static let luma: Double = 0.213 * 200 + 0.715 * 100 + 0.072 * 50
  private static let filters: [(String, [Double])] = [
    ("{opacity: 0.25}", base.map { $0 / 4 + 191.25 }), ("colorInvert", base.map { 255 - $0 }),
    ("{brightness: 0.2}", base.map { $0 + 51 }), ("{contrast: 0.5}", base.map { $0 / 2 + 63.75 }),
    ("{grayscale: 1}", [luma, luma, luma]), ("{saturation: 0.5}", base.map { ($0 + luma) / 2 }),
    ("{hueRotation: 180}", base.map { 2 * luma - $0 }), ("{colorMultiply: '#ff8000'}", [200, 50.2, 0]),
    ("{mask: {color: black.opacity(0.5)}}", base.map { $0 / 2 + 127.5 }), ("hidden", [255, 255, 255]),
  ]
  private static let blends: [(String, [Double])] = [
    ("multiply", base.map { $0 * 0.4 }), ("screen", base.map { 255 - (255 - $0) * 0.6 }),
    ("difference", base.map { abs($0 - 102) }), ("darken", [102, 100, 50]), ("plusLighter", [255, 202, 152]),
  ]

  private func middle(of body: String, _ rest: String = "", at time: Double = 0) throws -> [Double] {
    try Stage(body, width: 21, height: 21, rest).frame(at: time)[10, 10]
  }

  @Test(arguments: filters) func filter(modifier: String, expected: [Double]) throws {
    #expect(isClose(try middle(of: "{color: '#c86432', modifiers: [\(modifier)]}"), expected, within: 1))
  }

  @Test(arguments: blends) func blend(mode: String, expected: [Double]) throws {
    let body = "{zstack: [{color: '#c86432'}, {color: '#666666', modifiers: [{blendMode: \(mode)}]}]}"
    #expect(isClose(try middle(of: body), expected, within: 1))
  }

  @Test func aGroupFadesAsOnePicture() throws {
    let body = "{zstack: [{color: '#00f'}, {color: '#f00'}], modifiers: [{opacity: 0.5}]}"
    #expect(isClose(try middle(of: body), [255, 127.5, 127.5], within: 1))
  }

  @Test func coloursBlendInOklab() throws {
    let halfway = [140.0, 83, 162]
    #expect(isClose(try middle(of: "{linearGradient: ['#f00', '#00f']}"), halfway, within: 1.5))
    #expect(
      isClose(
        try middle(of: "{color: \"rgb(0, 0, 1) if on else rgb(1, 0, 0)\"}", toggling(at: 0), at: 0.5), halfway,
        within: 1))
  }

  private static let disc: Double = .pi * 400
  /// Its sides are a quarter of the viewer's distance nearer and farther.
  private static let trapezium: Double = 300 * 3.0.squareRoot() * pow(4 / 3 + 0.8, 2)
  private static let areas: [(String, Double)] = [
    ("{circle: black}", disc), ("{ellipse: black}", disc * 1.5),
    ("{roundedRectangle: {cornerRadius: 10, corners: circular}}", 2000 + disc / 4),
    ("{rectangle: {stroke: {lineWidth: 4}}}", 800), ("{rectangle: {strokeBorder: {lineWidth: 4}}}", 736),
    ("{rectangle: {strokeBorder: {lineWidth: 100}}}", 2400), ("{circle: {strokeBorder: {lineWidth: 100}}}", disc),
    ("{circle: {stroke: {lineWidth: 4}, trim: [0.25, 0.5]}}", disc / 10),
    ("{path: {data: M0 0 H3 V2 Z, viewBox: [0, 0, 3, 2]}}", 1200),
    ("{color: black, modifiers: [{clipShape: circle}]}", disc),
    ("{color: clear, modifiers: [{border: {content: black, width: 2}}]}", 384),
    ("{color: black, modifiers: [{rotation3DEffect: {angle: 60, perspective: 0}}]}", 1200),
    ("{color: black, modifiers: [{rotation3DEffect: 30}]}", trapezium),
  ]

  @Test(arguments: areas)
  func aShapeCoversItsArea(view: String, area: Double) throws {
    let frame = try Stage("{zstack: [\(view)], modifiers: [{frame: {width: 60, height: 40}}]}", width: 100).frame()
    #expect(abs(frame.ink.area / area - 1) < 0.01)
  }

  @Test(arguments: ["{blur: 6}", "{shadow: {radius: 6, color: black}}"]) func theRadiusIsSigma(modifier: String) throws
  {
    let frame = try Stage(box("a", 100, 900, more: modifier), height: 8).frame()
    for x in 150..<170 {
      let covered = erfc((Double(x) + 0.5 - 150) / (6 * 2.0.squareRoot())) / 2
      #expect(abs(frame[x, 4][0] - 255 * (1 - covered)) < 2)
    }
  }

  @Test func aMaterialBlursWhatIsBehindIt() throws {
    let halves =
      "{hstack: {spacing: 0, children: [{color: black}, {color: white}]}, modifiers: [{overlay: {material: thin}}]}"
    let frame = try Stage(halves).frame()
    let row = (0..<200).map { frame[$0, 50][1] }
    #expect(row[199] - row[0] > 100 && zip(row, row.dropFirst()).allSatisfy { abs($1 - $0) < 6 })
  }

  @Test func settledEdgesAreWholePixels() throws {
    let thirds = "{hstack: {spacing: 0, children: [{color: white}, {color: black}, {color: white}]}}"
    let frame = try Stage(thirds, width: 100).frame()
    #expect([32, 33, 66, 67].map { frame[$0, 9][0] } == [255, 0, 0, 255])
  }
}
