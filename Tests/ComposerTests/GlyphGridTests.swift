import FlipbookCore
import FlipbookRenderTree
import Testing

struct GlyphGridTests {
  private let dot = Outline(circle(point(0.3, -0.3), 0.3))

  @Test func aSlowMoveStaysWithinASixtyFourthOfAPixelAndKeepsItsSpacing() throws {
    let glyphs = [0, 31.37].map { PlacedGlyph(outline: dot, origin: point($0, 0), size: 14) }
    var spacings = [Double]()
    for step in 0..<50 {
      let origin = point(9 + Double(step) * 0.023, 30 - Double(step) * 0.031)
      let text = RenderNode.glyphs(GlyphRun(glyphs, at: origin), .color(.white))
      let first = try render(.clip(Path(rect(0, 0, 32, 64)), text)).centroid
      let second = try render(.clip(Path(rect(32, 0, 32, 64)), text)).centroid
      let error = first - origin - point(4.2, -4.2)
      #expect(max(abs(error.x), abs(error.y)) < 1.0 / 64 + 0.005)
      spacings.append(second.x - first.x)
    }
    #expect(spacings.allSatisfy { abs($0 - spacings[0]) < 0.01 && abs($0 - 31.37) < 1.0 / 64 + 0.005 })
  }

  @Test(arguments: 0..<30 as Range<UInt64>) func glyphsOnTheGridAreTheirOutlines(seed: UInt64) throws {
    var generator = SeededGenerator(seed: seed)
    func steps(_ range: ClosedRange<Int>) -> Double { Double(Int.random(in: range, using: &generator)) / 16 }
    let size = Double(Int.random(in: 3...60, using: &generator))
    let wedge = Outline(polyline([point(-0.2, 0.2), point(0.1, -0.9), point(0.7, 0.05)], closed: true))
    let origin = point(steps(-300...100), steps(-200...1300))
    // Some are cut by the canvas, and none touches another.
    let glyphs = (0..<40).map {
      PlacedGlyph(outline: wedge, origin: point(Double($0) * (size + 2) + steps(0...15), steps(-99...99)), size: size)
    }
    let run = GlyphRun(glyphs, at: origin)
    let outlines = run.flatMap {
      $0.outline.path.transformed(by: Affine.scale(x: size, y: size).then(.translation($0.origin))).segments
    }
    let drawn = try render(.glyphs(run, .color(.white)), width: 150)
    let exact = try render(.fill(Path(outlines), .color(.white)), width: 150)
    #expect(distance(drawn.channel(3), exact.channel(3)) <= 1)
  }
}
