import FlipbookCore
import FlipbookDriver
import Testing

struct PropertyTests {
  private func all(_ views: [InspectedView]) -> [InspectedView] { views.flatMap { [$0] + all($0.children) } }

  @Test(arguments: 0..<30 as Range<UInt64>) func framesAreFiniteAndDependOnTheirTimeAlone(seed: UInt64) throws {
    let scene = RandomScene(seed: seed, isWild: true)
    let (inOrder, shuffled) = (try Stage(source: scene.source), try Stage(source: scene.source, isCaching: false))
    let times = scene.times.map { $0 + 0.07 }
    let frames = try times.map(inOrder.frame)
    var random = SeededGenerator(seed: seed)
    for index in times.indices.shuffled(using: &random) {
      try expectPicture(shuffled.frame(at: times[index]), toMatch: frames[index], named: "order-\(seed)")
      let views = all(try inOrder.inspect(at: times[index]).views)
      let isSound = views.allSatisfy {
        $0.frame.numbers.allSatisfy(\.isFinite) && min($0.frame.width, $0.frame.height) >= 0
          && (0...1).contains($0.opacity)
      }
      #expect(isSound, "at \(times[index]) s in\n\(scene.source)")
    }
  }

  @Test(arguments: 0..<40 as Range<UInt64>) func noAnimatedChangeMakesAViewJump(seed: UInt64) throws {
    let scene = RandomScene(seed: seed, isWild: false)
    let stage = try Stage(source: scene.source)
    // A view that has all but left by one side comes anew by the other.
    let mayComeAnew = scene.source.contains("slide") || scene.source.contains("push")
    for time in scene.times {
      let after = try stage.inspect(at: time).tags
      for (tag, old) in try stage.inspect(at: time - 1e-6).tags where !(old.isLeaving && mayComeAnew) {
        let new = try #require(after[tag], "\(tag) vanishes at \(time) s in\n\(scene.source)")
        #expect(
          isClose(new.frame.numbers + [new.opacity], old.frame.numbers + [old.opacity], within: 0.02),
          "\(tag) at \(time) s in\n\(scene.source)")
      }
    }
  }
}
