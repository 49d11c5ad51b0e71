import FlipbookCore
import FlipbookRenderTree
import FlipbookShaderIR
import Testing

struct EffectTests {
  private let backing: Color = Color(hex: 0x203040)

  private func difference(_ a: RenderNode, _ b: RenderNode, under map: Affine = .identity) throws -> Double {
    try render(.transform(map, a), on: backing).error(from: render(.transform(map, b), on: backing))
  }

  @Test(arguments: [ShaderKind.color, .distortion, .layer]) func anIdentityGivesThePlainPicture(kind: ShaderKind) throws
  {
    for (index, card) in Cards.all.enumerated() {
      for map in Cards.placements {
        let shaded = Shaders.identity(kind).effect(on: card, bounds: Cards.bounds)
        #expect(try difference(shaded, card, under: map) <= 1, "card \(index) under \(map)")
      }
    }
  }

  @Test(arguments: [ShaderKind.color, .layer]) func theAreaHasTheEdgeOfAFilledRectangle(kind: ShaderKind) throws {
    let veil = Shaders.flat(kind, [0.5, 0.5, 0.5, 0.5])
    for map in Cards.placements {
      for (content, reach) in [(RenderNode.empty, 0.0), (box(Cards.bounds), 0), (box(Cards.bounds), 5)] {
        let expected = box(Cards.bounds.inset(by: -reach), .white.opacity(0.5))
        #expect(try difference(veil.effect(on: content, bounds: Cards.bounds, reach: reach), expected, under: map) <= 1)
      }
    }
  }

  @Test(arguments: [1, 0.5]) func aWideAreaIsShadedOnceAllOver(alpha: Double) throws {
    let area = rect(-40, -40, 700, 120)
    let ramp = gradient(.linear(start: .zero, end: point(600, 0)), [.black.opacity(alpha), .white])
    let shaded = Shaders.identity(.layer).effect(on: .fill(Path(area), ramp), bounds: area)
    let plain = try render(.fill(Path(area), ramp), width: 600, height: 20, on: backing)
    #expect(try render(shaded, width: 600, height: 20, on: backing).error(from: plain) <= 1)
  }

  @Test func aColourEffectChangesTheColour() throws {
    let inverted = Shaders.inverted.effect(on: box(Cards.bounds, Color(hex: 0xFF8000)), bounds: Cards.bounds)
    #expect(try difference(inverted, box(Cards.bounds, Color(hex: 0x007FFF)), under: Cards.placements[5]) <= 1)
  }

  @Test func contentMovesEvenlyUnderAShift() throws {
    let shaded = Shaders.shifted(.distortion, by: point(6, 0)).effect(on: box(Cards.bounds), bounds: Cards.bounds)
    for step in 0...10 {
      let frame = try render(.transform(.translation(point(Double(step) / 10, 0)), shaded))
      #expect(abs(frame.paintedArea - 24 * 22) < 0.2)
      #expect(abs(frame.centroid.x - (26 + Double(step) / 10)) < 0.01)
    }
  }

  @Test(arguments: [200.0, 200_000]) func aShaderReadsContentOffTheCanvas(distance: Double) throws {
    let far = RenderNode.transform(.translation(point(0, distance)), box(Cards.bounds))
    let fetched = Shaders.shifted(.layer, by: point(0, distance)).effect(on: far, bounds: Cards.bounds)
    #expect(try difference(fetched, box(Cards.bounds)) == 0)
  }

  @Test func hugeContentStaysSharp() throws {
    let zoom = Affine.scale(x: 300, y: 300).about(point(20, 28)).then(.translation(point(9, 0)))
    let card = RenderNode.group([box(Cards.bounds, .black), .fill(circle(point(26, 28), 6), .color(.white))])
    #expect(try difference(Shaders.identity(.layer).effect(on: card, bounds: Cards.bounds), card, under: zoom) <= 1)
  }

