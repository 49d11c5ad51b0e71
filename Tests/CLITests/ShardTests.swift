import FlipbookCore
import Foundation
import Testing

/// Twelve frames that all differ.
let slidingScene: String = """
  canvas: {width: 32, height: 16, fps: 29.97, duration: 0.4s, background: clear}
  params: {tint: orange}
  body:
    circle: tint
    modifiers: [{frame: {width: 10}}, {offset: {x: time * 60 - 12}}]
  """

extension Workspace {
  func renderShards(_ count: Int, _ arguments: String) throws {
    try succeed(
      "seq \(count) | xargs -P \(count) -I @ flipbook render scene.yaml \(arguments) --shard @/\(count)")
  }

  fileprivate func probe(_ entries: String, of name: String) throws -> [String] {
    try succeed("ffprobe -v error -select_streams v -show_entries \(entries) -of csv=p=0 \(name)").text
      .split(separator: "\n").map(String.init)
  }

  fileprivate func decoded(_ name: String, _ format: String = "-f rawvideo -pix_fmt rgba") throws -> [UInt8] {
    try succeed("ffmpeg -v error \(name.hasSuffix("webm") ? "-c:v libvpx-vp9" : "") -i \(name) \(format) -").bytes
  }
}

@Suite struct ShardTests {
  @Test func anEarlierJobsShardsNeitherWinNorRemoveFrames() throws {
    let space = try Workspace(scene: slidingScene.replacing("0.4s", with: "4f"))
    try space.renderShards(2, "-o frames/")
    try space.files.write("scene.yaml", slidingScene)
    try space.renderShards(3, "-o frames/")
    #expect(try space.succeed("flipbook merge frames/ --shards 2").errors.contains("[stale-shards]"))
    #expect(try space.succeed("flipbook merge frames/").errors == "")
    #expect(try space.files.names(in: "frames").count { $0.hasSuffix(".png") } == 12)
  }

  @Test func sharesCoverAnyRangeEvenly() {
    var generator = SeededGenerator(seed: 9)
    for _ in 0..<200 {
      let whole = Int.random(in: 0..<50, using: &generator)..<Int.random(in: 50..<120, using: &generator)
      let shares = Shard.all(of: .random(in: 1..<150, using: &generator)).map { $0.share(of: whole) }
      #expect(Array(shares.joined()) == Array(whole))
      #expect(shares.allSatisfy { abs($0.count - shares[0].count) <= 1 })
    }
  }

  @Test func shardsOfAFolderWriteAtOnceAndTheMergeClearsUp() throws {
    let space = try Workspace(scene: slidingScene)
    try space.succeed(
      "flipbook render scene.yaml -o single/ --backend cpu && flipbook render scene.yaml -o out/ --fps 60")
    try space.renderShards(5, "-o out/")
    #expect(try space.succeed("flipbook merge out && diff -r -x .flipbook single out").errors == "")
    let outcome = try space.run("echo x >>out/frame_00004.png; rm out/frame_00011.png; flipbook merge out")
    #expect(outcome.status == 1 && outcome.errors.contains("shard 2/5 is damaged: `out/frame_00004.png`"))
    #expect(outcome.errors.contains("shard 5/5 is missing `out/frame_00011.png`"))
  }

