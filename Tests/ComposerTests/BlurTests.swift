import FlipbookCore
import FlipbookRenderTree
import Testing

struct BlurTests {
  /// The share of a Gaussian around `center` that lies between two places.
  private func share(_ low: Double, _ high: Double, around center: Double, sigma: Double) -> Double {
    (erf((high - center) / sigma / 2.squareRoot()) - erf((low - center) / sigma / 2.squareRoot())) / 2
  }

  private func blurred(_ area: Rect, at pixel: Point, sigma: Point) -> Double {
    255 * share(area.minX, area.maxX, around: pixel.x, sigma: sigma.x)
      * share(area.minY, area.maxY, around: pixel.y, sigma: sigma.y)
  }

  private func grey(_ level: Double) -> SIMD4<Double> { SIMD4(level, level, level, 255) }

  @Test(arguments: [2.5, 3.99, 4, 7.99, 8, 18, 32, 63.9, 64, 300, 4096]) func blurIsAGaussian(sigma: Double) throws {
    let area = rect(21, -(sigma * 0.7).rounded(), (sigma * 2.5).rounded(), (sigma * 1.2).rounded() + 20)
    let frame = try render(.blur(sigma: sigma, box(area)), width: 100, on: .black)
    #expect(frame.error { grey(blurred(area, at: $0, sigma: point(sigma, sigma))) } < 1.8)
  }

  @Test(arguments: [0.3, 0.6, 1.3, 4.2, 9]) func fineDetailMatchesADirectConvolution(sigma: Double) throws {
    var random = RandomPictures(seed: 5)
    let specks = RenderNode.group(
      (0..<60).map { _ in .fill(circle(random.place() * 0.3 + point(12, 12), random.number(0.5...3)), .color(.white)) })
    let (sharp, bell) = (try render(specks).channel(3), (0..<64).map { exp(-Double($0 * $0) / (2 * sigma * sigma)) })
    let total = 2 * bell.reduce(0, +) - 1
    func transposedPass(_ image: [Double]) -> [Double] {
      (0..<4096).map { (index: Int) -> Double in
        let (column, row) = index.quotientAndRemainder(dividingBy: 64)
        var sum = 0.0
        for other in 0..<64 { sum += image[row * 64 + other] * bell[abs(other - column)] }
        return sum / total
      }
    }
    #expect(distance(try render(.blur(sigma: sigma, specks)).channel(3), transposedPass(transposedPass(sharp))) < 1.5)
  }

  @Test func aGrowingBlurHasNoStep() throws {
    var before = try render(box(rect(8, 8, 24, 1e4)), width: 48, height: 32, on: .black)
    for sigma in sequence(first: 0.2, next: { $0 < 70 ? $0 * 1.015 : nil }) {
      let frame = try render(.blur(sigma: sigma, box(rect(8, 8, 24, 1e4))), width: 48, height: 32, on: .black)
      #expect(frame.error(from: before) <= 3, "sigma \(sigma)")
      before = frame
    }
  }

  @Test func blurredContentMovesEvenly() throws {
    for step in 0..<20 {
      let frame = try render(.blur(sigma: 8, box(rect(36 + Double(step) * 0.2, 36, 21, 21))), width: 96, height: 96)
      #expect((frame.centroid - point(46.5 + Double(step) * 0.2, 46.5)).length < 0.03)
    }
  }

  @Test(arguments: [
    Homography(.scale(x: 4, y: 0.8)), Homography(Affine(a: 1, b: 0.2, c: 0.8, d: 1, tx: 5, ty: 0)),
    Homography(x: [1.5, 0, 6], y: [0, 1.5, 0], w: [0.01, 0, 1]),
  ])
  func blurFollowsTheTransform(map: Homography) throws {
    let (area, inverse) = (rect(5, 15, 10, 25), try #require(map.inverse))
    let frame = try render(.perspective(map, .blur(sigma: 5, box(area))), width: 96, on: .black)
    #expect(frame.error { grey(blurred(area, at: inverse.apply(to: $0), sigma: point(5, 5))) } < 3)
  }

  @Test(arguments: [(3.0, point(6.3, -4.6)), (12.0, point(-9.5, 5)), (90.0, point(10, 10)), (5.0, point(400, 0))])
  func shadowLiesBeneathItsContent(sigma: Double, offset: Point) throws {
    let area = rect(offset.x > 100 ? -380 : 20, 20, 24, 24)
    let shadow = Shadow(color: Color(hex: 0, alpha: 0.8), sigma: sigma, offset: offset)
    let frame = try render(.shadow(shadow, box(area, Color(hex: 0xFF0000))), on: .white)
    let error = frame.error { pixel in
      area.intersection(Rect(center: pixel, size: Size(width: 0.5, height: 0.5))).isEmpty
        ? grey(255 - 0.8 * blurred(area.offset(by: offset), at: pixel, sigma: point(sigma, sigma))) : [255, 0, 0, 255]
    }
    #expect(error < 1.5)
  }

  @Test func shadowsOfShadowsAddUp() throws {
    let shadow = Shadow(color: .black, sigma: 0, offset: point(1, 0))
    let long = (0..<40).reduce(box(rect(0, 0, 4, 4))) { node, _ in .shadow(shadow, node) }
    #expect(try render(long).paintedArea == 44 * 4)
  }

  @Test func moreLayersThanMemoryCanHoldIsAnError() {
    let crowd = RenderNode.group(Array(repeating: .blur(sigma: 1, box(rect(0, 0, 1000, 1000))), count: 400))
    let error = #expect(throws: Diagnostic.self) { try render(crowd, width: 1000, height: 1000) }
    #expect(error?.rule == "too-many-layers")
  }

  @Test(arguments: [5.0, 40, 4096]) func glassDoesNotDarkenAtTheEdgeOfTheCanvas(sigma: Double) throws {
    let glass = Paint.backdrop(Backdrop(sigma: sigma, filter: .identity, tint: Color(hex: 0, alpha: 0.2)))
    let frame = try render(.group([box(rect(32, 0, 32, 64)), .fill(Path(rect(-9, -9, 99, 99)), glass)]), on: .black)
    #expect(frame.error { grey(0.8 * 255 * share(32, .infinity, around: $0.x, sigma: sigma)) } < 1.8)
  }

  @Test(arguments: [(2.0, 0.0), (70, 0), (2, 0.7)]) func glassSeesOutOfBlurredScaledAndFadedGroups(
    blur: Double, shear: Double
  ) throws {
    let glass = RenderNode.fill(
      Path(rect(-900, -900, 1800, 1800)), .backdrop(Backdrop(sigma: 3, filter: .identity, tint: .clear)))
    let map = Affine(a: 2, b: shear, c: 0, d: 2, tx: 0, ty: 0)
    let frame = try render(
      .group([box(rect(32, 0, 32, 64)), .opacity(0.75, .transform(map, .blur(sigma: blur, glass)))]), on: .black)
    let sigma = 2 * hypot(3, blur)
    #expect(
      frame.error { grey(255 * (0.75 * share(32, .infinity, around: $0.x, sigma: sigma) + ($0.x > 32 ? 0.25 : 0))) } < 3
    )
  }
}