  @Test func glassInsideSeesWhatIsBehind() throws {
    let glass = RenderNode.fill(Path(Cards.bounds), .backdrop(Backdrop(sigma: 3, filter: .identity, tint: .clear)))
    let (stripe, shaded) = (box(rect(25, 0, 5, 64)), Shaders.identity(.layer).effect(on: glass, bounds: Cards.bounds))
    #expect(try difference(.group([stripe, shaded]), .group([stripe, glass])) <= 1)
  }

  @Test func colourBeyondAlphaAddsLightUpToWhite() throws {
    let glow = Shaders.flat(.color, [1, 0.2, 0, 0]).effect(on: .empty, bounds: rect(-40, -40, 150, 150))
    for node in [
      glow, .isolated(.group([.blend(.multiply, box(rect(0, 0, 9, 9), .black.opacity(0.0001))), glow])),
      .blur(sigma: 1, glow),
    ] {
      #expect(try render(node, on: Color(hex: 0xFF3300)).error { _ in [255, 102, 0, 255] } <= 1)
    }
  }

  @Test(arguments: [0, 0.004]) func aStyleCountsFromTheViewsOrigin(tilt: Double) throws {
    let map = Homography(x: [1.5, 0, 0], y: [0, 1.5, 0], w: [tilt, 0, 1])
    let fill = RenderNode.fill(circle(point(25, 25), 15), .shader(Shaders.position.call(rect(4, 8, 40, 40))))
    let (frame, back) = (try render(.perspective(map, fill)), try #require(map.inverse))
    let error = frame.error { pixel in
      let place = back.apply(to: pixel)
      return (place - point(25, 25)).length < 14 ? SIMD4((place.x - 4) / 64, (place.y - 8) / 64, 0, 1) * 255 : nil
    }
    #expect(error <= 1.5)
    let plain = try render(.perspective(map, .fill(circle(point(25, 25), 15), .color(.white))))
    #expect(distance(frame.channel(3), plain.channel(3)) <= 1)
  }

  @Test func perspectiveKeepsTheAreaAndPlace() throws {
    let map = Homography(x: [1, 0.1, 0], y: [0, 1, 0], w: [0.004, 0, 1])
    let shaded = try render(.perspective(map, Shaders.identity(.layer).effect(on: Cards.opaque, bounds: Cards.bounds)))
    let plain = try render(.perspective(map, Cards.opaque))
    #expect(abs(shaded.paintedArea - plain.paintedArea) < 2 && (shaded.centroid - plain.centroid).length < 0.05)
  }

  @Test func aTransitionCountsFromTheBottomLeft() throws {
    let call = Shaders.transitionInputs.call(rect(8, 16, 48, 24))
    let error = try render(.transition(call, progress: 0.3, from: .empty, to: box(rect(0, 0, 64, 64)))).error {
      (8...56).contains($0.x) && (16...40).contains($0.y)
        ? SIMD4(($0.x - 8) / 48, (40 - $0.y) / 24, 0.6, 1) * 255 : .zero
    }
    #expect(error <= 1)
  }

  @Test(arguments: [0, 0.3, 0.5]) func aTransitionClampsToItsEdge(offset: Double) throws {
    let (red, blue, bounds) = (Color(hex: 0xFF0000), Color(hex: 0x0000FF), rect(8 + offset, 16, 48, 24))
    let old = box(bounds, red)
    let pushed = RenderNode.transition(Shaders.push.call(bounds), progress: 0.6, from: old, to: box(bounds, blue))
    let frame = try render(pushed)
    #expect(distance(frame.channel(3), try render(box(bounds)).channel(3)) <= 1)
    #expect(frame[45, 20] == blue.levels && frame[20, 34] == red.levels)
  }

  @Test func anEndlessLoopIsReported() {
    let error = #expect(throws: Diagnostic.self) {
      try render(.blur(sigma: 2, Shaders.endless.effect(on: Cards.opaque, bounds: Cards.bounds)))
    }
    #expect(error?.rule == "endless-loop")
  }
}
