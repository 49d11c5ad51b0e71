import Foundation
import Testing

struct RenderTests {
  private static let busy: String = """
    canvas: {width: 96, height: 54, fps: 10, duration: 1.2s}
    state: {big: false}
    timeline: [{at: 0.1s, set: {big: true}, animation: bouncy}, {at: 0.4s, set: {big: false}}]
    body:
      zstack:
        - linearGradient: {colors: [black, indigo]}
        - {circle: orange, modifiers: [{frame: {width: 50 if big else 20}}, {shadow: 4}]}
        - {text: Hello, if: big, modifiers: [{transition: blurFade}, {rotationEffect: time * 20}]}
    """

  @Test(arguments: ["false", "{samples: 3}"]) func aFrameHasTheSameBytesHoweverItIsRendered(blur: String) throws {
    let space = try Workspace(scene: Self.busy.replacing("fps: 10", with: "fps: 10, motionBlur: " + blur))
    let whole = try space.succeed("flipbook render scene.yaml -o - --jobs 1").bytes
    let size = 96 * 54 * 4
    try #require(whole.count == 12 * size)
    let frames = (0..<12).map { Array(whole[$0 * size..<($0 + 1) * size]) }
    #expect(Set(frames).count > 8)
    for options in ["--jobs 2", "--jobs 1 --no-cache", "--jobs 2 --no-cache"] {
      #expect(try space.succeed("flipbook render scene.yaml -o - \(options)").bytes == whole, "\(options)")
    }
    for options in ["--frames 5..5", "--time 0.5", "--time 500ms", "--time 5f", "--time 0:00.5"] {
      #expect(try space.succeed("flipbook render scene.yaml -o - \(options)").bytes == frames[5], "\(options)")
    }
    try space.succeed("flipbook render scene.yaml -o all && flipbook render scene.yaml -o one.png --time 0.5s")
    #expect(try space.files.bytes("one.png") == space.files.bytes("all/frame_00005.png"))
    #expect(Array(try space.pixels(of: "one.png").joined()) == frames[5])
  }

