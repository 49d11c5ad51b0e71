import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import Testing

@testable import FlipbookJobs

struct RenderJobTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func job(
    _ name: String, _ selection: FrameSelection = .all, jobs: Int = 3, source: FakeSource = FakeSource(frameCount: 20),
    cancellation: Cancellation = Cancellation()
  ) -> RenderJob {
    RenderJob(
      source: source, output: scratch.path(name), options: RenderOptions(selection: selection, jobs: jobs),
      cancellation: cancellation
    ) { _ in TimeBackend() }
  }

  private func png(at seconds: Double) -> [UInt8] { encodePNG(TimeBackend.frame(at: seconds)) }

  @Test(arguments: [1, 2, 5]) func everyFrameIsItsTimeWithAnyJobCount(jobs: Int) throws {
    var progress: [RenderProgress] = []
    let statistics = try job("a/b", jobs: jobs).run(onProgress: { progress.append($0) })
    let names = try scratch.names(in: "a/b").dropFirst()
    #expect(try names.map { try scratch.bytes("a/b/" + $0) } == (0..<20).map { png(at: Double($0) / 10) })
    #expect(statistics.frames == 20 && statistics.jobs == jobs)
    let checks = progress.prefix { $0.stage == .checking }.map(\.completed)
    #expect(checks.first == 0 && checks.last == 20 && checks == checks.sorted())
    #expect(progress.dropFirst(checks.count).map(\.completed) == Array(0...20))
  }

  @Test func aVideoIsTheSameWithAnyJobCountAndWarningsComeThrough() throws {
    var rules: [String] = []
    try job("1.mp4", jobs: 1).run(onDiagnostic: { rules.append($0.rule) })
    try job("4.mp4", jobs: 4).run()
    #expect(try scratch.bytes("1.mp4") == scratch.bytes("4.mp4"))
    #expect(rules == ["seven"])
  }

  @Test func standardOutputGetsRawFramesInOrder() async {
    let result = await #expect(processExitsWith: .success, observing: [\.standardOutputContent]) {
      let options = RenderOptions(selection: .frames(4...27), jobs: 4)
      try RenderJob(source: FakeSource(frameCount: 30), output: "-", options: options) { _ in TimeBackend() }.run()
    }
    let isEqual = result?.standardOutputContent == (4...27).flatMap { TimeBackend.frame(at: Double($0) / 10).pixels }
    #expect(isEqual)
  }

  @Test(arguments: ["new/frames", "new/a.mp4", "new/a.gif"])
  func aFaultySceneTouchesNothingAndGivesItsEarliestFault(name: String)
    throws
  {
    let source = FakeSource(frameCount: 40, faultyFrames: [31, 32, 33, 39])
    let error = #expect(throws: Diagnostic.self) { try job(name, jobs: 5, source: source).run() }
    #expect(error?.rule == "fault-31")
    #expect(try scratch.names().isEmpty)
  }

  @Test func anInterruptedVideoLeavesTheEarlierOne() throws {
    try scratch.write("a.mp4", "earlier")
    let cancellation = Cancellation()
    #expect(throws: Interrupted.self) {
      try job("a.mp4", cancellation: cancellation).run(onProgress: { if $0.completed == 5 { cancellation.cancel() } })
    }
    #expect(try scratch.names() == ["a.mp4"] && scratch.text("a.mp4") == "earlier")
  }

  @Test func aStillIsAtItsExactTimeButANumberedFrameIsAtItsOwn() throws {
    for name in ["a.png", "frames"] { try job(name, .still(Fraction(5, over: 4))).run() }
    #expect(try scratch.bytes("a.png") == png(at: 1.25))
    #expect(try scratch.bytes("frames/frame_00012.png") == png(at: 1.2))
    try job("end.png", .still(Fraction(2))).run()
    #expect(try scratch.bytes("end.png") == png(at: 2))
  }

  @Test(arguments: [1, 20]) func onePNGIsTheFirstFrame(frameCount: Int) throws {
    var rules: [String] = []
    try job("a.png", source: FakeSource(frameCount: frameCount)).run(onDiagnostic: { rules.append($0.rule) })
    #expect(try scratch.bytes("a.png") == png(at: 0))
    #expect(rules == (frameCount > 1 ? ["first-frame-only"] : []))
  }

  @Test(arguments: [
    (FrameSelection.frames(5...20), "has frames 0..19"), (.frames(-1 ... .max), "has frames 0..19"),
    (.frames(1...2), "holds one frame"), (.still(Fraction(21, over: 10)), "from 0 to 2 s"),
    (.still(Fraction(-1)), "from 0 to 2 s"),
  ])
  func aWrongSelectionIsAUsageError(selection: FrameSelection, message: String) throws {
    let error = #expect(throws: UsageError.self) { try job("a.png", selection).run() }
    #expect(error?.diagnostic.message.contains(message) == true)
    #expect(try scratch.names().isEmpty)
  }

  @Test func anInputIsNotReplaced() throws {
    let source = FakeSource(frameCount: 1, inputPaths: [try scratch.write("a.png", "photo")])
    #expect(throws: UsageError.self) { try job("a.png", source: source).run() }
    #expect(try scratch.text("a.png") == "photo")
  }
}
