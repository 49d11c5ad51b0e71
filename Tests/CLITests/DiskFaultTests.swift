import FlipbookCore
import FlipbookShaderCPU
import Testing

private func canMount() -> Bool { (try? Workspace(scene: "").run("unshare -rm mount -t tmpfs none ."))?.status == 0 }

@Suite struct DiskFaultTests {
  /// A folder gets room for a few frames. Where nothing may be mounted, `FailureTests` has a limit on file sizes.
  @Test(.enabled(if: canMount()), arguments: FaultBench.outputs + ["merge"])
  func aFullDiskLeavesTheEarlierOutput(output: String) throws {
    let bench = try FaultBench(output == "merge" ? "-o out/a.mov --shard 1/1" : output)
    try bench.space.files.write("out/a.mov", "earlier")
    let script = """
      set -e; cp -a out copy; mount -t tmpfs -o size=400k none out; cp -a copy/. out
      cat /dev/zero >out/filler 2>/dev/null || [ ! -d out/a ] || truncate -s -12k out/filler
      status=0; \(output == "merge" ? "flipbook merge out/a.mov" : bench.render) || status=$?
      diff -r -x filler copy out >&2 || exit 9; exit $status
      """
    try bench.expectFailure(of: "unshare -rm bash -c " + script.shellQuoted, saying: "No space left on device")
  }

  @Test(arguments: FaultBench.outputs) func aReadOnlyFolderIsNamed(output: String) throws {
    let bench = try FaultBench(output)
    // Root obeys permissions once it gives up this capability.
    let mortal = "$([ $EUID = 0 ] && echo setpriv --bounding-set=-dac_override --inh-caps=-dac_override) "
    try bench.space.succeed("find out -type d -exec chmod a-w {} +")
    defer { _ = try? bench.space.run("chmod -R u+w out") }
    try bench.expectFailure(of: mortal + bench.render, saying: "Permission denied")
  }

  @Test(arguments: ["render scene.yaml -o - --scale 24", "schema"])
  func aClosedPipeIsAFault(command: String) throws {
    let outcome = try FaultBench("-o out/a.png").run(
      "flipbook \(command) | head -c 1; exit ${PIPESTATUS[0]}", engine: "interpreter")
    #expect(outcome.status == 1 && outcome.errors.contains("Broken pipe"), "\(outcome.errors)")
  }

  /// The odd size brings a note while the video is open.
  @Test func messagesForAClosedStreamStayOutOfTheOutput() throws {
    let space = try Workspace(scene: "canvas: {width: 15, height: 15, duration: 2f}\nbody: {color: red}")
    try space.succeed("flipbook render scene.yaml -o a.mp4 && flipbook render scene.yaml -o b.mp4 <&- >&- 2>&-")
    #expect(try space.files.bytes("a.mp4") == space.files.bytes("b.mp4"))
  }

  @Test func aDamagedShaderCacheChangesNoByte() throws {
    let space = try FaultBench("-o out/a.png --time 0.7").space
    try space.succeed(
      """
      set -e; export XDG_CACHE_HOME=$PWD FLIPBOOK_SHADERS=native
      same() { flipbook render scene.yaml -o b.png --time 0.7 --set tint=red; cmp out/a.png b.png; }
      same; entry=$(echo flipbook/shaders/*)
      printf junk | dd of="$entry" bs=1 seek=900 conv=notrunc; same
      rm "$entry"; mkfifo "$entry"; same
      """)
  }

  /// The second starts and ends in the middle of the first.
  @Test(arguments: FaultBench.outputs) func twoRendersToOneOutputNeverMix(output: String) throws {
    let bench = try FaultBench(output)
    let clang = try #require(ShaderEngines.shared.compilerPath)
    let second = "FLIPBOOK_SHADERS=interpreter \(bench.render) --set tint=green"
    try bench.standIn(
      "clang", "[ -f second ] || { \(second) 2>second; echo $? >>second; }\nexec \(clang.shellQuoted) \"$@\"")
    let first = try bench.run(bench.render)
    #expect(first.status == 0, "\(first.errors)")
    let said = try bench.space.files.text("second")
    #expect(output.hasPrefix("-o out/a/") ? said.contains("another render") : said.hasSuffix("0\n"), "\(said)")
    let together = try bench.survey(hidden: false)
    #expect(try !bench.survey().contains(".tmp"))
    #expect(try bench.run("rm -r out; " + bench.render, engine: "interpreter").status == 0)
    #expect(try bench.survey(hidden: false) == together)
  }

  @Test(arguments: [
    ("{image: out/a.png}", "render scene.yaml -o out/a.png"),
    ("{image: out/a.png}", "render scene.yaml -o link.png"),
    ("{image: \"out/${'a' if frame == 0 else 'b'}.png\"}", "render scene.yaml -o out/a.png"),
    ("{image: \"out/${'a' if frame == 0 else 'b'}.png\"}", "sheet scene.yaml -o out/a.png"),
    ("{image: \"out/frame_0000${frame}.png\"}", "render scene.yaml -o out/"),
    ("{video: out/a.mov}", "render scene.yaml -o out/../out/a.mov"),
    ("{video: out/a.mov}", "render scene.yaml -o out/a.mov --shard 1/2"),
    ("{color: red}", "render scene.yaml -o out/a.mov --ffmpeg '-i out/a.mov'"),
  ])
  func anInputIsNeverTheOutput(body: String, command: String) throws {
    let bench = try FaultBench(command.contains(".mov") ? "-o out/a.mov" : "-o out/a.png")
    try bench.space.succeed("ln -s out/a.png link.png; cp out/a.* out/frame_00000.png")
    try bench.space.write(body, canvas: "duration: 1f")
    let before = try bench.survey()
    let outcome = try bench.run("flipbook " + command)
    #expect(outcome.status == 2 && outcome.errors.contains("would replace"), "\(outcome.errors)")
    #expect(try bench.survey() == before)
  }

  /// Nobody writes to the pipe, so a reader that opened it in the usual way would wait for ever.
  @Test(arguments: ["mkfifo", "ln -s /dev/zero"]) func aPipeOrADeviceIsNoInput(maker: String) throws {
    let space = try Workspace(scene: "")
    try space.succeed("for name in \(FileUse.all.map(\.file).joined(separator: " ")); do \(maker) $name; done")
    try space.files.write("rows.csv", "a\n1")
    for use in FileUse.all {
      try use.write(naming: use.file, in: space)
      let outcome = try space.run("timeout 100 flipbook render scene.yaml -o null --root /")
      #expect(outcome.status == 1 && outcome.errors.contains("not a regular file"), "\(use.file): \(outcome.errors)")
    }
    for command in ["render part.yaml -o null", "lint part.yaml", "render scene.yaml --data data.csv -o null"] {
      let outcome = try space.run("timeout 100 flipbook " + command)
      #expect(outcome.status == 1 && (outcome.errors + outcome.text).contains("not a regular file"), "\(command)")
    }
  }
}
