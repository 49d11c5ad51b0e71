import FlipbookCore
import Foundation
import Testing

@Suite struct AdaptiveLayoutTests {
  @Test func aFlowWrapsWhenTheWidthRunsOut() throws {
    let boxes = ["a", "b", "c"].map { box($0, 80, 20) }.joined(separator: ", ")
    let stage = try Stage("{flow: {spacing: 10, rowSpacing: 4, children: [\(boxes)]}}")
    let origins = try ["a", "b", "c"].map { try stage.rect($0).origin }
    #expect(origins.map { $0 - origins[0] } == [.zero, Point(x: 90, y: 0), Point(x: 0, y: 24)])
  }

  @Test func theChildrenOfAGeometryReaderLayOutByItsSize() throws {
    let child = "{color: red, modifiers: [{frame: {width: proxy.width / 4, height: proxy.height / 2}}, {tag: a}]}"
    let stage = try Stage("{geometryReader: \(child), modifiers: [{padding: 20 if on else 0}]}", toggling(at: 1))
    #expect(try stage.rect("a").numbers == [0, 0, 50, 50])
    #expect(try isClose(stage.rect("a", at: 1.5).numbers, [10, 10, 45, 40]))
  }

  @Test(arguments: [(200.0, "wide"), (100, "narrow"), (10, "narrow")])
  func theFirstViewThatFitsShows(width: Double, shown: String) throws {
    let stage = try Stage("{viewThatFits: [\(box("wide", 150, 10)), \(box("narrow", 50, 10))]}", width: width)
    #expect(try Array(stage.inspect().tags.keys) == [shown])
  }

  @Test func anAlignmentGuideStandsInForAnother() throws {
    let moved = box("b", 30, 10, more: "{alignmentGuide: {guide: leading, at: trailing, offset: 5}}")
    let stage = try Stage("{vstack: {alignment: leading, children: [\(box("a", 50, 10)), \(moved)]}}")
    #expect(try stage.rect("a").minX - stage.rect("b").maxX == 5)
  }

  @Test func aPathReadsItsOwnSizeAndLoopsOverPoints() throws {
    let corner = "{x: size.width / 2 + 40 * cos(item * pi / 3), y: size.height / 2 + 40 * sin(item * pi / 3)}"
    let segments = "[{move: [size.width / 2 + 40, size.height / 2]}, {forEach: {in: range(6), line: \(corner)}}]"
    let ink = try Stage("{path: {segments: \(segments)}}").frame().ink
    #expect(isClose([ink.area / 100, ink.x, ink.y], [1.5 * 3.0.squareRoot() * 16, 100, 50], within: 0.05))
  }
}
