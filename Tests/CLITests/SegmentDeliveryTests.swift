import FlipbookCore
import Testing

/// Three slides that step, glide and rest, so that the stream has repeats between all kinds of frame.
private func deck(words: [String] = ["One", "Two", "Three"], first: Double = 2, rate: Double = 30) -> String {
  let slides = words.enumerated().map { index, word in
    """
          - duration: \(index == 0 ? first : 2)s
            view:
              text: \(word) ${floor(min(time, 1) * 8)}
              modifiers: [{font: {size: 20}}, {foregroundStyle: white}, {offset: {x: "60 * clamp(time - 1.2, 0, 0.4)"}}]
    """
  }
  return """
    canvas: {width: 128, height: 72, fps: \(rate), background: "#102040"}
    body:
      sequence:
        transition: opacity
        animation: {smooth: 0.3s}
        slides:
    \(slides.joined(separator: "\n"))
    """
}

extension Workspace {
  /// Renders with `--stats`, and returns how many frames came from the cache.
  fileprivate func cachedFrames(rendering output: String = "out.mp4", options: String = "") throws -> Int {
    let report = try succeed("flipbook render scene.yaml -o \(output) --stats \(options)").errors
    return try #require(report.firstMatch(of: /cached +(\d+)/).flatMap { Int($0.1) })
  }

  fileprivate func lumas(of name: String, decoder: String = "") throws -> [ArraySlice<UInt8>] {
    let bytes = try succeed("ffmpeg -v error -xerror \(decoder) -i \(name) -an -f rawvideo -").bytes
    return stride(from: 0, to: bytes.count, by: 128 * 72 * 3 / 2).map { bytes[$0..<$0 + 128 * 72] }
  }
}

@Suite struct SegmentDeliveryTests {
  private static let hasOpenH264: Bool =
    (try? Workspace(scene: "").run("ffmpeg -hide_banner -decoders | grep -q libopenh264").status) == 0

  @Test(arguments: [("mp4", "", 30), ("mp4", "", 59.94), ("mp4", "FLIPBOOK_H264=ffmpeg", 25), ("webm", "", 30)])
  func everyFrameShowsAtItsTime(format: String, variable: String, rate: Double) throws {
    let space = try Workspace(scene: deck(rate: rate))
    try space.succeed("\(variable) flipbook render scene.yaml -o out.\(format)")
    try space.succeed("flipbook render scene.yaml -o exact.mp4 --ffmpeg '-crf 0'")
    let (ours, exact) = try (space.lumas(of: "out." + format), space.lumas(of: "exact.mp4"))
    try #require(ours.count == exact.count)
    for index in ours.indices {
      let squares = zip(ours[index], exact[index]).reduce(0) { $0 + (Int($1.0) - Int($1.1)) * (Int($1.0) - Int($1.1)) }
      #expect(squares < 12 * 128 * 72, "frame \(index) is below 37 dB")
    }
    let probe = "ffprobe -v error -show_entries frame=pts_time -of default=nw=1:nk=1 out.\(format)"
    let times = try space.succeed(probe).text.split(separator: "\n").compactMap { Double($0) }
    #expect(times.count == ours.count && times.enumerated().allSatisfy { abs($1 - Double($0) / rate) < 0.001 })
  }

  @Test func aFrameThatRepeatsDecodesToTheVerySamePixels() throws {
    let space = try Workspace(scene: deck())
    try space.succeed("flipbook render scene.yaml -o out.mp4")
    let frames = try space.lumas(of: "out.mp4")
    #expect(frames[49..<60].allSatisfy { $0 == frames[48] } && frames[1] == frames[0] && frames[4] != frames[0])
  }

  @Test(.enabled(if: hasOpenH264)) func aSecondDecoderGivesTheSameFrames() throws {
    let space = try Workspace(scene: deck())
    try space.succeed("flipbook render scene.yaml -o out.mp4")
    #expect(try space.lumas(of: "out.mp4", decoder: "-c:v libopenh264") == space.lumas(of: "out.mp4"))
  }

  @Test func aSilentVideoNeedsNoFFmpegAndIsTheSameOnAnyNumberOfJobs() throws {
    try Workspace(scene: deck()).succeed(
      """
      for jobs in 1 5; do PATH=/nowhere "$(command -v flipbook)" render scene.yaml -o $jobs.mp4 -j $jobs --no-cache; done
      cmp 1.mp4 5.mp4 && test ! -e "$XDG_CACHE_HOME/flipbook/video"
      """)
  }

