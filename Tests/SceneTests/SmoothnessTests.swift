import FlipbookCore
import Testing

/// Slow changes advance by the same amount in each frame.
struct SmoothnessTests {
  private static let subjects: [String] = [
    "{color: black, modifiers: [{frame: {width: 31, height: 20}}]}", "{text: Hill fog}", "{symbol: star.fill}",
  ]

  /// From each frame of the first second to the next.
  private func steps(of stage: Stage, _ measure: (Frame) -> Double) throws -> [Double] {
    let values = try (0...30).map { measure(try stage.frame(at: Double($0) / 30)) }
    return zip(values, values.dropFirst()).map { $1 - $0 }
  }

  private func stage(_ subject: String, _ modifiers: String) throws -> Stage {
    try Stage("{zstack: [\(subject)], modifiers: [\(modifiers)]}", width: 100, height: 40, toggling(at: 0))
  }

  @Test(
    arguments: subjects,
    [
      "{offset: [3 * time, 3 * time]}", "{offset: [3 if on else 0, 3 if on else 0]}",
      "{position: [50 + 3 * time, 17 + 3 * time]}", "{padding: {leading: 6 * time, top: 6 * time}}",
      "{padding: {leading: 6 if on else 0, top: 6 if on else 0}}",
    ])
  func aTenthOfAPixelAFrame(subject: String, modifier: String) throws {
    let stage = try stage(subject, modifier)
    let even = Array(repeating: 0.1, count: 30)
    #expect(isClose(try steps(of: stage) { $0.ink.x }, even, within: 0.03))
    #expect(isClose(try steps(of: stage) { $0.ink.y }, even, within: 0.03))
  }

  @Test(arguments: subjects, ["{scaleEffect: 1 + 0.1 * time}", "{scaleEffect: 1.1 if on else 1}"])
  func aSlowZoom(subject: String, modifier: String) throws {
    try expectEvenGrowth(of: stage(subject, modifier), by: 0.1)
  }

  @Test(arguments: ["20 + 4 * time", "24 if on else 20"]) func aGrowingFont(size: String) throws {
    try expectEvenGrowth(of: stage("{text: Hill fog}", "{font: {size: \(size)}}"), by: 0.2)
  }

  /// The same spread could come of two sizes, half faded; their sum would have no solid pixel.
  @Test func aChangeOfFontSizeGrowsTheTextInsteadOfFadingIt() throws {
    let growing = try stage("{text: Hi}", "{font: {size: 30 if on else 10}}").frame(at: 0.5)
    let still = try stage("{text: Hi}", "{font: {size: 20}}").frame()
    #expect(abs(growing.ink.area / still.ink.area - 1) < 0.02 && abs(growing.ink.spread - still.ink.spread) < 0.1)
  }

  /// The blur passes several changes of resolution on its way.
  @Test func aGrowingBlurHasNoStep() throws {
    let stage = try Stage(box("a", 120, 900, more: "{blur: 24 * time}"), width: 280, height: 4)
    let rows = try (0...240).map { try stage.frame(at: Double($0) / 240) }
    for index in 1..<rows.count {
      // The profile of an edge changes by at most 0.242 × Δσ / σ; pixels and 8 bits add a little.
      let allowed = 255 * 0.3 / Double(index - 1) + 2
      #expect(Double(rows[index].distance(to: rows[index - 1])) <= min(allowed, 40), "at σ = \(Double(index) / 10)")
    }
  }

  private func expectEvenGrowth(of stage: Stage, by share: Double) throws {
    let step = try stage.frame().ink.spread * share / 30
    #expect(isClose(try steps(of: stage) { $0.ink.spread }, Array(repeating: step, count: 30), within: step / 2))
  }
}
