import FlipbookCore
import Testing

struct FractionTests {
  @Test(arguments: [(4.1, 123), (8.3, 249), (1, 30), (1.01, 31), (1.00001, 30), (0, 1)])
  func countsFramesExactly(seconds: Double, frames: Int) {
    #expect(Fraction(30).frameCount(in: Fraction(approximating: seconds)) == frames)
  }

  @Test func recoversTheFractionBehindADouble() {
    #expect(Fraction(approximating: 0.1 + 0.2) == Fraction(3, over: 10))
    var random = SeededGenerator(seed: 1)
    for _ in 0..<2000 {
      let exact = Fraction(
        .random(in: -10_000_000...10_000_000, using: &random), over: .random(in: 1...10_000, using: &random))
      #expect(Fraction(approximating: exact.value) == exact)
    }
  }

  @Test func approximatesAnyDouble() {
    #expect(Fraction(approximating: .nan) == .zero)
    #expect(Fraction(approximating: -.infinity) == Fraction(-1_000_000_000))
    var random = SeededGenerator(seed: 2)
    for _ in 0..<2000 {
      let value = pow(10, Double.random(in: -20...9, using: &random))
      #expect(abs(Fraction(approximating: value).value - value) <= 2e-9 + 32 * value.ulp)
    }
  }

  @Test(arguments: [(29.97, "30000/1001"), (23.976, "24000/1001"), (59.94, "60000/1001"), (30, "30"), (12.5, "25/2")])
  func knowsTheNTSCRates(rate: Double, exact: String) {
    #expect(Fraction(frameRate: rate).description == exact)
  }

  @Test(arguments: [1, 29, 30_000, 9_999_999])
  func aFrameShowsFromItsOwnTime(index: Int) {
    let rate = Fraction(30000, over: 1001)
    let time = rate.time(ofFrame: index)
    #expect(rate.frame(at: time) == index)
    #expect(rate.frame(at: Fraction(time.numerator * 1000 - 1, over: time.denominator * 1000)) == index - 1)
  }

  @Test func comparesWithoutOverflow() {
    #expect(Fraction(.max - 2, over: .max - 1) < Fraction(.max - 1, over: .max))
  }
}
