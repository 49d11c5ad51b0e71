import FlipbookCore
import Testing

struct AffineTests {
  @Test func quarterTurnsAreExactAndClockwiseOnScreen() {
    #expect(Affine.rotation(degrees: 90).apply(to: Point(x: 1, y: 0)) == Point(x: 0, y: 1))
    #expect(Affine.rotation(degrees: -450).apply(to: Point(x: 1, y: 0)) == Point(x: 0, y: -1))
    #expect(Affine.rotation(degrees: 720) == .identity)
  }

  @Test func composesInOrderAndInverts() throws {
    var random = SeededGenerator(seed: 4)
    func number() -> Double { .random(in: -5...5, using: &random) }
    func transform() -> Affine {
      Affine(a: number(), b: number(), c: number(), d: number(), tx: number(), ty: number())
    }
    for _ in 0..<200 {
      let (first, second, point) = (transform(), transform(), Point(x: number(), y: number()))
      #expect((first.then(second).apply(to: point) - second.apply(to: first.apply(to: point))).length < 1e-10)
      #expect((try #require(first.inverse).apply(to: first.apply(to: point)) - point).length < 1e-8)
    }
  }

  @Test(arguments: [0, Double.nan, .infinity])
  func singularTransformsHaveNoInverse(scale: Double) {
    #expect(Affine.scale(x: scale, y: 1).inverse == nil)
  }

  @Test func turnsARectangleAboutItsCentre() {
    let rect = Rect(x: 10, y: 20, width: 6, height: 2)
    #expect(Affine.rotation(degrees: 90).about(rect.center).bounds(of: rect) == Rect(x: 12, y: 18, width: 2, height: 6))
  }
}
