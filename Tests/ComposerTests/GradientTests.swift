import FlipbookCore
import FlipbookRenderTree
import Testing

struct GradientTests {
  private let from: Color = Color(hex: 0xE03020)
  private let to: Color = Color(hex: 0x2050F0)

  private func flood(_ paint: Paint, width: Int = 64, height: Int = 64, on background: Color = .clear) throws -> Frame {
    try render(
      .fill(Path(rect(0, 0, Double(width), Double(height))), paint), width: width, height: height, on: background)
  }

  private func expected(at position: Double) -> SIMD4<Double> {
    from.mixed(with: to, by: position.clamped(to: 0...1)).levels
  }

  @Test(arguments: [40.0, 300, 1500]) func linearBlendsInOklab(length: Double) throws {
    let frame = try flood(
      gradient(.linear(start: point(20, 0), end: point(20 + length * 0.8, length * 0.6)), [from, to]), width: 1920,
      height: 4)
    #expect(frame.error { expected(at: (($0.x - 20) * 0.8 + $0.y * 0.6) / length) } < 1.6)
  }

  @Test(arguments: [(5.0, 40.0), (40, 5)]) func radialGoesByDistance(start: Double, end: Double) throws {
    let frame = try flood(gradient(.radial(center: point(30, 20), startRadius: start, endRadius: end), [from, to]))
    #expect(frame.error { expected(at: (($0 - point(30, 20)).length - start) / (end - start)) } < 1.6)
  }

  @Test func angularTurnsClockwise() throws {
    let frame = try flood(gradient(.angular(center: point(32, 32), startDegrees: 90), [from, to]))
    let error = frame.error { pixel in
      let turns = atan2(pixel.y - 32, pixel.x - 32) / (2 * .pi) + 0.75
      let touchesSeam = abs(pixel.x - 32) < 1 && pixel.y > 32
      return touchesSeam ? nil : expected(at: turns.truncatingRemainder(dividingBy: 1))
    }
    #expect(error < 1.6)
  }

  @Test func hardStopsAreAntiAliased() throws {
    let stops = [Gradient.Stop(color: .black, location: 0.5), Gradient.Stop(color: .white, location: 0.5)]
    let frame = try flood(
      .gradient(Gradient(geometry: .linear(start: .zero, end: point(40.5, 0)), stops: stops)), height: 1)
    #expect(distance(Array(frame.channel(0)[19...21]), [0, 191.25, 255]) <= 1)
  }

  @Test func fadingToClearKeepsTheColour() throws {
    let frame = try flood(gradient(.linear(start: .zero, end: point(64, 0)), [.white, .clear]), height: 8)
    #expect(frame.error { SIMD4(255, 255, 255, 255 * (1 - $0.x / 64)) } <= 1.1)
  }

  @Test func aDarkGradientHasNoBands() throws {
    let (dark, light) = (Color(hex: 0x05060A), Color(hex: 0x14182A))
    let frame = try flood(gradient(.linear(start: .zero, end: point(1920, 0)), [dark, light]), width: 1920, height: 8)
    for left in stride(from: 0, to: 1920, by: 8) {
      let mean = (0..<64).reduce(SIMD4<Double>.zero) { $0 + frame[left + $1 % 8, $1 / 8] } / 64
      #expect(distance(mean, dark.mixed(with: light, by: Double(left + 4) / 1920).levels) < 0.15)
    }
  }

  @Test func everyFlatLevelStaysExactUnderDither() throws {
    for level in 0..<256 {
      let color = Color(hex: level * 0x010101)
      let frame = try flood(
        gradient(.linear(start: point(100, 0), end: point(900, 0)), [color, from]), width: 16, height: 8)
      #expect(frame.error { _ in color.levels } < 1e-9)
    }
  }

  @Test func aMeshOfFourPointsIsBilinearWithExactEdges() throws {
    let area = rect(4.5, 4, 50, 52)
    let (corners, colors) = (area.corners, [from, to, Color.white, Color.black])
    let frame = try flood(
      .mesh(MeshGradient(columns: 2, rows: 2, points: [0, 1, 3, 2].map { corners[$0] }, colors: colors)))
    let error = frame.error { pixel in
      let (u, v) = ((pixel.x - 4.5) / 50, (pixel.y - 4) / 52)
      guard u > 0, u < 1, v > 0, v < 1 else { return nil }
      let (top, bottom) = (
        colors[0].levels * (1 - u) + colors[1].levels * u, colors[2].levels * (1 - u) + colors[3].levels * u
      )
      return top * (1 - v) + bottom * v
    }
    #expect(error < 1.3)
    #expect(abs(frame.paintedArea - 50 * 52) < 0.5)
  }

  @Test func aWarpedMeshHasNoSeamsOrCreases() throws {
    var points = (0..<9).map { point(Double($0 % 3) * 128, Double($0 / 3) * 128) }
    points[4] = point(110.5, 140.5)
    let colors = (0..<9).map { $0 == 4 ? Color.white : .black }
    let frame = try flood(
      .mesh(MeshGradient(columns: 3, rows: 3, points: points, colors: colors)), width: 256, height: 256)
    #expect(frame.paintedArea == 256 * 256 && frame[110, 140].x >= 254)
    // Straight patches would meet in a crease with a second difference of 32 here.
    let bends = (8..<248).map { abs(frame[$0 - 8, 140].x - 2 * frame[$0, 140].x + frame[$0 + 8, 140].x) }
    #expect(bends.allSatisfy { $0 < 10 })
  }
}
