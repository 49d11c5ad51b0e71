import Testing

@Suite struct SignalTests {
  /// It has a child of its own, as clang has, and neither would end by itself. Its complaint does not fit in the pipe,
  /// so the signal comes only once flipbook has finished starting it.
  private static let signaller: String =
    "sleep 200 &\nhead -c 70000 /dev/zero >&2\n\(FaultBench.awaitFrames)\nkill -$SIGNAL $PPID; wait"

  private func expectNoTrace(of command: String, on bench: FaultBench, engine: String = "native") throws {
    let (all, visible) = (try bench.survey(), try bench.survey(hidden: false))
    #expect(try bench.run("SIGNAL=KILL " + command, engine: engine).status == 137)
    #expect(try bench.survey(hidden: false) == visible)
    #expect(try bench.survey() != all, "the kill came too early to leave anything")
    // The first of these also clears up after the kill.
    for signal in ["INT", "TERM"] {
      let outcome = try bench.run("SIGNAL=\(signal) " + command, engine: engine)
      #expect(outcome.status == 130, "\(outcome.errors)")
      #expect(try bench.survey() == all)
    }
  }

  @Test(arguments: FaultBench.outputs) func aRenderLeavesTheEarlierOutput(output: String) throws {
    let bench = try FaultBench(output)
    try bench.standIn("clang", Self.signaller)
    try expectNoTrace(of: bench.render, on: bench)
  }

  @Test(arguments: ["mov", "apng"]) func aMergeLeavesTheEarlierOutput(format: String) throws {
    let bench = try FaultBench("-o out/a.\(format) --shard 1/1")
    try bench.space.files.write("out/a." + format, "earlier")
    // An encoder that is fed waits, and the decoder that feeds it sends the signal.
    try bench.standIn("ffmpeg", "[[ $* == *pipe:0* ]] && exec sleep 200\n" + Self.signaller)
    try expectNoTrace(of: "flipbook merge out/a." + format, on: bench)
  }

  @Test(arguments: ["lint scene.yaml", "sheet scene.yaml -o out/a.png"])
  func otherCommandsStopTheirCompiler(command: String) throws {
    let bench = try FaultBench("-o out/a.png")
    try bench.standIn("clang", Self.signaller)
    try expectNoTrace(of: "flipbook " + command, on: bench)
  }

  @Test(arguments: ["ffprobe", "ffmpeg"], [("INT", 130), ("KILL", 137)])
  func aDecoderEndsWithUs(program: String, ending: (signal: String, status: Int32)) throws {
    let bench = try FaultBench("-o out/a.png")
    try bench.space.succeed("ffmpeg -v error \(counter(frames: 2)) clip.y4m")
    try bench.space.write("{video: clip.y4m}")
    try bench.standIn(program, Self.signaller)
    let before = try bench.survey(hidden: false)
    #expect(try bench.run("SIGNAL=\(ending.signal) " + bench.render).status == ending.status)
    #expect(try bench.survey(hidden: false) == before)
  }

  @Test(arguments: ["SIGNAL=KILL RENDER", "SIGNAL=TERM RENDER --resume"])
  func framesThatWaitedAreResumed(command: String) throws {
    let bench = try FaultBench("-o out/a/")
    // Frame 5 is listed before frame 6 could be written, and after its own file.
    let awaitLine = "until grep -qs frame_00005 out/a/.flipbook-next-*/frames-0-9; do sleep 0.01; done\n"
    try bench.standIn("clang", awaitLine + Self.signaller)
    let before = try bench.survey(hidden: false)
    #expect(try bench.run(command.replacing("RENDER", with: bench.render)).status > 128)
    #expect(try bench.survey(hidden: false) == before)
    // As a kill leaves it while the frames move.
    try bench.space.succeed("mv out/a/.flipbook-next-0-9/frame_00000.png out/a/")
    #expect(try bench.run(bench.render + " --resume", engine: "interpreter").errors.contains("kept 6 of 10"))
    #expect(try bench.run(bench.render + " --resume", engine: "interpreter").errors.contains("kept 10 of 10"))
    try bench.space.succeed("flipbook render scene.yaml -o out/b/ && diff -r -x .flipbook out/a out/b")
  }
}
