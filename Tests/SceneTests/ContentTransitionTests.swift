import FlipbookCore
import Foundation
import Testing

private let size = "{font: {size: 40}}"

private func changing(_ old: String, to new: String, by kind: String) throws -> Stage {
  let text =
    "{text: \"${'\(new)' if on else '\(old)'}\", modifiers: [\(size), monospacedDigit, {contentTransition: \(kind)}]}"
  return try Stage(text, width: 300, toggling(at: 1))
}

extension Frame {
  /// How many pixels are fully black. A cross-fade leaves none outside the overlap.
  fileprivate var solid: Double { Double(darkness.count { $0 > 0.98 }) }

  fileprivate func columns(_ range: Range<Int>) -> [Double] {
    range.flatMap { x in (0..<height).map { self[x, $0][0] } }
  }
}

@Suite struct ContentTransitionTests {
  @Test(arguments: ["numericText", "tokens", "interpolate"])
  func aTransitionStartsAndEndsWithoutAJump(kind: String) throws {
    let stage = try changing("We owe 1,995", to: "204 owe We", by: kind)
    #expect(try stage.frame(at: 1.000_001).distance(to: stage.frame(at: 0)) <= 40)
    #expect(try stage.frame(at: 1.999_999).distance(to: stage.frame(at: 3)) <= 40)
  }

  @Test func onlyTheDigitsThatChangeRoll() throws {
    let stage = try changing("1234", to: "1239", by: "numericText")
    let (before, during) = (try stage.frame(), try stage.frame(at: 1.5))
    #expect(isClose(before.columns(0..<168), during.columns(0..<168), within: 1))
    #expect(!isClose(before.columns(176..<200), during.columns(176..<200), within: 100))
  }

  @Test func digitsRollUpAsANumberGrowsAndDownAsItFalls() throws {
    let rest = try changing("3", to: "8", by: "numericText").frame(at: 3).ink.y
    #expect(try changing("3", to: "8", by: "numericText").frame(at: 1.85).ink.y > rest + 1)
    #expect(try changing("9", to: "8", by: "numericText").frame(at: 1.85).ink.y < rest - 1)
  }

  @Test func aSharedWordMovesAndStaysSolid() throws {
    let stage = try changing("keep        ", to: "        keep", by: "tokens")
    let inks = try [0, 1.5, 3].map { try stage.frame(at: $0).ink }
    #expect(isClose([inks[1].x, inks[1].spread], [(inks[0].x + inks[2].x) / 2, inks[0].spread], within: 0.3))
  }

  @Test func aWeightPassesThroughTheWeightsBetween() throws {
    let font = "{font: {size: 80, weight: 900 if on else 300}}"
    let stage = try Stage("{text: l, modifiers: [\(font), {contentTransition: interpolate}]}", toggling(at: 1))
    let solids = try [0, 1.5, 3].map { try stage.frame(at: $0).solid }
    #expect(abs(solids[1] / ((solids[0] + solids[2]) / 2) - 1) < 0.15)
  }

  @Test func aPathWhoseNumbersChangeMoves() throws {
    let line = { (y: String) in "{path: {data: \"M10 \(y) L190 \(y)\", stroke: {lineWidth: 4}}}" }
    let moving = try Stage(line("${80 if on else 20}"), toggling(at: 0)).frame(at: 0.5)
    #expect(try moving == Stage(line("50")).frame())
  }

  @Test func aSquareBecomesACircleThroughSolidShapesBetweenThem() throws {
    let shape =
      "{group: [{circle: black, if: on, else: {rectangle: black}}], modifiers: [{contentTransition: interpolate}]}"
    let stage = try Stage(shape, width: 100, toggling(at: 0))
    let frames = try [0.25, 0.5, 0.75].map { try stage.frame(at: $0) }
    let areas = [10_000] + frames.map(\.ink.area) + [2500 * Double.pi]
    #expect(zip(areas, areas.dropFirst()).allSatisfy { $0 > $1 + 300 })
    #expect(frames.allSatisfy { $0.solid > 0.96 * $0.ink.area })
  }

  @Test func aPolylineThatGainsPointsMorphs() throws {
    let points = "[[0, 0.8], [0.5, 0.8], [1, 0.8]] if on else [[0, 0.2], [1, 0.2]]"
    let ink = try Stage("{polyline: {points: '\(points)', stroke: {lineWidth: 4}}}", toggling(at: 0)).frame(at: 0.25)
      .ink
    #expect(isClose([ink.y], [35], within: 0.01))
  }

  @Test func aMorphBeginsAndEndsAtItsOwnOutlines() {
    var random = SeededGenerator(seed: 7)
    func polygon() -> Path {
      let count = random.number(3...9)
      let corners = (0..<count).map { corner in
        let angle = 2 * Double.pi * Double(corner) / Double(count)
        return Point(x: cos(angle), y: sin(angle)) * Double(random.number(20...90))
      }
      return Path(commands: "M" + String(repeating: "L", count: count - 1) + "Z", points: corners)
    }
    func area(_ path: Path) -> Double {
      let points = path.points
      return zip(points, points.dropFirst() + points.prefix(1)).reduce(0) { $0 + $1.0.x * $1.1.y - $1.0.y * $1.1.x }
    }
    for _ in 0..<20 {
      let (from, to) = (polygon(), polygon())
      let morph = PathMorph(from: from, to: to)
      #expect(isClose([area(morph.path(at: 0)), area(morph.path(at: 1))], [area(from), area(to)]))
    }
  }

  @Test func aMagicMoveStretchesACardThatItsContentSizes() throws {
    let slides = [20, 100].map {
      "{duration: 2s, view: {zstack: [\(box("\($0)", $0, 20, color: "clear"))], modifiers: [{background: black}, {tag: a}]}}"
    }.joined(separator: ", ")
    let stage = try Stage("{sequence: {transition: magicMove, animation: {linear: 1}, slides: [\(slides)]}}")
    #expect(try stage.frame(at: 2.5).solid == 60 * 20)
  }

  @Test func aMagicMoveCarriesSharedTagsAndFadesTheRest() throws {
    let slides = [
      "[\(box("a", 20, 20, more: "{position: [30, 20]}")), \(box("b", 20, 20, more: "{position: [30, 80]}"))]",
      "[\(box("a", 40, 20, more: "{position: [130, 20]}"))]",
    ].map { "{duration: 2s, view: {zstack: \($0)}}" }.joined(separator: ", ")
    let stage = try Stage("{sequence: {transition: magicMove, animation: {linear: 1}, slides: [\(slides)]}}")
    let frame = try stage.frame(at: 2.5)
    #expect([64, 65, 94, 95].map { frame[$0, 20][0] } == [255, 0, 0, 255])
    #expect(isClose([frame[30, 80][0]], [127.5], within: 1))
  }
}
