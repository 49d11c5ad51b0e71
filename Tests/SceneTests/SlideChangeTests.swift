import FlipbookCore
import Testing

@Suite struct SlideChangeTests {
  /// The darkness at the left, the middle and the right of a change that takes from 1 s to 2 s.
  private func darkness(from old: String, to new: String, by transition: String, at time: Double) throws -> [Double] {
    let slides = "[{duration: 1s, view: \(old)}, {duration: 2s, view: \(new)}]"
    let body = "{sequence: {transition: \(transition), animation: {linear: 1s}, slides: \(slides)}}"
    let all = try Stage(body).frame(at: time).darkness
    return [10, 100, 190].map { all[50 * 200 + $0] }
  }

  private func bar(_ x: Int) -> String { "{color: black, modifiers: [{frame: {width: 120}}, {offset: {x: \(x)}}]}" }

  @Test(arguments: [0.25, 0.5, 0.99]) func byDefaultTheTwoAreMixed(share: Double) throws {
    #expect(
      isClose(
        try darkness(from: bar(-40), to: bar(40), by: "opacity", at: 1 + share), [1 - share, 1, share], within: 0.01))
    let glass = try darkness(from: "{color: black}", to: "{color: black.opacity(0.5)}", by: "opacity", at: 1 + share)
    #expect(isClose([glass[1]], [1 - share / 2], within: 0.01))
  }

  @Test(arguments: ["opacity", "wipe", "iris", "{move: leading}", "scale"])
  func noSlidePopsOffAndNoBackgroundShowsBetweenOpaqueOnes(transition: String) throws {
    // Two halves cover the slide, though neither does alone.
    let halves = "{hstack: {spacing: 0, children: [{color: black}, {color: black}]}}"
    for new in [halves, "{color: black}"] {
      for time in [1.3, 1.7] {
        #expect(
          isClose(try darkness(from: "{color: black}", to: new, by: transition, at: time), [1, 1, 1], within: 0.01))
      }
    }
    for new in [bar(40), "{color: black.opacity(0.5)}"] {
      let ends = try [1.999, 2].map { try darkness(from: "{color: black}", to: new, by: transition, at: $0) }
      #expect(isClose(ends[0], ends[1], within: 0.02))
    }
  }
}

@Test(
  arguments: ["{color: cyan, modifiers: [{blendMode: multiply}]}", "{rectangle: {material: ultraThin}}"],
  ["opacity", "wipe"])
func aSlideGoesOnSeeingWhatIsBehindIt(view: String, transition: String) throws {
  let slide = "{duration: 1s, view: {group: [\(view)], modifiers: [{frame: {width: 80}}]}}"
  let slides = "{sequence: {transition: \(transition), animation: {linear: 0.5s}, slides: [\(slide), \(slide)]}}"
  let stage = try Stage("{zstack: [{color: yellow}, {color: red, modifiers: [{frame: {height: 4}}]}, \(slides)]}")
  for (before, after) in [(1, 1.001), (1.499, 1.5)] {
    let middle: Int = (50 * 200 + 100) * 4
    let pixels: [[UInt8]] = try [before, after].map { Array(try stage.frame(at: $0).pixels[middle...].prefix(3)) }
    #expect(zip(pixels[0], pixels[1]).allSatisfy { abs(Int($0) - Int($1)) < 4 })
  }
}
