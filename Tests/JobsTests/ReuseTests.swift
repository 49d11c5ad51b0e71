import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import Testing

@testable import FlipbookJobs

struct ReuseTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func render(_ source: FakeSource, jobs: Int = 4) throws -> (renders: Int, reused: Int) {
    let backend = TimeBackend()
    let job = RenderJob(source: source, output: scratch.root, options: RenderOptions(jobs: jobs)) { _ in backend }
    let statistics = try job.run()
    return (backend.renders.load(ordering: .relaxed), statistics.reusedFrames)
  }

  @Test(arguments: [1, 4], [true, false]) func equalPicturesAreComposedOnce(jobs: Int, isCaching: Bool) throws {
    let clock: @Sendable (Double) -> Double = { Double(scramble(UInt64($0 * 3)) % 3) }
    let counts = try render(FakeSource(frameCount: 40, isCaching: isCaching, clock: clock), jobs: jobs)
    #expect(counts == (isCaching ? (3, 37) : (40, 0)))
    let paths = try scratch.names().dropFirst().map(scratch.path)
    let isRight =
      try paths.map { try readFile(at: $0) }
      == (0..<40).map { encodePNG(TimeBackend.frame(at: clock(Double($0) / 10))) }
    #expect(isRight)
    #expect(!zip(paths, paths.dropFirst()).contains(where: isSameFile))
  }

  @Test func theStoreForgetsWhatWasWrittenLongestAgo() {
    let store = FrameStore(budget: 3 << 17)
    let areNew = [1, 2, 3, 1, 4, 1, 3, 2].map { number in
      let (frame, isNew) = store.claim(Digest().adding(number))
      store.noteWritten(frame)
      return isNew
    }
    #expect(areNew == [true, true, true, false, true, false, false, true])
  }

  @Test func whoeverSharesAFailedFrameGetsItsFault() {
    let store = FrameStore()
    let (made, shared) = (store.claim(Digest()).frame, store.claim(Digest()).frame)
    try? made.make { _ in throw Diagnostic(rule: "broken", "", hint: nil) }
    #expect(#expect(throws: Diagnostic.self) { try shared.content(until: Cancellation()) }?.rule == "broken")
  }

  @Test func motionBlurComposesOnlyWhatDiffersAndWeighsIt() throws {
    // The picture changes once, after the first of the second frame's four samples.
    let counts = try render(FakeSource(frameCount: 4, samples: 4) { $0 < 0.11 ? 0 : 1 })
    #expect(counts == (4, 1))
    var mean = TimeBackend.frame(at: 0)
    mean.pixels = zip(mean.pixels, TimeBackend.frame(at: 1).pixels).map {
      UInt8(((Double($0) + 3 * Double($1)) / 4).rounded(.toNearestOrEven))
    }
    let isRight = try scratch.bytes("frame_00001.png") == encodePNG(mean)
    #expect(isRight)
  }
}
