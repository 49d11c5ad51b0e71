import Testing

extension Workspace {
  /// The files among `names` that a run leaves as they are. A file that is written again gets a new inode.
  fileprivate func untouched(_ names: String, by line: String) throws -> [String] {
    try succeed(
      """
      set -e; old=$(mktemp -d -p .); for f in \(names); do ln "$f" "$old"; done
      \(line)
      for f in \(names); do if [ "$f" -ef "$old/${f##*/}" ]; then echo "$f"; fi; done; rm -r "$old"
      """
    ).text.split(separator: "\n").map(String.init)
  }
}

@Suite struct ResumeTests {
  @Test func aKilledFolderCarriesOn() throws {
    let space = try Workspace(scene: slidingScene.replacing("0.4s", with: "20s").replacing("time * 60", with: "time"))
    try space.succeed(
      """
      flipbook render scene.yaml -o out/ -j 1 &
      until [ -f out/frame_00005.png ] || ! kill -0 $!; do sleep 0.01; done; kill -KILL $!; wait
      echo x >out/frame_00001.png; rm out/frame_00002.png; printf '\\x89PNG' >out/.flipbook-01234567-0123456789abcdef.tmp
      printf 'made 12' >>out/.flipbook/frames-0-599
      """)
    let kept = try space.untouched("out/frame_0000[0-4].png", by: "flipbook render scene.yaml -o out/ --resume --force")
    #expect(kept == ["out/frame_00000.png", "out/frame_00003.png", "out/frame_00004.png"])
    try space.succeed("flipbook render scene.yaml -o single/ && diff -r -x .flipbook single out")
    #expect(try space.succeed("flipbook render scene.yaml -o out/ --resume --stats").errors.contains("kept 600 of 600"))
  }

  @Test func framesOfAnyRangeOrShardAreKeptWhereverTheProjectIs() throws {
    let space = try Workspace(scene: slidingScene)
    try space.succeed(
      """
      flipbook render scene.yaml -o out/ --frames 0..1 && flipbook render scene.yaml -o out/ --shard 4/4
      mkdir moved && mv scene.yaml out moved
      """)
    let kept = try space.untouched("moved/out/*", by: "flipbook render $PWD/moved/scene.yaml -o moved/out --resume")
    #expect(kept == ["00", "01", "09", "10", "11"].map { "moved/out/frame_000\($0).png" })
  }

  @Test(arguments: [
    ("touch *", "", true), ("", "--no-cache -j 1", true), ("echo >>scene.yaml", "", false),
    ("echo >>part.yaml", "", false), ("echo >>tint.metal", "", false), ("echo >>tint.h", "", false),
    ("echo >>0.png", "", false), ("echo >>rows.csv", "", false), ("echo >>font.ttf", "", false),
    ("echo >>clip.mp4", "", false), ("", "--set title=b", false), ("", "--scale 2", false),
    ("", "--quality best", false), ("", "--reduce-motion", false),
  ])
  func onlyOutputOfTheSameFilesAndOptionsIsKept(change: String, options: String, isKept: Bool) throws {
    let space = try Workspace(making: "\(counter(frames: 2)) clip.mp4 -frames:v 1 0.png")
    try space.files.write("part.yaml", "components: {part: {body: {color: teal}}}")
    try space.files.write("rows.csv", "name\n0")
    try space.files.write("tint.h", "#define GAIN 0.5h")
    try space.files.write(
      "tint.metal", "#include \"tint.h\"\n[[stitchable]] half4 tint(float2 p, half4 c) { return c * GAIN; }")
    try space.write(
      """

        zstack:
          - {part: {}, modifiers: [{colorEffect: {shader: tint.metal}}]}
          - {video: clip.mp4}
          - forEach: {in: rows, view: {image: "${item.name}.png"}}
          - {text: "${title}"}
      """, canvas: "duration: 1f",
      "import: part.yaml\nfonts: [font.ttf]\nparams: {title: a, rows: {file: rows.csv}}")
    try space.succeed("cp /usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf font.ttf")
    try space.succeed("flipbook render scene.yaml -o out/")
    let kept = try space.untouched("out/*", by: "\(change)\nflipbook render scene.yaml -o out/ --resume \(options)")
    #expect(kept.count == (isKept ? 1 : 0))
  }

