import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import Testing

@testable import FlipbookCPU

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

  /// So many that some compete for a place between bands, and each is also the clip of itself.
  @Test func crowdsOfSmallShapesDoNotDependOnBandsOrThreads() throws {
    var random = RandomPictures(seed: 1)
    let crowd = (0..<400).map { index in
      let disc = circle(point(random.number(0...160), random.number(0...150)), random.number(1...20))
      let fill = RenderNode.fill(disc, .color(Color(hex: index * 40009)))
      return index % 4 == 0 ? .clip(disc, fill) : fill
    }
    let picture = Picture(width: 160, height: 150, background: .black, root: .group(crowd))
    // Inside a group that is drawn apart, the list is not narrowed to the rows of a band.
    var apart = picture
    apart.root = .mask(box(rect(0, 0, 160, 150)), content: picture.root)
    let whole = try render(apart, with: Composer(cacheBudget: 0))
    for (threads, bandPixels) in [(1, 1), (3, 700)] {
      let composer = Composer(cacheBudget: 1 << 24, threads: threads)
      for _ in 0..<3 { #expect(try render(picture, with: composer, bandPixels: bandPixels).error(from: whole) == 0) }
    }
  }

  @Test func aGlyphIsFlattenedOnceForAllAngles() throws {
    let glyph = PlacedGlyph(outline: Outline(circle(point(0.3, -0.3), 0.3)), origin: point(30, 30), size: 20)
    let composer = Composer(cacheBudget: 1 << 20)
    let kept = try (1..<20).map { step in
      let turn = Affine.rotation(degrees: Double(step) * 17).about(point(30, 30))
      let root = RenderNode.transform(turn, .glyphs([glyph], .color(.white)))
      let picture = Picture(width: 64, height: 64, background: Color(hex: step), root: root)
      let (used, fresh) = (try render(picture, with: composer), try render(picture, with: Composer(cacheBudget: 0)))
      #expect(used.error(from: fresh) == 0)
      return composer.cache.byteCount
    }
    #expect(Set(kept).count == 1 && kept[0] > 0)
  }

  @Test func noNumberTrapsOrSpoilsTheNextFrame() throws {
    let used = Composer(cacheBudget: 1 << 20)
    for seed in 0..<200 {
      var pictures = RandomPictures(seed: seed, isHostile: true)
      do {
        _ = try render(pictures.picture(), with: used)
      } catch let error as Diagnostic {
        #expect(["too-many-dashes", "too-many-particles"].contains(error.rule), "seed \(seed)")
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
    let draws = try DisplayListBuilder.plan(
      Picture(width: 32, height: 32, background: .clear, root: root), cache: ContentCache(budget: 0),
      scratch: ThreadScratch()
    ).draws
    #expect(draws.count == 1)
    guard case .fill(let fill) = draws[0].operation, case .color(.white) = fill.ink else {
      Issue.record("the square is not a plain fill")
      return
    }
  }
}
