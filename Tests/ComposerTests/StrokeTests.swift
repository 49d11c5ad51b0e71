import FlipbookCore
import FlipbookRenderTree
import Testing

struct StrokeTests {
  private func area(_ path: Path, width: Double = 8, _ change: (inout StrokeStyle) -> Void = { _ in }) throws -> Double
  {
    var style = StrokeStyle(width: width)
    change(&style)
    return try render(.stroke(path, style, .color(.white))).paintedArea
  }

  @Test(arguments: zip(StrokeStyle.Cap.allCases, [0, 16 * Double.pi, 64]))
  func capsAddTheirArea(cap: StrokeStyle.Cap, added: Double) throws {
    #expect(abs(try area(polyline([point(15, 12), point(39, 44)])) { $0.cap = cap } - 320 - added) < 0.5)
    #expect(abs(try area(polyline([point(20, 20), point(20, 20)])) { $0.cap = cap } - added) < 0.5)
  }

  @Test(arguments: zip(StrokeStyle.Join.allCases, [64, 16 * Double.pi, 32]))
  func joinsFillTheirCorners(join: StrokeStyle.Join, corners: Double) throws {
    #expect(abs(try area(Path(rect(10.5, 10.5, 40, 40))) { $0.join = join } - (48 * 48 - 32 * 32 - 64 + corners)) < 0.7)
  }

  @Test func aMiterBeyondItsLimitIsABevel() throws {
    let corner = polyline([point(10, 10), point(50, 10), point(50, 50)])
    #expect(abs(try area(corner) { $0.miterLimit = 1.42 } - area(corner) { $0.miterLimit = 1.41 } - 8) < 0.1)
  }

  @Test func ringsHaveTheirAreaEvenWhenWiderThanTheCircle() throws {
    #expect(abs(try area(circle(point(32, 32), 20)) - .pi * (24 * 24 - 16 * 16)) < 1)
    #expect(abs(try area(circle(point(32, 32), 4), width: 40) - .pi * 24 * 24) < 4)
  }

  @Test(arguments: 0..<12) func roundStrokesCoverWhatIsNearTheCurve(seed: Int) throws {
    var random = RandomPictures(seed: seed)
    let (p, radius) = ((0..<4).map { _ in random.place() * 0.4 + point(6, 8) }, random.number(1...9))
    var style = StrokeStyle(width: radius * 2)
    (style.cap, style.join) = (.round, .round)
    let samples = (0...150).map { step in
      let (t, s) = (Double(step) / 150, 1 - Double(step) / 150)
      let middle = (p[1] * s + p[2] * t) * (3 * s * t)
      return p[0] * (s * s * s) + middle + p[3] * (t * t * t)
    }
    let frame = try render(
      .stroke(Path([.move(p[0]), .cubic(p[1], p[2], p[3])]), style, .color(.white)), width: 48, height: 40)
    let error = frame.error { pixel in
      let gap = samples.reduce(.infinity) { min($0, ($1 - pixel).length) } - radius
      return abs(gap) < 0.9 ? nil : gap < 0 ? Color.white.levels : .zero
    }
    #expect(error == 0)
  }

  @Test func dashesFollowThePatternAndPhase() throws {
    var style = StrokeStyle(width: 2)
    (style.dash, style.dashPhase) = ([5, 3, 2], -4)
    let frame = try render(.stroke(polyline([point(0, 1), point(64, 1)]), style, .color(.white)), height: 2)
    let pattern = Array("#####...##.....###..")
    #expect(frame.error { pattern[(Int($0.x) + 16) % 20] == "#" ? Color.white.levels : .zero } == 0)
  }

  @Test func aDashAcrossTheStartOfAClosedPathIsJoined() throws {
    let dashes = try Path(rect(0, 0, 10, 10)).dashed([6, 4], phase: 3)
    #expect(dashes.segments.count { if case .move = $0 { true } else { false } } == 4)
    #expect(abs(dashes.length - 24) < 1e-9)
  }

  @Test func tooManyDashesIsAnError() {
    let error = #expect(throws: Diagnostic.self) { try area(Path(rect(0, 0, 50, 50))) { $0.dash = [1e-6] } }
    #expect(error?.rule == "too-many-dashes")
  }

  @Test func trimmingGoesByArcLengthAndKeepsCurves() {
    let arc = circle(.zero, 100).trimmed(from: 0.1, to: 0.47)
    #expect(abs(arc.length - 0.37 * 200 * .pi) < 1e-3)
    guard case .cubic(_, _, let end) = arc.segments.last else {
      Issue.record("the arc does not end in a curve")
      return
    }
    #expect((end - point(cos(0.94 * .pi), sin(0.94 * .pi)) * 100).length < 1e-3)
  }

  @Test func trimmingRunsOverAllSubpaths() {
    let lines = Path(polyline([.zero, point(30, 0)]).segments + polyline([point(0, 5), point(10, 5)]).segments)
    #expect(
      lines.trimmed(from: 0.375, to: 0.875).segments == [
        .move(point(15, 0)), .line(point(30, 0)), .move(point(0, 5)), .line(point(5, 5)),
      ])
    #expect(lines.trimmed(from: 0.5, to: 0.5).segments.isEmpty && lines.trimmed(from: .nan, to: 1).segments.isEmpty)
  }
}