  @Test(arguments: ["out.mp4", "out.webm"]) func anEditCostsOnlyItsOwnSlides(output: String) throws {
    let words = ["One", "Two", "Three", "Four", "Five"]
    let space = try Workspace(scene: deck(words: words))
    #expect(try space.cachedFrames(rendering: output) == 0)
    #expect(try space.cachedFrames(rendering: output) == 300)
    // A slide is in its own segment, and in the transition that ends the one before.
    try space.files.write("scene.yaml", deck(words: ["One", "Two", "Drei", "Four", "Five"]))
    #expect(try space.cachedFrames(rendering: output) == 300 - 2 * 60)
    try space.files.write("scene.yaml", deck(words: words, first: 2.7))
    #expect(try (200..<240).contains(space.cachedFrames(rendering: output)))
  }

  @Test func rowsOfABatchShareTheirCommonSegments() throws {
    let space = try Workspace(scene: "params: {name: A}\n" + deck(words: ["One", "Two", "Three", "${name}"]))
    try space.files.write("rows.csv", "name\nAda\nGrace\n")
    try space.succeed("flipbook render scene.yaml --data rows.csv -o '{name}.mp4'")
    #expect(try space.succeed("flipbook cache").text.contains("video: \(2 + 2 * 2) entries"))
  }

  @Test func damageAndRendersSideBySideChangeNoByte() throws {
    try Workspace(scene: deck()).succeed(
      """
      set -e
      flipbook render scene.yaml -o plain.mp4 --no-cache
      flipbook render scene.yaml -o a.mp4 & flipbook render scene.yaml -o b.mp4; wait $!
      set -- "$XDG_CACHE_HOME"/flipbook/video/*
      test "$(stat -c %a "$XDG_CACHE_HOME/flipbook/video" "$1" | xargs)" = '700 600'
      truncate -s -9 "$1"; printf X | dd of="$2" bs=1 seek=99 conv=notrunc status=none; cp "$2" "$3"
      flipbook render scene.yaml -o c.mp4
      for name in a b c; do cmp plain.mp4 $name.mp4; done
      """)
  }

  @Test func theCacheKeepsToItsLimitAndCanBeCleared() throws {
    let space = try Workspace(scene: "")
    try space.files.write(
      "n.metal",
      "[[stitchable]] half4 n(float2 p, half4 c, float t) { return half4(half3(fract(sin(dot(p, float2(12.9, 78.2)) + t) * 43758.5)), 1); }"
    )
    try space.files.write(
      "scene.yaml",
      "params: {k: 0}\ncanvas: {width: 160, height: 96, duration: 1}\n"
        + "body: {color: red, modifiers: [{colorEffect: {shader: n.metal, args: [time + k]}}]}")
    let listing = try space.succeed(
      """
      export FLIPBOOK_CACHE_MB=1
      for k in 1 2 3 4 5 6; do flipbook render scene.yaml -o $k.mp4 --set k=$k; done
      test "$(cat ?.mp4 | wc -c)" -gt 1100000 && cat "$XDG_CACHE_HOME"/flipbook/video/* | wc -c
      """)
    #expect((100_000...1 << 20).contains(Int(listing.text.trimmed) ?? 0))
    #expect(try space.succeed("flipbook cache --clear").text.contains("video: 0 entries"))
  }

  @Test func shardsFromTheTwoEncodersAreNotJoined() throws {
    let outcome = try Workspace(scene: deck()).run(
      """
      flipbook render scene.yaml -o a.mp4 --shard 1/2 && FLIPBOOK_H264=ffmpeg flipbook render scene.yaml -o a.mp4 --shard 2/2
      flipbook merge a.mp4
      """)
    #expect(outcome.status == 1 && outcome.errors.contains("another H.264 encoder"))
  }

  @Test func aHiddenClipDoesNotLendItsSettingsToAnotherScene() throws {
    let space = try Workspace(making: counter() + " a.mp4")
    for hidden in ["video: a.mp4", "color: red"] {
      try space.write("{zstack: [{text: '${frame}'}, {\(hidden), modifiers: [{opacity: 0}]}]}", canvas: "duration: 1")
      try space.succeed("flipbook render scene.yaml -o b.mp4 && flipbook render scene.yaml -o c.mp4 --no-cache")
      #expect(try space.files.bytes("b.mp4") == space.files.bytes("c.mp4"))
    }
  }

