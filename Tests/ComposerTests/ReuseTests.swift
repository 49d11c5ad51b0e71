import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import Testing

@testable import FlipbookCPU

struct ReuseTests {
  private func fresh(_ picture: Picture) throws -> Frame {
    var frame = Frame(width: picture.width, height: picture.height)
    try Composer(cacheBudget: 0).render(picture, into: &frame)
    return frame
  }

  /// With no tile left out.
  private func paintedWhole(_ picture: Picture) throws -> Frame {
    var frame = Frame(width: picture.width, height: picture.height)
    let (cache, scratch) = (ContentCache(budget: 0), ThreadScratch())
    let plan = try DisplayListBuilder.plan(picture, cache: cache, scratch: scratch)
    let state = FramePaintState(size: 1, cache: cache, bandPixels: 32768, isOnOpaque: picture.background.alpha >= 1)
    frame.pixels.withUnsafeMutableBytes { bytes in
      Painter<NativeLanes>(paintState: state, scratch: scratch).paintBands(plan.draws, over: plan.canvas) {
        ByteConversion<NativeLanes>.write($0, of: plan.canvas, to: bytes, straight: true)
      }
    }
    return frame
  }

  /// Pictures of one seed, of which each but the first differs from it in one number.
  private func variants(seed: Int, count: Int, marksNodes: Bool = false) -> [Picture] {
    var (first, chance) = (RandomPictures(seed: seed), RandomPictures(seed: 9000 + seed))
    _ = first.widePicture()
    return (0..<count).map { index in
      var pictures = RandomPictures(seed: seed)
      (pictures.changedNumber, pictures.marksNodes) = (index == 0 ? nil : chance.below(first.numberCount), marksNodes)
      return pictures.widePicture()
    }
  }

  @Test(arguments: 0..<4) func orderBudgetThreadsAndMarksChangeNothing(seed: Int) throws {
    let (plain, marked) = (variants(seed: seed, count: 4), variants(seed: seed, count: 4, marksNodes: true))
    let expected = try plain.map(fresh)
    var chance = RandomPictures(seed: seed)
    for budget in [[0, 3000, 150_000, 250_000][seed % 4], 1 << 26] {
      let composer = Composer(cacheBudget: budget, threads: [1, 2, 5][chance.below(3)])
      var frame = Frame(width: plain[0].width, height: plain[0].height)
      var held: [(frame: Frame, index: Int)] = []
      for _ in 0..<(budget < 1 << 26 ? 4 : 8) {
        let index = chance.below(plain.count)
        try composer.render(
          (chance.below(2) == 0 ? plain : marked)[index], into: &frame, lanes: NativeLanes.self,
          bandPixels: [1, 3000, 32768][chance.below(3)])
        let isRight = frame == expected[index]
        #expect(isRight, "picture \(index), budget \(budget)")
        #expect(composer.cache.byteCount <= budget)
        switch chance.below(4) {
        case 0: frame.pixels.withUnsafeMutableBufferPointer { $0.update(repeating: 7) }
        case 1: frame = Frame(width: frame.width, height: frame.height)
        case 2: held.append((frame, index))
        default: break
        }
      }
      #expect(held.count { $0.frame != expected[$0.index] } == 0)
    }
  }

  @Test(arguments: 100..<103) func aDigestTellsApartWhatThePixelsDo(seed: Int) throws {
    let pictures = variants(seed: seed, count: 25)
    let first = try fresh(pictures[0])
    for picture in pictures where picture.digest == pictures[0].digest {
      let isSame = try fresh(picture) == first
      #expect(isSame)
    }
    #expect(pictures.map(\.digest) == variants(seed: seed, count: 25, marksNodes: true).map(\.digest))
  }

  @Test func shadersAreToldApartAfterTheirMemoryIsReused() {
    let digests = (0..<20).map {
      Shaders.flat(.color, [Double($0) / 20, 0, 0, 1]).effect(on: .empty, bounds: .zero).digest
    }
    #expect(Set(digests).count == 20)
  }

  private func dot(at x: Double, over still: RenderNode) -> Picture {
    Picture(
      width: 640, height: 320, background: .black,
      root: .group([still, .fill(circle(point(x, 104), 5), .color(.white))]))
  }

  @Test func onlyTilesThatChangeArePainted() throws {
    let wash = gradient(.radial(center: .zero, startRadius: 0, endRadius: 500), [.white, .black])
    let (composer, still) = (
      Composer(cacheBudget: 1 << 24), RenderNode.opacity(0.5, .fill(Path(rect(0, 0, 640, 320)), wash))
    )
    var frame = Frame(width: 640, height: 320)
    let painted = try [20.0, 22, 24, 26, 26].map { x in
      try composer.render(dot(at: x, over: still), into: &frame)
      return composer.paintedPixels
    }
    #expect(painted == [640 * 320, 640 * 320, 64 * 16, 64 * 16, 0])
  }

