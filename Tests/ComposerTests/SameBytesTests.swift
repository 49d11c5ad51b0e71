import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import Testing

@testable import FlipbookComposer

struct SameBytesTests {
  private func render(
    _ picture: Picture, with composer: Composer, lanes: (some Lanes).Type = NativeLanes.self, bandPixels: Int = 32768
  ) throws -> Frame {
    var frame = Frame(width: picture.width, height: picture.height)
    try composer.render(picture, into: &frame, lanes: lanes, bandPixels: bandPixels)
    return frame
  }

  private func picture(_ seed: Int) -> Picture {
    var pictures = RandomPictures(seed: seed)
    return pictures.picture()
  }

  @Test func portableLanesAgreeWithNativeOnes() throws {
    for seed in 0..<40 {
      let portable = try render(picture(seed), with: Composer(cacheBudget: 0), lanes: PortableLanes.self)
      #expect(portable.error(from: try render(picture(seed), with: Composer(cacheBudget: 0))) == 0, "seed \(seed)")
    }
  }

  @Test func bandsCacheAndEarlierFramesChangeNothing() throws {
    let used = Composer(cacheBudget: 1 << 20)
    for seed in 600..<680 {
      let fresh = try render(picture(seed), with: Composer(cacheBudget: 0))
      for bandPixels in [1, 700] {
        #expect(try render(picture(seed), with: used, bandPixels: bandPixels).error(from: fresh) == 0, "seed \(seed)")
      }
    }
  }

  @Test func noNumberTrapsOrSpoilsTheNextFrame() throws {
    let used = Composer(cacheBudget: 1 << 20)
    for seed in 0..<200 {
      var pictures = RandomPictures(seed: seed, isHostile: true)
      do {
        _ = try render(pictures.picture(), with: used)
      } catch let fault as Diagnostic {
        #expect(["too-many-dashes", "too-much-dust"].contains(fault.rule), "seed \(seed)")
      }
    }
    #expect(try render(picture(1), with: used).error(from: render(picture(1), with: Composer(cacheBudget: 0))) == 0)
  }

  @Test(arguments: [0, 50_000]) func memoryKeptStaysWithinTheBudget(budget: Int) throws {
    let composer = Composer(cacheBudget: budget)
    var most = 0
    for frame in 0..<60 {
      let paint = gradient(.linear(start: .zero, end: point(300, 0)), [Color(hex: frame), .white])
      _ = try render(
        Picture(width: 16, height: 1, background: .black, root: .fill(Path(rect(0, 0, 16, 1)), paint)), with: composer)
      most = max(most, composer.cache.byteCount)
    }
    #expect(most <= budget && most >= budget / 2)
  }

  @Test func neutralAndInvisibleNodesPlanNothing() throws {
    let square = box(rect(2.5, 2.5, 9, 9))
    let neutral = RenderNode.opacity(1, .blur(sigma: 0, .colorMatrix(.identity, .blend(.normal, .isolated(square)))))
    let root = RenderNode.group([
      neutral, .opacity(0, square), .blur(sigma: 9, box(rect(500, 0, 9, 9))), .transform(.scale(x: 0, y: 1), square),
    ])
    let draws = try Planner.plan(
      Picture(width: 32, height: 32, background: .clear, root: root), cache: ContentCache(budget: 0), kit: Toolkit()
    ).draws
    #expect(draws.count == 1)
    guard case .fill(let fill) = draws[0].operation, case .color(.white) = fill.ink else {
      Issue.record("the square is not a plain fill")
      return
    }
  }
}
