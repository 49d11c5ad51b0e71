import FlipbookCore
import FlipbookRenderTree
import Testing

@testable import FlipbookCPU

struct ParticleTests {
  private func field(_ progress: Double, size: Double, _ change: (inout ParticleField) -> Void = { _ in })
    -> ParticleField
  {
    var field = ParticleField(
      progress: progress, particleSize: size, direction: -35, directionSpread: 55, travelDistance: 16,
      travelVariation: 0.35, rotation: 260, stagger: 0.38, gravity: 6, turbulence: 5, endScale: 0.18, waveDirection: 20,
      seed: 42, maximumCount: 60_000)
    change(&field)
    return field
  }

  /// Premultiplied, and clear beyond the frame.
  private func bilinear(_ frame: Frame, at place: Point) -> SIMD4<Double> {
    let (left, top) = ((place.x - 0.5).rounded(.down), (place.y - 0.5).rounded(.down))
    var sum = SIMD4<Double>.zero
    for (x, y) in [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)] {
      let pixel = frame[Int(x), Int(y)]
      let weight = (1 - abs(place.x - 0.5 - x)) * (1 - abs(place.y - 0.5 - y))
      sum += SIMD4(pixel.x, pixel.y, pixel.z, 255) * (pixel.w / 255 * weight)
    }
    return sum
  }

  @Test(arguments: 0..<12) func pixelsFollowTheFormulas(seed: Int) throws {
    var random = RandomPictures(seed: seed)
    var field = random.field()
    (field.progress, field.particleSize) = (random.number(0.35...0.7), random.number(4...7))
    (field.endScale, field.maximumCount) = (random.number(0.5...2), 1000)
    let map = Cards.placements[[0, 3, 5, 6][seed % 4]].then(.translation(point(8, 8)))
    let (back, bounds) = (try #require(map.inverse), Cards.bounds)
    let still = try render(.transform(map, Cards.opaque), width: 96, height: 96)
    let particles = try ParticleFormulas(field: field, bounds: bounds).particles.map {
      ($0, try #require($0.animatedValues.inverse))
    }
    var judged = 0
    let error = try render(.transform(map, .particles(field, Cards.opaque)), width: 96, height: 96, on: .black).error {
      pixel in
      var sum = SIMD4<Double>(0, 0, 0, 255)
      for (particle, unflight) in particles {
        let place = unflight.apply(to: back.apply(to: pixel))
        func holds(_ area: Rect) -> Bool {
          (area.minX..<area.maxX).contains(place.x) && (area.minY..<area.maxY).contains(place.y)
        }
        guard holds(particle.cell.inset(by: holds(bounds) ? -0.04 : -2.3)) else { continue }
        // Too near an edge to call, or in the soft edge that border cells take along.
        guard holds(particle.cell.inset(by: 0.04)) else { return nil }
        let color = bilinear(still, at: map.apply(to: place)) * particle.opacity
        sum = color + sum * (1 - color.w / 255)
      }
      if sum.x + sum.z > 0 { judged += 1 }
      return sum
    }
    #expect(error <= 1.5 && judged > 150)
  }

  @Test(arguments: [0.3, 1, 7]) func theStartIsThePlainPictureWithoutSeams(size: Double) throws {
    for (index, card) in Cards.all.enumerated() {
      for map in Cards.placements {
        let plain = try render(.transform(map, card), on: .black)
        for progress in [0, 0.001] {
          let dust = RenderNode.particles(field(progress, size: size) { $0.stagger = 0 }, card)
          #expect(try render(.transform(map, dust), on: .black).error(from: plain) <= 1, "card \(index) under \(map)")
        }
      }
    }
  }

  @Test func theEndIsEmpty() throws {
    #expect(try render(.particles(field(1, size: 2), Cards.opaque)).paintedArea == 0)
    #expect(try render(.particles(field(0.999, size: 2), Cards.opaque)).paintedArea < 0.1)
  }

  @Test func theCanvasScaleDoesNotChangeTheField() throws {
    let dust = RenderNode.particles(field(0.5, size: 4), Cards.all[4])
    let (small, large) = (try render(dust), try render(.transform(.scale(x: 3, y: 3), dust), width: 192, height: 192))
    let gaps = (0..<64 * 64).map { abs(small[$0 % 64, $0 / 64].w - large[$0 % 64 * 3 + 1, $0 / 64 * 3 + 1].w) }
    let other = try render(.particles(field(0.5, size: 4) { $0.seed = 43 }, Cards.all[4]))
    #expect(gaps.reduce(0, +) * 10 < zip(small.channel(3), other.channel(3)).reduce(0) { $0 + abs($1.0 - $1.1) })
  }

  @Test(arguments: [1, 7, 100, 659, 660]) func theCapEnlargesTheCells(most: Int) throws {
    let grid = try #require(ParticleGrid(field(0.5, size: 1) { $0.maximumCount = most }, over: Cards.bounds))
    #expect(grid.columns * grid.rows <= most && grid.columns * grid.rows > most / 2)
    #expect(grid.side >= (660 / Double(most)).squareRoot() && (most < 660 || grid.side == 1))
  }

  @Test func noParticleLeavesTheFlightBounds() throws {
    for seed in 0..<100 {
      var random = RandomPictures(seed: seed)
      var field = random.field()
      (field.particleSize, field.maximumCount) = (3, 1000)
      let reach = try #require(ParticleGrid(field, over: Cards.bounds)).flightBounds
      let used = ParticleFormulas(field: field, bounds: Cards.bounds).particles.reduce(reach) {
        $0.union($1.animatedValues.bounds(of: $1.cell))
      }
      #expect(used.width + used.height < reach.width + reach.height + 1e-9, "seed \(seed)")
    }
  }

  @Test func cellsFlyInFromOffTheCanvas() throws {
    let straight = field(0.5, size: 4) {
      ($0.direction, $0.directionSpread, $0.travelDistance, $0.travelVariation, $0.stagger) = (0, 0, 1000, 0, 0)
      ($0.rotation, $0.gravity, $0.turbulence, $0.endScale) = (0, 0, 0, 1)
    }
    let frame = try render(.particles(straight, box(Cards.bounds.offset(by: point(-500, 0)))), on: .black)
    #expect(frame.error(from: try render(box(Cards.bounds, .white.opacity(pow(0.5, 1.15))), on: .black)) <= 1)
  }

  @Test func aSpeckFadesWithoutBlinking() throws {
    let speck = rect(20, 40, 1, 1)
    for step in 20..<45 {
      let field = field(Double(step) / 100, size: 1) { ($0.stagger, $0.endScale) = (0, -0.5) }
      let particle = ParticleFormulas(field: field, bounds: speck).particles[0]
      let share =
        try render(.particles(field, box(speck))).paintedArea / (particle.opacity * particle.animatedValues.determinant)
      #expect(abs(share - 1) < 0.2, "step \(step)")
    }
  }

  @Test func particlesTooLargeToDrawAreReported() {
    let swollen = field(0.5, size: 0.01) { $0.endScale = 1e6 }
    let error = #expect(throws: Diagnostic.self) {
      try render(.particles(swollen, Cards.opaque), width: 512, height: 512)
    }
    #expect(error?.rule == "too-many-particles")
  }
}
