import FlipbookBothBackends
import FlipbookCPU
import FlipbookCore
import FlipbookDevice
import FlipbookPlatform
import FlipbookRenderTree
import Testing

@testable import FlipbookGPU

/// What is the GPU's own. All other picture tests run on it too, through `render`.
struct GPUTests {
  private func draw(_ picture: Picture, with backend: any RenderBackend) throws -> Frame {
    var frame = Frame(width: picture.width, height: picture.height)
    try backend.render(picture, into: &frame)
    return frame
  }

  private func composer(cacheBudget: Int = 0) throws -> GPUComposer {
    GPUComposer(queue: try BothBackends.queue.get(), cacheBudget: cacheBudget)
  }

  private func picture(_ seed: Int, isHostile: Bool = false) -> Picture {
    var pictures = RandomPictures(seed: seed, isHostile: isHostile)
    return pictures.picture()
  }

  private func job(for picture: Picture) throws -> Job {
    let (listBuilder, words) = (GPUDisplayListBuilder(cacheBudget: 0), WordBuffer(limit: 1 << 28))
    return try Encoder(
      words: words, listBuilder: listBuilder, shaders: ShaderKernels(), isOnOpaque: true, isSoftware: true
    )
    .job(for: listBuilder.plan(picture))
  }

  /// Some random pictures have vast layers, which take a software device minutes.
  private func isSmall(_ picture: Picture) throws -> Bool { try job(for: picture).layerWords < 1 << 19 }

  private func noise(_ seed: Int, side: Int = 32) -> RenderNode {
    let image = bitmap(width: side, height: side) { x, y in [UInt8(x * seed & 255), UInt8(y), UInt8(seed), 255] }
    return .image(image, rect(Double(seed % 4 * 12), 0, 32, 32))
  }

  @Test func randomPicturesAgreeWithTheProcessors() throws {
    let seeds = try (0..<100).filter { try isSmall(picture($0)) }
    #expect(seeds.count > 60)
    for seed in seeds {
      #expect(throws: Never.self, "seed \(seed)") { try draw(picture(seed), with: BothBackends()) }
    }
  }

  @Test func orderThreadsAndCachesChangeNoByte() throws {
    let pictures = try (0..<30).map { picture($0) }.filter(isSmall).prefix(12)
    let expected = try pictures.map { try draw($0, with: composer()) }
    let wrong = Monitor(0)
    let threads = try (0..<10).map { thread in
      try DeepThread.worker {
        let used = try? composer(cacheBudget: 1 << 20)
        for index in [thread, thread, 11 - thread, thread] {
          let frame = used.flatMap { try? draw(pictures[index], with: $0) }
          if frame != expected[index] { wrong.update { $0 += 1 } }
        }
      }
    }
    for thread in threads { thread.join() }
    #expect(wrong.update { $0 } == 0)
  }

  @Test func noNumberTrapsOrSpoilsTheNextFrame() throws {
    let used = try composer(cacheBudget: 1 << 20)
    for seed in 0..<150 {
      do {
        if case let hostile = picture(seed, isHostile: true), try isSmall(hostile) { _ = try draw(hostile, with: used) }
      } catch let error as Diagnostic {
        #expect(["too-many-dashes", "too-many-particles"].contains(error.rule), "seed \(seed)")
      }
    }
    #expect(try draw(picture(1), with: used) == draw(picture(1), with: composer()))
  }

  @Test func groupsNestDeeperThanTheKernelsStack() throws {
    let nested = (0..<40).reduce(RenderNode.empty) { inner, depth in
      let disc = circle(point(32, 32), 12 + Double(depth) / 2)
      let content = RenderNode.group([box(rect(Double(depth), 0, 9, 64), Color(hex: depth * 400_009)), inner])
      let wrapped: [RenderNode] = [
        .opacity(0.97, content), .clip(disc, content), .mask(.fill(disc, .color(.white)), content: content),
        .blend(.screen, content),
      ]
      return wrapped[depth % 4]
    }
    #expect(try render(nested).paintedArea > 1000)
  }

