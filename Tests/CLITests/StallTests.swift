import Testing

@Suite struct StallTests {
  private let impatient: String = "export FLIPBOOK_H264=ffmpeg; FLIPBOOK_STALL_SECONDS=0.3 "
  private let verdict: String = "did no work for 0.3 s"

  /// At the larger scale the frames do not fit in the pipe, so it stalls a write rather than the end.
  @Test(arguments: [
    ("-o out/a.mp4", ""), ("-o out/a.mp4", " --scale 24"), ("-o out/a.gif", ""), ("-o out/a.mov --shard 1/2", ""),
    ("--data rows.csv -o 'out/{name}.mov'", ""),
  ])
  func anEncoderThatStallsOrDiesLeavesTheEarlierOutput(output: String, more: String) throws {
    let bench = try FaultBench(output)
    let halfWritten = "file=${*: -1}; echo half >\"${file#file:}\"\n"
    try bench.standIn("ffmpeg", halfWritten + "sleep 200; exit 0")
    try bench.expectFailure(of: impatient + bench.render + more, saying: verdict)
    try bench.standIn("ffmpeg", halfWritten + "kill -SEGV $$")
    try bench.expectFailure(
      of: "ulimit -c 0; FLIPBOOK_H264=ffmpeg " + bench.render + more, saying: "killed by signal 11")
  }

  @Test(arguments: [("mp4", "ffprobe"), ("mov", "ffmpeg"), ("apng", "ffmpeg")])
  func aMergeGivesUpOnAStalledProgram(format: String, program: String) throws {
    let bench = try FaultBench("-o out/a.\(format) --shard 1/1")
    try bench.space.files.write("out/a." + format, "earlier")
    try bench.standIn(program, "exec sleep 200")
    try bench.expectFailure(of: impatient + "flipbook merge out/a." + format, saying: verdict)
  }

  @Test(arguments: ["ffprobe", "ffmpeg"]) func aStalledDecoderIsAnErrorAtItsLine(program: String) throws {
    let bench = try FaultBench("-o out/a/")
    try bench.space.succeed("ffmpeg -v error \(counter(frames: 2)) clip.y4m")
    try bench.space.write("{video: clip.y4m}")
    try bench.standIn(program, "exec sleep 200")
    try bench.expectFailure(
      of: impatient + bench.render + " 2>&1 | grep '^scene.yaml:2:' >&2; exit ${PIPESTATUS[0]}", saying: verdict)
  }

  @Test func aStalledCompilerIsStopped() throws {
    let bench = try FaultBench("-o out/a/")
    try bench.standIn("clang", "sleep 200; exit 0")
    try bench.expectFailure(of: impatient + bench.render, saying: verdict, engine: "native")
  }

  @Test func aSlowEncoderIsLeftToWork() throws {
    let bench = try FaultBench("-o out/a.mov")
    try bench.standIn(
      "ffmpeg",
      "timeout 200 bash -c 'while ((SECONDS < 2)); do :; done'; cat >/dev/null; file=${*: -1}; echo done >\"${file#file:}\""
    )
    let outcome = try bench.run(impatient + bench.render, engine: "interpreter")
    #expect(try outcome.status == 0 && bench.space.files.text("out/a.mov") == "done\n", "\(outcome.errors)")
  }
}
