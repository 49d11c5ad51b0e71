import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import Foundation
import Testing

/// The standard components, measured in their pixels.
struct ComponentTests {
  private let red: [Double] = [255, 0, 0]
  private let white: [Double] = [255, 255, 255]

  private func height(ofRedAt x: Int, in frame: Frame) -> Double {
    Double((0..<frame.height).count { frame[x, $0] == red })
  }

  @Test func barsAreInProportionAndMoveWithState() throws {
    let chart = "{barChart: {values: '[10, 40, 20 if on else -10]', colors: ['#f00'], fontSize: 10}}"
    let stage = try Stage(chart, width: 300, height: 216, canvas: "duration: 3", toggling(at: 1))
    for (time, expected) in [(0, [10.0, 40, 10]), (2.5, [10, 40, 20]), (1.5, [10, 40, 5])] {
      let frame = try stage.frame(at: time)
      let heights = [60, 150, 240].map { height(ofRedAt: $0, in: frame) }
      #expect(isClose(heights, expected.map { $0 * heights[1] / 40 }, within: 2) && heights[1] > 100, "\(time)")
    }
  }

  @Test func aBarFollowsItsLabelWhenTheyAreSorted() throws {
    let chart = """
      {barChart: {values: '[9, 5] if on else [5, 9]', labels: "['b', 'a'] if on else ['a', 'b']", \
      colors: "['#00f', '#f00'] if on else ['#f00', '#00f']", fontSize: 1}}
      """
    let frame = try Stage(chart, width: 400, canvas: "duration: 2", toggling(at: 0)).frame(at: 0.1)
    #expect(frame[120, 90] == red && frame[280, 90] == [0, 0, 255] && frame[40, 90] == white)
  }

  @Test(arguments: [(0.0, ["#00f", "#0f0"]), (2.0, ["#f00", "#00f"])])
  func theTopBarsAreTheLargestInOrderAndKeepTheirColors(time: Double, colors: [String]) throws {
    let chart = """
      {barChart: {values: '[9 if on else 1, 4, 8]', labels: [a, b, c], colors: ['#f00', '#0f0', '#00f'], top: 2, \
      fontSize: 1}}
      """
    let frame = try Stage(chart, width: 400, canvas: "duration: 3", toggling(at: 0.5)).frame(at: time)
    let expected: [[Double]] = colors.map { $0.dropFirst().map { $0 == "f" ? 255 : 0 } }
    #expect([frame[100, 90], frame[300, 90]] == expected)
  }

  @Test(arguments: [([0.0, 100, 50], 100.0), ([0.3, 0.9, 0.1], 1.0), ([1200.0, 7300, 4000], 8000.0)])
  func aLinePassesThroughItsValuesOnARoundScale(values: [Double], top: Double) throws {
    let frame = try Stage("{lineChart: {values: \(values), color: '#f00', fontSize: 20}}", width: 600, height: 328)
      .frame()
    let grid = (0..<328).filter { y in (100..<500).count { frame[$0, y] != white } == 400 && frame[590 - 40, y] != white
    }
    let (first, last) = (try #require(grid.first), try #require(grid.last))
    // Only a dot is red over more than half of its diameter of 12.4.
    for value in values {
      let y = Int(mix(Double(last), Double(first), value / top))
      #expect(
        (4..<596).contains { x in [(0, 4), (0, -4), (4, 0), (-4, 0)].allSatisfy { frame[x + $0, y + $1] == red } })
    }
  }