  @Test(arguments: [("4.1s", "", 123), ("8.3s", "", 249), ("1s", "--fps 12 --scale 2", 12 * 4)])
  func theOutputHasEveryFrame(duration: String, options: String, pixels: Int) throws {
    let space = try Workspace(scene: "params: {d: 1s}\ncanvas: {width: 1, height: 1, duration: d}\nbody: spacer")
    #expect(
      try space.succeed("flipbook render scene.yaml -o - --set d=\(duration) \(options)").bytes.count == pixels * 4)
  }

  @Test func aPNGHoldsStraightAlphaAndIsTaggedSRGB() throws {
    let space = try Workspace(scene: "canvas: {width: 32, height: 32, background: clear}\nbody: {circle: white}")
    try space.succeed("flipbook render scene.yaml -o a.png")
    let edge = try space.pixels(of: "a.png").filter { (1..<255).contains($0[3]) }
    #expect(edge.count > 60 && edge.allSatisfy { $0.prefix(3) == [255, 255, 255] })
    #expect(try space.files.bytes("a.png").firstRange(of: [0, 0, 0, 1] + "sRGB".utf8) != nil)
  }

  @Test func anMP4IsTaggedEvenSizedAndTrueToItsColours() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 99, height: 33, fps: 29.97, duration: 3f}
        body: {hstack: {spacing: 0, children: [{color: "#ff0000"}, {color: "#00ff00"}, {color: "#808080"}]}}
        """)
    #expect(try space.succeed("flipbook render scene.yaml -o a.mp4").errors.contains("99×33 becomes 100×34"))
    let facts = try space.succeed("ffprobe -v error -show_streams a.mp4").text.split(separator: "\n")
    let expected: Set<Substring> = [
      "width=100", "height=34", "pix_fmt=yuv420p", "color_range=tv", "color_space=bt709", "color_transfer=bt709",
      "color_primaries=bt709", "r_frame_rate=30000/1001", "nb_frames=3",
    ]
    #expect(expected.subtracting(facts) == [])
    let boxes = try ["moov", "mdat"].map { try #require(try space.files.bytes("a.mp4").firstRange(of: $0.utf8)) }
    #expect(boxes[0].lowerBound < boxes[1].lowerBound)
    let pixels = try space.pixels(of: "a.mp4")
    for (x, y, color) in [
      (12, 16, [255, 0, 0]), (50, 16, [0, 255, 0]), (86, 16, [128, 128, 128]), (99, 33, [128, 128, 128]),
    ] {
      #expect(zip(pixels[y * 100 + x], color).allSatisfy { abs(Int($0) - $1) <= 3 }, "\(pixels[y * 100 + x])")
    }
  }

  @Test func qualityAndFurtherArgumentsReachFFmpeg() throws {
    let space = try Workspace(scene: Self.busy)
    let sizes = try ["draft", "standard", "best"].map { quality in
      try space.succeed("flipbook render scene.yaml -o a.mp4 --quality \(quality) && cat a.mp4").bytes.count
    }
    #expect(sizes[0] < sizes[1] && sizes[1] < sizes[2])
    try space.succeed(
      #"flipbook render scene.yaml -o a.mov --ffmpeg '-metadata title="My film"' --ffmpeg '-vf scale=48:-1'"#)
    let facts = try space.succeed("ffprobe -v error -show_streams -show_format a.mov").text.split(separator: "\n")
    #expect(Set(["TAG:title=My film", "width=48", "color_space=bt709"]).subtracting(facts) == [])
  }

  @Test(arguments: [
    ("a.png --ffmpeg '-crf 1'", Int32(2), "would do nothing"), ("a.mp4 --ffmpeg '\"open'", 2, "every quote closed"),
    ("a.gif --ffmpeg '-nonesuch 1'", 1, "Unrecognized option 'nonesuch'"), ("a.mp4 --quality 9", 2, "`draft`"),
  ])
  func aWrongSettingLeavesNothing(options: String, status: Int32, message: String) throws {
    let space = try Workspace(scene: Self.busy)
    let outcome = try space.run("flipbook render scene.yaml -o new/" + options)
    #expect(outcome.status == status && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try space.files.names() == ["scene.yaml"])
  }

  @Test func aDarkGradientHasNoBandsInAPNG() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 1920, height: 8}
        body: {linearGradient: {colors: ["#05060a", "#14182a"], start: leading, end: trailing}}
        """)
    try space.succeed("flipbook render scene.yaml -o a.png")
    var means = [Double](repeating: 0, count: 240)
    for (index, pixel) in try space.pixels(of: "a.png").enumerated() {
      means[index % 1920 / 8] += Double(pixel[2]) / 64
    }
    // Blue rises by 0.13 from one square to the next; a band's edge would be a step of 0.5 or more.
    #expect(zip(means, means.dropFirst()).allSatisfy { abs($1 - $0 - 0.13) < 0.15 })
  }

  @Test func aShorterRenderRemovesStaleFramesAndNothingElse() throws {
    let space = try Workspace(scene: "canvas: {width: 2, height: 2, duration: 1s}\nbody: spacer")
    func visible() throws -> [String] { try space.files.names(in: "out").filter { !$0.hasPrefix(".") } }
    try space.succeed("flipbook render scene.yaml -o out --fps 9 && touch out/frame_notes.png out/notes.txt")
    try space.succeed("flipbook render scene.yaml -o out --fps 9 --frames 1..2")
    #expect(try visible().count == 11)
    try space.succeed("flipbook render scene.yaml -o out --fps 2")
    #expect(try visible() == ["frame_00000.png", "frame_00001.png", "frame_notes.png", "notes.txt"])
  }

  @Test(arguments: ["blur-fade", "iris", "cards"])
  func theExampleScenesLintCleanAndMove(name: String) throws {
    let scene = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../Scenes/\(name).yaml").standardized
    let space = try Workspace(scene: String(contentsOf: scene, encoding: .utf8))
    #expect(try space.succeed("flipbook lint scene.yaml --strict --fps 4").text == "")
    try space.succeed("flipbook render scene.yaml -o out --scale 0.2 --fps 4")
    let frames = try space.files.names(in: "out").filter { $0.hasSuffix(".png") }
    #expect(Set(try frames.map { try space.files.bytes("out/" + $0) }).count > 2)
  }
}
