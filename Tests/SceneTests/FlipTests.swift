import Testing

@Test func aFlippingViewNarrowsByTheCosine() throws {
  let view = box("a", 80, 80, more: "{transition: flip}", keys: "show: {until: 0s, animation: {linear: 3}}")
  let frame = try Stage(view, canvas: "duration: 3").frame(at: 2)
  // At 60°, the sides are 20 points from the axis, and 34.6 nearer or further than the viewer's 160.
  let sides: [Double] = [-34.64, 34.64].map { (depth: Double) in 20 * 160 / (160 + depth) }
  let middleRow: Double = frame.darkness.dropFirst(50 * 200).prefix(200).reduce(0, +)
  #expect(abs(middleRow - sides[0] - sides[1]) < 0.5)
}