  @Test func ringsTurnClockwiseFromTheTopByTheirShares() throws {
    func colors(_ view: String) throws -> [[Double]] {
      let frame = try Stage("{zstack: [\(view)], modifiers: [{padding: 1}]}", width: 202, height: 202).frame()
      return [0.05, 0.2, 0.3, 0.7, 0.8, 0.95].map {
        frame[101 + Int(90 * sin(2 * .pi * $0)), 101 - Int(90 * cos(2 * .pi * $0))]
      }
    }
    let (green, blue, track) = ([0.0, 255, 0], [0.0, 0, 255], [255.0, 204, 204])
    #expect(
      try colors("{donutChart: {values: [1, 2, 1], colors: ['#f00', '#0f0', '#00f']}}")
        == [red, red, green, green, blue, blue])
    #expect(try colors("{progressRing: {value: 75%, color: '#f00'}}") == [red, red, red, red, track, track])
  }

  @Test(arguments: [(0.0, "€0.0 m"), (0.25, "-€1,000.0 m"), (1, "-€4,000.0 m")])
  func aCounterShowsItsValueInFlight(time: Double, text: String) throws {
    let counter = "{counter: {value: -4000 if on else 0, format: ',.1f', prefix: €, suffix: ' m'}}"
    let frame = try Stage(counter, canvas: "duration: 2", toggling(at: 0)).frame(at: time)
    #expect(try frame.distance(to: Stage("{text: '\(text)', modifiers: [monospacedDigit]}").frame()) == 0)
  }

  @Test(arguments: [
    ("value: 4.8", "4.8"), ("value: 0.0025", "0.0025"), ("value: 1 / 3", "0.333"), ("value: 1234.5", "1,234"),
    ("value: 12.7, prefix: $", "$12.70"), ("value: 4.25 + time", "4"),
  ])
  func numbersShowTheDecimalsThatTheyNeed(keys: String, text: String) throws {
    let expected = try Stage("{text: '\(text)', modifiers: [monospacedDigit]}").frame()
    #expect(try Stage("{counter: {\(keys)}}").frame().distance(to: expected) == 0)
  }

  @Test func aTypewriterTypesInPlaceAndSetsTheDuration() throws {
    let stage = try Stage("{typewriter: {text: HHHHHHHH, start: 1s, speed: 4, cursor: false}}")
    let whole = try Stage("{text: HHHHHHHH}").frame()
    let half = try Stage("{text: [{text: HHHH}, {text: HHHH, foregroundStyle: clear}]}").frame()
    #expect(try stage.frame(at: 1).isFlat && stage.compiled.frameCount == 105)
    #expect(try stage.frame(at: 1.9).distance(to: half) <= 2 && stage.frame(at: 3).distance(to: whole) <= 2)
  }

  @Test(arguments: ["{}", "from: topLeading, to: bottomTrailing", "zoom: 0.7, from: trailing, to: leading"])
  func aKenBurnsPhotoIsFoundBesideTheSceneAndShowsNoEdge(keys: String) throws {
    let folder = try Scratch()
    try Stage("{color: '#f00'}", width: 90, height: 30).frame().write(to: URL(filePath: folder.path("a.png")))
    let view = "kenBurns: {file: a.png, \(keys == "{}" ? "" : keys)}"
    let source = "canvas: {width: 60, height: 40, duration: 2}\nbody: {\(view)}"
    let stage = try Stage(source: source, path: folder.path("scene.yaml"))
    for frame in try [0, 0.7, 1.99, 3].map(stage.frame) { #expect(frame.isFlat && frame[0, 0] == red) }
  }

  @Test(arguments: ["barChart", "lineChart", "donutChart"], ["[]", "[0, 0]", "[7]", "[1e-9, 1e12]"])
  func oddDataDrawsWithoutAFault(chart: String, values: String) throws {
    #expect(throws: Never.self) { try Stage("{\(chart): {values: \(values), labels: [J, J, 3]}}").frame() }
    #expect(throws: Never.self) { try Stage("{\(chart): {values: \(values), labels: [2023, 2024]}}").frame() }
  }

  @Test(arguments: [
    ("kenBurns: none.jpg", "unreadable-file"), ("barChart: [1, two]", "wrong-type"),
    ("donutChart: [1, -2]", "out-of-range"), ("barChart: {values: [1], colors: [blu]}", "wrong-type"),
    ("titleCard: {title: Hello, color: black}", "low-contrast"),
    ("lowerThird: \(String(repeating: "Long name ", count: 30))", "truncated-text"),
  ])
  func faultsAndFindingsAreToldAtTheUse(view: String, rule: String) throws {
    let folder = try Scratch()
    let path = try folder.write("scene.yaml", "canvas: {width: 480, height: 270, fps: 10}\nbody:\n  \(view)")
    let found = try onDeepStack { try Linter().findings(at: path) }
    #expect(found.map(\.rule) == [rule] && found.first?.span?.file.path == path && found.first?.span?.line == 3)
  }

  @Test func polylinesRoundCornersByArcsAndCurveWithoutOvershoot() throws {
    let square = "[topLeading, topTrailing, bottomTrailing, bottomLeading]"
    let rounded = try Stage("{polyline: {points: \(square), closed: true, cornerRadius: 30}}").frame()
    #expect(abs(rounded.ink.area - (200 * 100 - (4 - .pi) * 900)) < 15)
    let steps = "[[0, 0.8], [0.3, 0.8], [0.4, 0.2], [0.7, 0.21], [1, 0.8]]"
    let line = try Stage("{polyline: {points: \(steps), smooth: true, stroke: {lineWidth: 2}}}").frame()
    let rows = (0..<100).filter { y in (0..<200).contains { line[$0, y] != white } }
    #expect(rows.first == 19 && rows.last == 80)
  }

  @Test(arguments: [("leading", 25.0, 50.0), ("trailing", 175, 50), ("top", 100, 12.5), ("bottom", 100, 87.5)])
  func aWipeUncoversFromItsEdge(edge: String, x: Double, y: Double) throws {
    let view = "{color: black, show: {at: 0, animation: {linear: 1}}, modifiers: [{transition: {wipe: \(edge)}}]}"
    let ink = try Stage(view).frame(at: 0.25).ink
    #expect(isClose([ink.area, ink.x, ink.y], [5000, x, y], within: 0.6))
  }
}