  @Test func aLargeDiscThatGrowsIsPaintedOnlyAtItsRim() throws {
    let composer = Composer(cacheBudget: 1 << 26)
    var frame = Frame(width: 1920, height: 1080)
    for radius in [500.0, 501, 502] {
      let disc = RenderNode.fill(circle(point(960, 540), radius), .color(.white))
      try composer.render(Picture(width: 1920, height: 1080, background: .black, root: disc), into: &frame)
    }
    // A convex rim enters a tile at each line of the grid that it crosses, and is thick enough for half as many again.
    let tiles = 2 * (1004 / 64 + 1) + 2 * (1004 / 16 + 1)
    #expect((1..<tiles * 3 / 2 * 64 * 16).contains(composer.paintedPixels))
  }

  @Test(arguments: 0..<12) func largeShapesThatChangeLeaveNoStaleTile(seed: Int) throws {
    let composer = Composer(cacheBudget: 1 << 26)
    var (frame, chance, numberCount) = (Frame(width: 650, height: 330), RandomPictures(seed: 7000 + seed), 1)
    for step in 0..<30 {
      var pictures = RandomPictures(seed: seed)
      pictures.changedNumber = step % 3 == 2 ? nil : chance.below(numberCount)
      let picture = pictures.largeShapes(width: frame.width, height: frame.height)
      numberCount = pictures.numberCount
      try composer.render(picture, into: &frame)
      let isRight = try frame == paintedWhole(picture)
      #expect(isRight, "step \(step)")
    }
  }

  @Test func whatChangesUnderAnOpaqueViewIsNotPainted() throws {
    let composer = Composer(cacheBudget: 1 << 24)
    var frame = Frame(width: 640, height: 320)
    for x in [20.0, 30, 40] {
      var picture = dot(at: x, over: .empty)
      picture.root = .group([picture.root, box(rect(0, 64, 200, 100))])
      try composer.render(picture, into: &frame)
    }
    #expect(composer.paintedPixels == 0)
  }

  @Test(arguments: [false, true]) func onlyWhatIsSeenAgainIsKept(isMoving: Bool) throws {
    let composer = Composer(cacheBudget: 1 << 24)
    var frame = Frame(width: 200, height: 200)
    for step in 0..<5 {
      let disc = RenderNode.fill(circle(point(100 + (isMoving ? Double(step) : 0), 100), 60), .color(.white))
      let background = Color(hex: step)
      try composer.render(
        Picture(width: 200, height: 200, background: background, root: .blur(sigma: 2, disc)), into: &frame)
    }
    #expect(isMoving ? composer.cache.byteCount == 0 : composer.cache.byteCount > 120 * 120 * 8)
    for step in 0..<48 {
      try composer.render(Picture(width: 200, height: 200, background: Color(hex: step), root: .empty), into: &frame)
    }
    #expect(composer.cache.byteCount == 0)
  }

  @Test(arguments: [false, true]) func theTextureOfAClipsPictureGoesWithItsFrame(isClip: Bool) throws {
    let composer = Composer(cacheBudget: 1 << 24)
    var frame = Frame(width: 64, height: 64)
    for step in 0..<8 {
      let pixels = [UInt8](repeating: isClip ? UInt8(step) : 9, count: 300 * 300 * 4)
      let image = RenderNode.image(Bitmap(width: 300, height: 300, pixels: pixels), rect(Double(step), 0, 50, 50))
      try composer.render(Picture(width: 64, height: 64, background: Color(hex: 0), root: image), into: &frame)
    }
    #expect((composer.cache.byteCount - composer.cache.reserved < 300 * 300) == isClip)
  }

  @Test(arguments: [1, 3]) func aFaultIsThrownEachTimeAndSpoilsNothing(threads: Int) throws {
    let composer = Composer(cacheBudget: 1 << 24, threads: threads)
    let sound = RenderNode.blur(sigma: 3, Shaders.inverted.effect(on: Cards.opaque, bounds: Cards.bounds))
    let faulty = RenderNode.blur(sigma: 3, Shaders.endless.effect(on: box(rect(20, 20, 2, 1)), bounds: .zero))
    var frame = Frame(width: 640, height: 320)
    for _ in 0..<3 {
      #expect(throws: Diagnostic.self) { try composer.render(dot(at: 9, over: .group([faulty, sound])), into: &frame) }
    }
    try composer.render(dot(at: 9, over: sound), into: &frame)
    #expect(try frame.error(from: fresh(dot(at: 9, over: sound))) == 0)
  }
}
