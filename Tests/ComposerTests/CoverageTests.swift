import FlipbookCore
import FlipbookRenderTree
import Testing

struct CoverageTests {
  /// The area of the polygon inside one pixel, by cutting it at each of the pixel's sides.
  private func area(of polygon: [Point], x: Double, y: Double) -> Double {
    var part = polygon
    let sides: [(Point) -> Double] = [{ $0.x - x }, { x + 1 - $0.x }, { $0.y - y }, { y + 1 - $0.y }]
    for side in sides {
      part = zip(part, part.dropFirst() + part.prefix(1)).flatMap { (a: Point, b: Point) -> [Point] in
        let (before, after) = (side(a), side(b))
        let kept: [Point] = before >= 0 ? [a] : []
        let crossing: Point = a + (b - a) * (before / (before - after))
        return (before >= 0) == (after >= 0) ? kept : kept + [crossing]
      }
    }
    var twice = 0.0
    for (a, b) in zip(part, part.dropFirst() + part.prefix(1)) { twice += a.x * b.y - a.y * b.x }
    return abs(twice) / 2
  }

  private func error(of frame: Frame, from polygon: [Point]) -> Double {
    let exact = (0..<frame.width * frame.height).map {
      255 * area(of: polygon, x: Double($0 % frame.width), y: Double($0 / frame.width))
    }
    return distance(frame.channel(3), exact)
  }

  @Test(arguments: 0..<12) func polygonsCoverTheirExactArea(seed: Int) throws {
    var random = RandomPictures(seed: seed)
    let center = point(random.number(0...48), random.number(0...24))
    let star = (0..<9).map { center + point(cos(Double($0) * 0.69), sin(Double($0) * 0.69)) * random.number(2...50) }
    let path = Path(polyline(star).segments, fillRule: seed % 2 == 0 ? .nonZero : .evenOdd)
    #expect(error(of: try render(.fill(path, .color(.white)), width: 48, height: 24), from: star) < 0.6)
  }

  /// Shapes that are small and wholly visible are added in short steps; these have enough for several batches.
  @Test(arguments: 0..<6) func smallPolygonsCoverTheirExactArea(seed: Int) throws {
    var random = RandomPictures(seed: seed)
    let star = (0..<60).map { index in
      let (angle, radius) = (
        Double(index) * .pi / 30, index % 2 == 0 ? random.number(0.5...1) : random.number(0.1...0.3)
      )
      return point(24 + 24 * radius * cos(angle), 12 + 12 * radius * sin(angle))
    }
    let path = Path(polyline(seed < 3 ? star : star.reversed()).segments, fillRule: seed % 2 == 0 ? .nonZero : .evenOdd)
    #expect(error(of: try render(.fill(path, .color(.white)), width: 48, height: 24), from: star) < 0.6)
  }

  @Test(arguments: [(48, 8), (480, 3), (496, 3), (16, 300)]) func aSmallShapeMayTouchEverySide(width: Int, height: Int)
    throws
  {
    let (right, bottom) = (Double(width), Double(height))
    let corners = [point(0, 0), point(right - 3.3, 0), point(right, 1), point(right, bottom), point(0, bottom)]
    let frame = try render(.fill(polyline(corners), .color(.white)), width: width, height: height)
    #expect(error(of: frame, from: corners) < 0.6)
  }

  @Test func aSmallShapeMayWindManyTimes() throws {
    let triangle = [point(2.2, 1.5), point(40.1, 6), point(9, 22.7)]
    let frame = try render(
      .fill(Path((0..<64).flatMap { _ in polyline(triangle).segments }), .color(.white)), width: 48, height: 24)
    #expect(frame[12, 10].w == 255 && frame[40, 20].w == 0)
  }