  @Test(arguments: ["-vf lut1d=file='my look.cube'", "-filter_script:a filter"])
  func aFileThatOnlyFFmpegReadsCounts(arguments: String) throws {
    let space = try Workspace(scene: "")
    try space.files.write("scenes/a.yaml", "canvas: {width: 16, height: 16, duration: 1f}\nbody: {color: gray}")
    try space.files.write("my look.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    try space.files.write("filter", "anull\n")
    let render = "flipbook render scenes/a.yaml -o a.mov --resume --ffmpeg \"\(arguments)\""
    try space.succeed(render)
    #expect(try space.untouched("a.mov", by: render) == ["a.mov"])
    #expect(try space.untouched("a.mov", by: "echo | tee -a *.cube filter >/dev/null; " + render) == [])
  }

  @Test func aWholeShardIsKept() throws {
    let space = try Workspace(scene: slidingScene)
    try space.renderShards(2, "-o a.mov")
    let again = "for i in 1 2; do flipbook render scene.yaml -o a.mov --shard $i/2 --resume; done; flipbook merge a.mov"
    #expect(
      try space.untouched("a.mov.shards/*.mov", by: "echo >>a.mov.shards/1-of-2.mov; " + again)
        == ["a.mov.shards/2-of-2.mov"])
  }

  @Test func aBatchKeepsTheRowsThatAreTheSame() throws {
    let space = try Workspace(scene: slidingScene)
    try space.files.write("rows.csv", "name,tint\na,red\nb,blue\nc,teal")
    let batch = "flipbook render scene.yaml --data rows.csv -o 'out/{name}.mov'"
    try space.succeed(batch)
    #expect(
      try space.untouched("out/*", by: "sed -i s/blue/pink/ rows.csv; echo >>out/c.mov; \(batch) --resume")
        == ["out/a.mov"])
  }

  @Test func aFailedVideoKeepsItsSegmentsWithoutTheCache() throws {
    let space = try Workspace(scene: slidingScene.replacing("0.4s", with: "17s").replacing("time * 60", with: "time"))
    // It lets all the segments be made, and fails at the first join.
    try space.files.write(
      "bin/ffmpeg",
      "#!/bin/sh\ncase \"$*\" in *concat*) mkdir bin/failed 2>/dev/null && exit 1;; esac\nexec /usr/bin/ffmpeg \"$@\"",
      permissions: 0o755
    )
    let render = "PATH=$PWD/bin:$PATH flipbook render scene.yaml -o a.webm --resume --no-cache"
    #expect(try space.run(render).status == 1)
    #expect(try space.succeed(render).errors.contains("kept 510 of 510"))
    #expect(try space.files.names() == [".flipbook", "a.webm", "bin", "scene.yaml"])
    try space.succeed(
      "flipbook render scene.yaml -o b.webm && cmp <(ffmpeg -v error -i a.webm -f framemd5 -) <(ffmpeg -v error -i b.webm -f framemd5 -)"
    )
  }

  @Test func aKilledVideoKeepsItsWholeShards() throws {
    let space = try Workspace(scene: slidingScene.replacing("0.4s", with: "17s").replacing("time * 60", with: "time"))
    try space.files.write(
      "bin/ffmpeg",
      "#!/bin/sh\nif [ -f a.mov.shards/1-of-2.txt ]; then kill -KILL $PPID; exit; fi\nexec /usr/bin/ffmpeg \"$@\"",
      permissions: 0o755)
    let render = "flipbook render scene.yaml -o a.mov --resume"
    #expect(try space.run("PATH=$PWD/bin:$PATH \(render); exit").status == 137)
    #expect(try space.succeed(render).errors.contains("kept 255 of 510"))
    #expect(try space.files.names() == [".flipbook", "a.mov", "bin", "scene.yaml"])
    #expect(try space.untouched("a.mov", by: render) == ["a.mov"])
    try space.succeed(
      "flipbook render scene.yaml -o b.mov && cmp <(ffmpeg -v error -i a.mov -f framemd5 -) <(ffmpeg -v error -i b.mov -f framemd5 -)"
    )
  }
}