  /// Shards of one or two frames have no B-frames, and the sound is only in some of them.
  @Test(arguments: ["mp4", "webm", "mov"])
  func aMergedVideoHasTheTimesAndSoundOfASingleRun(kind: String) throws {
    let count = 7
    let space = try Workspace(making: "\(sound("0.5*sin(2000*t)", seconds: 0.05)) a.wav")
    try space.files.write("scene.yaml", slidingScene.replacing("0.4s", with: kind == "mov" ? "1.2s" : "0.4s"))
    try space.succeed("printf '\\naudio: {file: a.wav, at: 0.17s}' >>scene.yaml")
    let (single, out, options) = ("single." + kind, "out." + kind, "--ffmpeg '-metadata title=Ours'")
    try space.renderShards(count, "-o \(out) \(options)")
    try space.succeed("flipbook render scene.yaml -o \(single) \(options) --backend cpu && flipbook merge \(out)")
    for entries in [
      "frame=pts", "packet=dts", "stream=pix_fmt,color_space,avg_frame_rate:format=duration:format_tags=title",
    ] {
      let (ours, theirs) = (try space.probe(entries, of: out), try space.probe(entries, of: single))
      #expect(ours.map { $0.split(separator: ",") } == theirs.map { $0.split(separator: ",") })
    }
    #expect(try space.decoded(out, "-vn -f s16le") == space.decoded(single, "-vn -f s16le"))
    let pieces = try (1...count).flatMap { try space.decoded("\(out).shards/\($0)-of-\(count).\(kind)") }
    let (merged, whole) = (try space.decoded(out), try space.decoded(single))
    #expect(merged == pieces && merged.count == whole.count)
    #expect(zip(merged, whole).reduce(0) { $0 + abs(Int($1.0) - Int($1.1)) } <= (kind == "mov" ? 0 : 6 * whole.count))
    #expect(merged[3] == (kind == "mp4" ? 255 : 0))
  }

  @Test(arguments: ["a.gif", "a.webp", "a.apng", "a.mp4 --ffmpeg '-vf reverse'"])
  func whatCannotBeJoinedIsEncodedOnceAtTheMerge(output: String) throws {
    let (space, name) = (try Workspace(scene: slidingScene), output.prefix { $0 != " " })
    try space.renderShards(3, "--frames 2..9 -o \(output)")
    try space.succeed(
      "flipbook merge \(name) && flipbook render scene.yaml --frames 2..9 -o b/\(output) && cmp \(name) b/\(name)")
  }