  @Test(arguments: [FillRule.nonZero, .evenOdd]) func aTurnedGlyphIsItsOutline(rule: FillRule) throws {
    let ring = Path(circle(point(0.3, -0.3), 0.4).segments + circle(point(0.35, -0.3), 0.2).segments, fillRule: rule)
    let glyph = PlacedGlyph(outline: Outline(ring), origin: point(22.3, 40.6), size: 30)
    let outline = ring.transformed(by: Affine.scale(x: 30, y: 30).then(.translation(glyph.origin)))
    // The last turns are cut by the canvas.
    for step in 0..<12 {
      let turn = Affine.rotation(degrees: Double(step) * 13).about(point(32, 20))
      let frame = try render(
        .transform(turn.then(.translation(point(Double(step) * -1.3, 0))), .glyphs([glyph], .color(.white))))
      let exact = try render(
        .transform(turn.then(.translation(point(Double(step) * -1.3, 0))), .fill(outline, .color(.white))))
      #expect(distance(frame.channel(3), exact.channel(3)) <= 1 && frame.paintedArea > 20, "step \(step)")
    }
  }

  @Test func perspectiveKeepsExactEdges() throws {
    let map = Homography(x: [1, 0.2, 3], y: [0.1, 1, 2], w: [0.02, 0.005, 1])
    let frame = try render(.perspective(map, box(rect(0, 0, 90, 30))), width: 48, height: 32)
    #expect(error(of: frame, from: rect(0, 0, 90, 30).corners.map(map.apply)) < 0.6)
  }

  @Test func whatIsBehindTheViewerIsNotDrawn() throws {
    let floor = Homography(x: [1, 32, 0], y: [0, 32, 8], w: [0, 1, 0])
    let frame = try render(.perspective(floor, box(rect(-1e6, -1e6, 2e6, 2e6))))
    #expect(frame.error { $0.y > 32 ? Color.white.levels : .zero } == 0)
  }

  @Test func fillRulesDifferWhereWindingIsTwo() throws {
    let nested = Path(rect(4, 4, 40, 40)).segments + Path(rect(10.5, 10.5, 20, 20)).segments
    #expect(try render(.fill(Path(nested), .color(.white))).paintedArea == 1600)
    #expect(abs(try render(.fill(Path(nested, fillRule: .evenOdd), .color(.white))).paintedArea - 1200) < 0.2)
  }

  @Test func whiteCircleOnClearVariesOnlyInAlpha() throws {
    let frame = try render(.fill(circle(point(31.3, 32.1), 25), .color(.white)))
    // Chords lie at most a fiftieth of a pixel inside the circle.
    #expect(abs(frame.paintedArea - .pi * 625) < 0.02 * .pi * 50)
    #expect(Set(frame.channel(3)).count > 50)
    #expect(zip(frame.channel(0), frame.channel(3)).allSatisfy { $0 == ($1 > 0 ? 255 : 0) })
  }

  @Test func aHugeZoomKeepsTheEdgeInPlace() throws {
    let zoom = Affine.translation(point(-1, 0)).then(.scale(x: 1e9, y: 1e9)).then(.translation(point(20.5, 32)))
    #expect(abs(try render(.transform(zoom, .fill(circle(.zero, 1), .color(.white)))).paintedArea - 20.5 * 64) < 2)
  }

  @Test func glyphsMoveAndZoomEvenly() throws {
    let letter = Outline(circle(point(0.3, -0.3), 0.3))
    for step in 0..<12 {
      let (shift, size) = (Double(step) * 0.1, 20 + Double(step) * 0.05)
      let frame = try render(
        .glyphs([PlacedGlyph(outline: letter, origin: point(9 + shift, 30 - shift), size: size)], .color(.white)))
      #expect((frame.centroid - point(9 + shift + 0.3 * size, 30 - shift - 0.3 * size)).length < 0.01)
    }
  }

  @Test func scaledGlyphsAreAsSharpAsLargeOnes() throws {
    func letter(_ size: Double) -> RenderNode {
      .glyphs([PlacedGlyph(outline: Outline(circle(point(0.5, 0.5), 0.4)), origin: .zero, size: size)], .color(.white))
    }
    #expect(try render(.transform(.scale(x: 10, y: 10), letter(6))).error(from: render(letter(60))) <= 1)
  }

  @Test func touchingGlyphsLeaveNoSeam() throws {
    let bars = [0, 10.5].map { PlacedGlyph(outline: Outline(Path(rect(0, 0, 1, 1))), origin: point($0, 0), size: 10.5) }
    #expect(try render(.glyphs(GlyphRun(bars), .color(.white)))[10, 5].w == 255)
  }
}