  @Test(arguments: [(16384, 5), (5, 16384)]) func theLongestSidesAreDrawnToTheirEnds(width: Int, height: Int) throws {
    let corner = point(Double(width), Double(height))
    let wedge = RenderNode.fill(polyline([.zero, point(corner.x, 0), corner], closed: true), .color(.white))
    #expect(try abs(render(wedge, width: width, height: height).paintedArea / (16384 * 2.5) - 1) < 0.001)
  }

  @Test func imagesComeAndGoWithinTheirBudget() throws {
    var limits = GPUQueue.Limits()
    limits.images = 5 * 32 * 32 * 4
    let cramped = GPUComposer(queue: try GPUQueue(GPUDevice.all()[0], limits: limits), cacheBudget: 0)
    var chance = RandomPictures(seed: 0)
    for _ in 0..<40 {
      let images = (0...chance.below(4)).map { _ in noise(chance.below(9), side: [16, 32, 40][chance.below(3)]) }
      let picture = Picture(width: 64, height: 32, background: .black, root: .group(images))
      #expect(try draw(picture, with: cramped) == draw(picture, with: composer()))
    }
  }

  @Test func aFrameThatTheHeapCannotHoldIsRefused() throws {
    var limits = GPUQueue.Limits()
    limits.heap = 1 << 20
    let cramped = GPUComposer(queue: try GPUQueue(GPUDevice.all()[0], limits: limits), cacheBudget: 0)
    let plain = Picture(width: 300, height: 300, background: .black, root: box(rect(0, 0, 290, 290)))
    var blurred = plain
    blurred.root = .blur(sigma: 2, plain.root)
    #expect(#expect(throws: Diagnostic.self) { try draw(blurred, with: cramped) }?.rule == "gpu-memory")
    #expect(try draw(plain, with: cramped) == draw(plain, with: Composer(cacheBudget: 0)))
  }

  @Test func blursUseTheMemoryOfThoseThatAreDone() throws {
    let blurs = (0..<60).map { RenderNode.blur(sigma: 1, box(rect(Double($0), 0, 1800, 1000), .white.opacity(0.1))) }
    let picture = Picture(width: 1920, height: 1080, background: .black, root: .group(blurs))
    // Each makes three surfaces, of which one lasts.
    #expect(try job(for: picture).layerWords < 110 * 1800 * 1000 * 2)
  }

  @Test func rangesThatAreHandedOutNeverOverlap() {
    var (allocator, chance, held) = (RangeAllocator(0..<64 * 40), RandomPictures(seed: 0), [Range<Int>]())
    for _ in 0..<2000 {
      if chance.below(2) == 0, !held.isEmpty {
        allocator.giveBack(held.remove(at: chance.below(held.count)))
      } else if let range = allocator.take(1 + chance.below(400)) {
        #expect(range.upperBound <= 64 * 40 && !held.contains(where: range.overlaps))
        held.append(range)
      }
    }
    for range in held { allocator.giveBack(range) }
    #expect(allocator.take(64 * 40) == 0..<64 * 40)
  }

  /// llvmpipe gives up on such a tile, which must not pass for a picture.
  @Test func aTileWithVeryManyEdgesIsRightOrRefused() throws {
    let zigzag = (0...70_000).map { point(1 + Double($0) / 5000, $0 % 2 == 0 ? 1 : 15) }
    let root = RenderNode.fill(polyline(zigzag, closed: true), .color(.white))
    let picture = Picture(width: 16, height: 16, background: .black, root: root)
    do {
      #expect(try abs(draw(picture, with: composer())[8, 8].x - 255 * 6.5 / 14) < 8)
    } catch let error as Diagnostic {
      #expect(try error.rule == "gpu-failed" && BothBackends.queue.get().isSoftware)
    }
  }
}
