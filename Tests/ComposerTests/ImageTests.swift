import FlipbookCore
import FlipbookRenderTree
import Testing

struct ImageTests {
  private static let checks: Bitmap = bitmap(width: 301, height: 301) {
    ($0 + $1) % 2 == 0 ? [0, 0, 0, 255] : [255, 255, 255, 255]
  }
  private static let ramps: Bitmap = bitmap(width: 256, height: 256) { [UInt8($0), UInt8($1), 77, 255] }

  @Test func anImageAtItsOwnSizeIsCopied() throws {
    let image = bitmap(width: 37, height: 21) { [UInt8($0 * 7), UInt8($1 * 12), UInt8(($0 * $1) & 255), 255] }
    #expect(try render(.image(image, rect(0, 0, 37, 21)), width: 37, height: 21).pixels == image.pixels)
  }

  @Test func enlargingIsBilinearAndPremultiplied() throws {
    let image = bitmap(width: 1, height: 2) { $1 == 0 ? [255, 0, 0, 255] : [0, 0, 0, 0] }
    let frame = try render(.image(image, rect(0, 0, 64, 64)))
    #expect(frame.error { $0.y > 48 ? .zero : [255, 0, 0, 255 * min(1, (48 - $0.y) / 32)] } < 0.6)
  }

  @Test(arguments: [(1.9, 1.9), (2.6, 2.6), (3.7, 3.7), (4.5, 0.9), (9, 2)])
  func reducingDoesNotAlias(across: Double, down: Double) throws {
    let frame = try render(.image(Self.checks, rect(-1.3, -1.1, 301 / across, 301 / down)), width: 30, height: 30)
    #expect(frame.error { _ in [127.5, 127.5, 127.5, 255] } < 16)
  }

  @Test(arguments: [
    Homography(Affine.rotation(degrees: 33).about(point(60, 60))), Homography(.scale(x: 0.27, y: 0.27)),
    Homography(Affine(a: -0.7, b: 0, c: 0, d: -3, tx: 90, ty: 300)),
    Homography(x: [0.6, 0.1, 0], y: [0, 0.5, 0], w: [0.005, 0.001, 1]),
  ])
  func pixelsLandWhereTheTransformPutsThem(map: Homography) throws {
    let (frame, inverse) = (
      try render(.perspective(map, .image(Self.ramps, rect(0, 0, 256, 256)))), try #require(map.inverse)
    )
    let error = frame.error { pixel in
      let source = inverse.apply(to: pixel)
      return min(source.x, source.y) > 12 && max(source.x, source.y) < 240
        ? [source.x - 0.5, source.y - 0.5, 77, 255] : nil
    }
    #expect(error < 1.6)
  }

  @Test(arguments: [8.0, 135, 269]) func aWideTurnedImageIsBilinearEverywhere(degrees: Double) throws {
    // Each channel rises and falls by 15 levels a pixel, so a place that is a tenth of a pixel out shows.
    func zigzag(_ place: Double) -> Double { 15 * abs(place.truncatingRemainder(dividingBy: 32) - 16) }
    let levels = (0..<640).map { UInt8(zigzag(Double($0))) }
    let image = bitmap(width: 640, height: 640) { [levels[$0], levels[$1], 77, 255] }
    let map = Affine.translation(point(-320, -320)).then(.rotation(degrees: degrees)).then(.translation(point(270, 35)))
    let frame = try render(.transform(map, .image(image, rect(0, 0, 640, 640))), width: 541, height: 70)
    let back = try #require(map.inverse)
    let error = frame.error { pixel in
      let source = back.apply(to: pixel)
      return [zigzag(source.x - 0.5), zigzag(source.y - 0.5), 77, 255]
    }
    #expect(error < 0.6)
  }

  @Test func aTurnedImageHasTheEdgesOfATurnedRectangle() throws {
    let (turn, area) = (Affine.rotation(degrees: 17).about(point(32, 32)), rect(12, 14, 40, 35))
    #expect(
      try render(.transform(turn, .image(Self.ramps, area))).channel(3)
        == render(.transform(turn, box(area))).channel(3))
  }

  @Test func aSlowZoomDoesNotJumpBetweenLevelsOfDetail() throws {
    var random = RandomPictures(seed: 1)
    let noise = bitmap(width: 64, height: 64) { _, _ in [UInt8(random.below(256)), 0, 0, 255] }
    for reduction in [1, 1.1, 1.7, 2, 2.2, 4] {
      let frames = try [0.9999, 1.0001].map {
        try render(.image(noise, rect(0.3, 0.3, 64 / reduction * $0, 64 / reduction * $0)), width: 12, height: 12)
      }
      #expect(frames[0].error(from: frames[1]) <= 2, "reduced \(reduction) times")
    }
  }
}
