import Testing

/// Files that a render comes near, and that are not its own.
@Suite struct BystanderTests {
  @Test func anInterruptedResumeLeavesTheEarlierFrames() throws {
    let bench = try FaultBench("-o out/a/")
    try bench.space.succeed(bench.render + " --frames 0..0")
    try bench.standIn("clang", "head -c 70000 /dev/zero >&2\nkill -TERM $PPID; sleep 200")
    let before = try bench.survey(hidden: false)
    #expect(try bench.run(bench.render + " --resume").status == 130)
    #expect(try bench.survey(hidden: false) == before)
  }

  @Test func aMergeWaitsForALaterRenderOfItsFrames() throws {
    let bench = try FaultBench("-o out/a/ --shard 1/1")
    try bench.space.succeed("cd out/a; mkdir .flipbook-next-5-9; cp .flipbook/frames-* .flipbook-next-5-9/")
    try bench.expectFailure(of: "flipbook merge out/a/", saying: "has not finished")
  }

  @Test func anOutputThatLinksToTheTableOrTheSceneIsRefused() throws {
    let bench = try FaultBench("-o out/b.mov --shard 1/1")
    let outcome = try bench.space.run(
      """
      before=$(cksum rows.csv scene.yaml); ln -s ../rows.csv out/a.png; ln -s ../scene.yaml out/b.mov
      flipbook render scene.yaml --data rows.csv -o 'out/{name}.png' --time 0; echo $?
      flipbook merge out/b.mov; echo $?
      [[ $(cksum rows.csv scene.yaml) == "$before" ]]
      """)
    #expect(outcome.status == 0 && outcome.text == "1\n2\n", "\(outcome.errors)")
  }

  @Test func clearingUpTakesOnlyWhatARenderMade() throws {
    let bench = try FaultBench("-o out/a/")
    try bench.space.succeed(
      """
      set -e; mkdir keep; touch keep/frame_00003.png; ln -s ../../keep out/a/.flipbook-next-3-4
      touch -d '3 days ago' out/a/.flipbook-my-notes.tmp
      \(bench.render); ls keep/frame_00003.png out/a/.flipbook-my-notes.tmp
      """)
  }

  @Test func aLogThatAFilterWritesIsNoInput() throws {
    let bench = try FaultBench("-o out/a.png")
    let render = "flipbook render scene.yaml -o a.mp4 --resume --ffmpeg '-vf signalstats,metadata=print:file=log.txt'"
    #expect(try bench.space.succeed("touch log.txt; \(render); \(render)").errors.contains("kept 10 of 10"))
  }
}
