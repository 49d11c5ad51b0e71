import FlipbookCore
import Testing

struct ColorTests {
  private func distance(_ a: Color, _ b: Color) -> Double {
    max(abs(a.red - b.red), abs(a.green - b.green), abs(a.blue - b.blue), abs(a.alpha - b.alpha))
  }

  @Test(arguments: [
    (0xFFFFFF, SIMD4<Double>(1, 0, 0, 1)), (0xFF0000, SIMD4(0.62796, 0.22486, 0.12585, 1)),
    (0x00FF00, SIMD4(0.86644, -0.23389, 0.17950, 1)), (0x0000FF, SIMD4(0.45201, -0.03246, -0.31153, 1)),
  ])
  func primariesHaveTheirPublishedOklab(hex: Int, expected: SIMD4<Double>) {
    let error = Color(hex: hex).oklab - expected
    #expect((error * error).sum().squareRoot() < 2e-5)
  }

  @Test func oklabRoundTrips() {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<1000 {
      let color = Color(hex: .random(in: 0...0xFFFFFF, using: &random), alpha: .random(in: 0.01...1, using: &random))
      #expect(distance(Color(oklab: color.oklab), color) < 1e-5)
    }
  }

  @Test func middleGreyHasHalfTheLightness() {
    let level = 1.055 * pow(0.125, 1 / 2.4) - 0.055
    #expect(distance(Color.black.mixed(with: .white, by: 0.5), Color(red: level, green: level, blue: level)) < 1e-6)
  }

  @Test func fadingToClearDoesNotDarken() {
    #expect(distance(Color(hex: 0xFF8000).mixed(with: .clear, by: 0.75), Color(hex: 0xFF8000, alpha: 0.25)) < 1e-5)
  }

  @Test func mixesEndExactlyAndOvershootStaysInGamut() {
    let (from, to) = (Color(hex: 0x0A84FF), Color(hex: 0xFFD60A))
    #expect(from.mixed(with: to, by: 0) == from && from.mixed(with: to, by: 1) == to)
    for amount in [-3, 1.4, 1e300, Double.nan] {
      let color = from.mixed(with: to, by: amount)
      #expect([color.red, color.green, color.blue, color.alpha].allSatisfy { $0 >= 0 && $0 <= 1 })
    }
  }
}