  @Test func aWarningIsGivenAgainForACachedSegment() throws {
    let space = try Workspace(scene: "")
    try space.write(
      "{color: red, show: {at: 0, until: 0.5, animation: none}}", canvas: "duration: 1, background: clear")
    for _ in 0..<2 {
      #expect(try space.succeed("flipbook render scene.yaml -o out.mp4").errors.contains("first in frame 15"))
    }
  }

  @Test func watchWritesAgainAtEachSaveAndOutlivesAnError() throws {
    let space = try Workspace(scene: "")
    try space.write("{color: red}", canvas: "duration: 0.2")
    let outcome = try space.run(
      """
      set -m
      flipbook render scene.yaml -o out.mp4 --watch 2>log &
      after() { for _ in $(seq 600); do [ "$(grep -c 'waiting for a save' log)" -ge "$1" ] && return; sleep 0.05; done; }
      after 1; cp out.mp4 red.mp4; sed -i s/red/rde/ scene.yaml
      after 2; cmp out.mp4 red.mp4 && echo kept; sed -i s/rde/blue/ scene.yaml
      after 3; kill -INT $!; wait $!
      """)
    #expect(outcome.status == 130 && outcome.text == "kept\n")
    #expect(try space.files.text("log").contains("rde") && space.pixels(of: "out.mp4")[0][2] > 200)
  }

  /// Files keep their names and dates, so only their content can tell them apart.
  @Test(arguments: [1, 2] as [UInt64]) func noEditEverGivesAStaleFrame(seed: UInt64) throws {
    let fonts = ["Inter:bold", "Quicksand", "JetBrains Mono"]
    func edit(_ kind: Int, _ n: Int) -> String {
      let color = ["red", "lime", "blue"][n]
      let source = "ffmpeg -y -v error -f lavfi -i"
      return switch kind {
      case 0: "\(source) color=\(color):s=8x8 -frames:v 1 a.png"
      case 1: "\(source) color=\(color):s=2048x2048 -frames:v 1 a.jpg"
      case 2: "\(source) testsrc=s=16x16:r=10:d=1 -f lavfi -i sine=\(300 + 99 * n):d=1 -vf hue=h=\(90 * n) a.mov"
      case 3: "echo '[[stitchable]] half4 f(float2 p, half4 c) { return c * 0.\(3 + 2 * n); }' > a.metal"
      case 4:
        "cp \"$(fc-match -f '%{file}' '\(fonts[n])')\" a.otf; sed -i \"s/family: [^,]*/family: \(fonts[n].prefix { $0 != ":" })/\" scene.yaml"
      case 5:
        "echo \"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><circle r='9' fill='\(color)'/></svg>\" > a.svg"
      case 6: "sed -i 's/first: [0-9.]*/first: 1.\(n)/' scene.yaml"
      default: "sed -i 's/volume: [0-9.]*/volume: 0.\(3 + n)/' scene.yaml"
      }
    }
    let space = try Workspace(
      scene: """
        params: {first: 1.0}
        fonts: [a.otf]
        canvas: {width: 48, height: 32, fps: 10}
        body:
          sequence:
            transition: opacity
            animation: {linear: 0.2}
            slides:
              - {duration: first, view: {hstack: [{image: a.png}, {image: a.svg}]}}
              - {duration: 1, view: {image: {file: a.jpg, resizable: true}}}
              - {duration: 1, view: {video: {file: a.mov, volume: 0.5}}}
              - {duration: 1, view: {color: teal, modifiers: [{colorEffect: a.metal}]}}
              - {duration: 1.5, view: {text: Ag, modifiers: [{font: {family: Inter, size: 20}}]}}
        """)
    var random = SeededGenerator(seed: seed)
    var choices = [Int](repeating: 0, count: 8)
    try space.succeed(choices.indices.map { edit($0, 0) }.joined(separator: " && "))
    _ = try space.cachedFrames()
    for kind in choices.indices.shuffled(using: &random) {
      choices[kind] = .random(in: 1...2, using: &random)
      try space.succeed("cp out.mp4 before.mp4 && \(edit(kind, choices[kind])) && touch -d @1000000000 a.*")
      let options = Bool.random(using: &random) ? "" : "--jobs 1"
      #expect(try space.cachedFrames(options: options) > 0)
      try space.succeed("flipbook render scene.yaml -o plain.mp4 --no-cache && cmp out.mp4 plain.mp4")
      #expect(try space.run("cmp out.mp4 before.mp4").status == 1, "edit \(kind) changed nothing")
    }
  }
}