  @Test func theEncodersOptionsDoNotTroubleTheMerge() throws {
    let space = try Workspace(scene: slidingScene)
    try space.renderShards(2, "-o a.mp4 --ffmpeg '-profile:v main -level 3.1 -tune animation -x264-params b-adapt=0'")
    try space.succeed("flipbook merge a.mp4")
    #expect(try space.probe("stream=profile,level", of: "a.mp4") == ["Main,31"])
    #expect(try space.probe("frame=pict_type", of: "a.mp4").contains("B"))
    #expect(
      try space.probe("frame=pts", of: "a.mp4").map { Int($0.prefix { $0 != "," }) } == (0..<12).map { $0 * 1001 })
  }

  @Test func thereMayBeMoreShardsThanFramesAndTheProjectMayMove() throws {
    let space = try Workspace(scene: slidingScene)
    try space.succeed(
      """
      set -e; mkdir here; mv scene.yaml here; render() { flipbook render "$1/scene.yaml" -o "$1/a.mov" --frames 3..4 --shard $2; }
      render "$PWD/here" 1/4; render here 2/4; mv here "the're ?#%"; render "the're ?#%" 3/4; render "the're ?#%" 4/4
      flipbook merge "the're ?#%/a.mov.shards/"; mv the*/a.mov .
      """)
    #expect(try space.decoded("a.mov").count == 2 * 32 * 16 * 4)
  }

  @Test(arguments: [
    ("rm a.apng.shards/2-*", "shard 2/3 is missing"),
    ("truncate -s -1 a.apng.shards/2-of-3.pngs", "shard 2/3 is damaged"),
    ("printf x | dd of=a.apng.shards/2-of-3.pngs bs=1 seek=1 conv=notrunc", "shard 2/3 is damaged"),
    ("truncate -s -4 a.apng.shards/2-of-3.txt", "shard 2/3 is unfinished"),
    ("echo >a.apng.shards/2-of-3.txt", "shard 2/3 has a damaged manifest"),
    ("flipbook render scene.yaml -o a.apng --shard 2/3", "shard 2/3 was rendered with other options: its set is none"),
    (
      "sed s/60/50/ scene.yaml >b.yaml; flipbook render b.yaml -o a.apng --shard 2/3 --set tint=red",
      "shard 2/3 was rendered from another scene"
    ),
    ("sed -i '/^setting quality/d' a.apng.shards/2-of-3.txt", "shard 2/3 has a damaged manifest"),
    (
      "flipbook render scene.yaml -o a.apng --shard 2/3 --set tint=red --backend gpu",
      "shard 2/3 was rendered on another back end: `"
    ),
    ("sed -i s/60/50/ scene.yaml; flipbook render scene.yaml -o a.apng --shard 2/3 --set tint=red", "for i in 1 3;"),
  ])
  func aBadShardIsRefusedWithTheCommandThatMendsIt(harm: String, complaint: String) throws {
    let space = try Workspace(scene: slidingScene)
    try space.renderShards(3, "-o a.apng --set tint=red")
    let outcome = try space.run("\(harm); flipbook merge a.apng")
    #expect(outcome.status == 1 && outcome.errors.contains(complaint), "\(outcome.errors)")
    #expect(try !space.files.names().contains("a.apng"))
    try space.succeed("\(outcome.errors.split(separator: "\n").last ?? "") && flipbook merge a.apng")
  }

  @Test func otherCutsAndNewerFormatsAreRefused() throws {
    let space = try Workspace(scene: slidingScene)
    #expect(try space.run("flipbook merge a.mov").errors.contains("holds no shards"))
    try space.succeed("for cut in 1/1 1/2; do flipbook render scene.yaml -o a.mov --shard $cut; done")
    #expect(try space.run("flipbook merge a.mov").errors.contains("cut in 1 and in 2"))
    #expect(try space.succeed("echo >>scene.yaml; flipbook merge a.mov --shards 1").errors.contains("[stale-shards]"))
    try space.succeed("sed -i '1s/1/2/' a.mov.shards/1-of-1.txt")
    for command in ["merge a.mov --shards 1", "render scene.yaml -o a.mov --shard 1/1"] {
      let outcome = try space.run("flipbook " + command)
      #expect(outcome.status == 1 && outcome.errors.contains("newer release"))
    }
  }

  @Test func rowsAreSharedOut() throws {
    let space = try Workspace(scene: slidingScene)
    try space.files.write("rows.csv", "tint\nred\nblue\nteal")
    try space.succeed("flipbook render scene.yaml --data rows.csv -o 'out/{tint}.png' --time 0 --shard 2/2")
    #expect(try space.files.names(in: "out") == [".flipbook", "teal.png"])
    try space.renderShards(4, "--data rows.csv -o 'all/{tint}.png' --time 0")
    #expect(try space.files.names(in: "all") == [".flipbook", "blue.png", "red.png", "teal.png"])
  }

  @Test(arguments: [
    "a/ --shard 0/2", "a/ --shard 3/2", "a/ --shard 1", "a.png --shard 1/2", "a/ --time 0 --shard 1/2", "null --resume",
  ])
  func wrongUsageTouchesNothing(arguments: String) throws {
    let space = try Workspace(scene: slidingScene)
    #expect(try space.run("flipbook render scene.yaml -o \(arguments)").status == 2 && space.files.names().count == 1)
  }

  /// These were written in the first format. Never record them again.
  @Test func storedShardsAndFoldersStillOpen() throws {
    let space = try Workspace(scene: "")
    let stored = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/Stored/1"
    try space.succeed(
      "cp -r \(stored.shellQuoted)/. . && for o in a.mp4 a.apng frames; do flipbook merge $o || exit; done")
    let (red, blue): ([UInt8], [UInt8]) = ([255, 0, 0, 255], [0, 0, 255, 255])
    let frames = try space.decoded("a.apng", "-fps_mode passthrough -f rawvideo -pix_fmt rgba")
    #expect(frames == [red, red, red, red, blue, blue, blue, blue].flatMap { $0 })
    #expect(
      try space.pixels(of: "a.mp4").map { $0[0] > $0[2] } == [true, true, true, true, false, false, false, false])
    #expect(try space.decoded("a.mp4", "-vn -f s16le").contains { $0 != 0 })
    try space.succeed("flipbook render scene.yaml -o frames --fps 1")
    #expect(try space.files.names(in: "frames").filter { $0.hasSuffix(".png") } == ["frame_00000.png"])
  }
}
