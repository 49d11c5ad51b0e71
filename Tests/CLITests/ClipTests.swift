import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

private let h264: String = "-c:v libx264 -qp 4 -g 8 -x264-params bframes=2:b-adapt=0:scenecut=0"

private func distance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  zip(a, b).map { (x: UInt8, y: UInt8) -> Int in abs(Int(x) - Int(y)) }.max() ?? .max
}

@Suite struct ClipTests {
  @Test func aLargeClipThatIsShownAtHalfItsSizeMatchesFFmpegsReduction() throws {
    let space = try Workspace(
      making:
        "-f lavfi -i gradients=s=2048x1152:seed=3:n=4 -frames:v 1 -pix_fmt yuv420p -colorspace bt709 -crf 5 a.mp4",
      "-i a.mp4 -vf scale=flags=accurate_rnd+full_chroma_int,format=rgb24,scale=1024:576:flags=area half.png")
    try space.files.write(
      "scene.yaml", "canvas: {width: 1024, height: 576}\nbody: {video: {file: a.mp4, resizable: true}}")
    try space.succeed("flipbook render scene.yaml -o ours.png")
    let report = try space.succeed("ffmpeg -i ours.png -i half.png -lavfi psnr -f null -").errors
    #expect(try #require(report.firstMatch(of: /average:([\d.]+)/).flatMap { Double($0.1) }) > 46)
  }

  @Test(arguments: [
    "\(h264) -f mp4", "\(h264):open-gop=1 -output_ts_offset 7.3 -f matroska", "\(h264) -f mpegts", "\(h264) -f avi",
    "-c:v libvpx-vp9 -lossless 1 -g 8 -f webm", "-c:v mpeg2video -q:v 1 -bf 2 -g 8 -f mpeg",
  ])
  func everyFrameIsExactFromAnyStart(encoding: String) throws {
    let space = try Workspace(making: "\(counter()) \(encoding) clip")
    try space.write("{video: clip}")
    #expect(try space.shownFrames(options: "--jobs 5") == Array(0..<48))
    #expect(try space.shownFrames(options: "--frames 35..41") == Array(35...41))
  }

  @Test func framesComeInAnyOrder() throws {
    let space = try Workspace(making: "\(counter(rate: "30000/1001")) \(h264) clip.mp4")
    try space.write("{video: clip.mp4}", canvas: "fps: 25")
    var generator = SeededGenerator(seed: 7)
    let order = Array(0..<40).shuffled(using: &generator)
    let shown = try onDeepStack {
      let compiled = try #require(try CompiledScene.load(space.files.path("scene.yaml")).compiled)
      return try order.map { frameNumber(ofGrey: try compiled.frame(at: Fraction($0, over: 25)).pixels[1]) }
    }
    #expect(shown == order.map { (frame: Int) -> Int in frame * 30_000 / 25_025 })
  }

  @Test func anEditListAndAVariableRateAreFollowed() throws {
    let space = try Workspace(
      making: "\(counter()) \(h264) whole.mp4", "-ss 0.4 -i whole.mp4 -c copy cut.mp4",
      "\(counter(frames: 8, more: ",setpts=N*N")) -fps_mode passthrough \(h264) slowing.mp4")
    try space.write("{video: cut.mp4}")
    #expect(try space.shownFrames() == Array(12..<48))
    try space.write("{video: slowing.mp4}", canvas: "duration: 2s")
    #expect(try space.shownFrames() == (0..<60).map { Int(Double($0).squareRoot()) })
  }

  @Test func atTrimSpeedAndLoopMapTime() throws {
    let space = try Workspace(making: "\(counter()) \(h264) clip.mp4")
    try space.write("{video: {file: clip.mp4, at: 3f, trim: [0.2, 0.6], speed: 2}}", canvas: "duration: 12f")
    #expect(try space.shownFrames() == [6, 6, 6, 6, 8, 10, 12, 14, 16, 17, 17, 17])
    try space.write("{video: {file: clip.mp4, trim: [1s, 1.1s], speed: 0.5, loop: true}}", canvas: "duration: 2s")
    #expect(try space.shownFrames() == (0..<60).map { (frame: Int) -> Int in 30 + frame / 2 % 3 })
  }

  @Test func aShortClipHoldsItsLastFrameInItsSlide() throws {
    let space = try Workspace(making: "\(counter(rate: "10", frames: 10)) \(h264) clip.mp4")
    let slides = "[{duration: 0.5s, view: {color: black}}, {duration: 3s, view: {video: clip.mp4}, animation: none}]"
    try space.write("{sequence: \(slides)}", canvas: "fps: 10")
    #expect(try space.shownFrames() == (0..<35).map { ($0 - 5).clamped(to: 0...9) })
  }

  @Test(arguments: [
    ("{video: {file: clip.mp4, at: 1s, speed: 2}}", 18), ("{video: {file: clip.mp4, loop: true}}", 1),
    ("{video: clip.mp4, show: {until: 0.2s, animation: {linear: 0.1s}}}", 8),
  ])
  func clipsThatEndOnScreenSetTheDuration(body: String, frameCount: Int) throws {
    let space = try Workspace(making: "\(counter()) \(h264) clip.mp4")
    try space.write(body, canvas: "fps: 10")
    #expect(
      try onDeepStack { try CompiledScene.load(space.files.path("scene.yaml")).compiled?.frameCount } == frameCount)
  }

  @Test func eachPlaceInAClipGetsOneDecoderWhateverTheJobs() throws {
    let space = try Workspace(making: "-f lavfi -i testsrc=s=512x512:r=30:d=6 -pix_fmt yuv420p -preset ultrafast a.mp4")
    try space.files.write(
      "bin/ffmpeg", "#!/bin/sh\necho >>starts\nPATH=${PATH#*:} exec ffmpeg \"$@\"", permissions: 0o755)
    let views = [0, 4].map { "{video: {file: a.mp4, resizable: true, trim: [\($0), infinity]}}" }
    try space.write("{hstack: [\(views[0]), \(views[1])]}", canvas: "duration: 1s, motionBlur: {samples: 3}")
    try space.succeed("PATH=$PWD/bin:$PATH flipbook render scene.yaml -o frames/ --jobs 4")
    #expect(try space.files.bytes("starts").count == 2)
  }

  @Test(arguments: [
    ("16x16", "bt709:out_range=tv,format=yuv420p -colorspace bt709"),
    ("16x16", "bt709:out_range=pc,format=yuvj420p -colorspace bt709"), ("16x16", "bt601,format=yuv420p"),
    ("1280x16", "bt709,format=yuv420p"), ("1280x16", "bt601,format=yuv420p -colorspace smpte170m"),
    ("16x16", "bt709,format=yuv422p10le -colorspace bt709"), ("1280x16", "bt709,format=yuv444p"),
  ])
  func coloursFollowTheMatrixAndRange(size: String, conversion: String) throws {
    let source = "-f lavfi -i color=0xd04020:s=\(size):d=0.04,format=rgb24"
    let space = try Workspace(
      making: "\(source) -vf scale=flags=accurate_rnd:out_color_matrix=\(conversion) -qp 0 a.mp4")
    try space.write("{video: a.mp4}")
    let color = try space.colors()[0]
    #expect(distance(color, [0xD0, 0x40, 0x20, 255]) <= 2, "\(color)")
  }

  /// Three pixels square. Cr is 64 above its middle in the top left block only, and 255 × 1.402 × 64 / 224 is 102.
  @Test(arguments: [("420jpeg", [1, 0.75, 0.25]), ("420mpeg2", [1, 0.5, 0])] as [(String, [Double])])
  func chromaIsInterpolatedFromWhereItLies(siting: String, columns: [Double]) throws {
    let space = try Workspace(scene: "canvas: {width: 3, height: 3}\nbody: {video: a.y4m}")
    let planes = String(repeating: #"\020"#, count: 9) + #"\200\200\200\200\300\200\200\200"#
    let bytes = try space.succeed(
      "printf 'YUV4MPEG2 W3 H3 F30:1 C\(siting)\\nFRAME\\n\(planes)' >a.y4m; flipbook render scene.yaml -o -"
    ).bytes
    let rows: [Double] = [1, 0.75, 0.25]
    for index: Int in 0..<9 {
      let expected: Double = 102.1 * rows[index / 3] * columns[index % 3]
      let red = Double(bytes[index * 4])
      #expect(abs(red - expected) < 0.6)
    }
  }

  @Test(arguments: ["-c:v libvpx-vp9 -pix_fmt yuva420p -f webm", "-c:v prores_ks -pix_fmt yuva444p10le -f mov"])
  func alphaSurvives(encoding: String) throws {
    let space = try Workspace(making: "-f lavfi -i color=white@0.5:s=16x16:d=0.04,format=rgba \(encoding) clip")
    try space.write("{video: clip}", canvas: "background: clear")
    let color = try space.colors()[0]
    #expect(distance(color, [255, 255, 255, 127]) <= 3, "\(color)")
  }

  @Test func wideGamutIsConverted() throws {
    let tags = "-color_primaries bt2020 -color_trc bt709 -colorspace bt2020nc"
    let space = try Workspace(
      making:
        "-f lavfi -i color=0x996644:s=16x16:d=0.1,format=rgb24 -vf scale=out_color_matrix=bt2020,format=yuv444p,setparams=color_primaries=bt2020:color_trc=bt709 \(tags) -qp 0 a.mp4"
    )
    try space.write("{video: a.mp4}")
    // The matrix of ITU-R BT.2407, on light with a gamma of 2.4.
    let light = [0x99, 0x66, 0x44].map { pow(Double($0) / 255, 2.4) }
    let expected = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]].map {
      255 * pow(zip($0, light).map { $0 * $1 }.reduce(0, +), 1 / 2.4)
    }
    #expect(try zip(space.colors()[0], expected).allSatisfy { abs(Double($0) - $1) <= 3 })
  }

  @Test func rotationAndPixelAspectShapeTheView() throws {
    // Stored 8 × 8 and shown 16 × 8, white on the left. A quarter turn anticlockwise brings the white down.
    let space = try Workspace(
      making: "-f lavfi -i \"color=s=8x8:d=0.04,geq=lum='if(lt(X,4),235,16)':cb=128:cr=128,setsar=2\" -qp 0 wide.mp4")
    try space.succeed(
      "ffmpeg -display_rotation 90 -i wide.mp4 -c copy tall.mp4 || ffmpeg -i wide.mp4 -c copy -metadata:s:v rotate=90 tall.mp4"
    )
    try space.write("{video: tall.mp4}", canvas: "background: '#f00'")
    try space.succeed("flipbook render scene.yaml -o a.png --time 0")
    let pixels = try space.pixels(of: "a.png")
    let rows: [[[UInt8]]] = stride(from: 0, to: 256, by: 16).map { Array(pixels[$0..<$0 + 16]) }
    #expect(rows[0][4] == [0, 0, 0, 255])
    #expect(rows[15][11] == [255, 255, 255, 255])
    for x in [3, 12] { #expect(rows[8][x] == [255, 0, 0, 255]) }
  }

  @Test func oddNamesWorkAndNewContentShows() throws {
    let name = "-é a:%d.mp4"
    let space = try Workspace(
      making: "\(counter(frames: 2)) -qp 0 a.y4m", "\(counter(frames: 2, more: ",negate")) b.y4m")
    try space.write("{video: '\(name)'}")
    try space.succeed("cp a.y4m './\(name)' && touch -r a.y4m './\(name)'")
    #expect(try space.colors()[0] == [0, 0, 0, 255])
    try space.succeed("cp b.y4m './\(name)' && touch -r a.y4m './\(name)'")
    #expect(try space.colors()[0] == [255, 255, 255, 255])
  }

  @Test(arguments: [
    ("rm clip", "No such file"), (": >clip", "it is empty"), ("truncate -s -200 clip", "cut short"),
    ("echo 404 >clip", "no format that ffmpeg reads"),
    (#"mv clip a.mp4; printf 'ffconcat version 1.0\nfile a.mp4\n' >clip"#, "playlist"),
    (#"mv clip a.mp4; printf '#EXTM3U\n#EXTINF:1,\na.mp4\n' >clip"#, "playlist"),
  ])
  func aBrokenFileIsAnErrorAtItsLine(damage: String, message: String) throws {
    let space = try Workspace(making: "\(counter()) \(h264) -movflags faststart -f mp4 clip")
    try space.write("{video: clip}")
    let outcome = try space.run("\(damage); flipbook render scene.yaml -o frames/")
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("scene.yaml:2:"), "\(outcome.errors)")
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try !space.files.names().contains("frames"))
  }

  /// Ten whole frames get through.
  @Test(arguments: ["exit 0", "kill -9 $$"]) func aDecoderThatStopsIsAnError(ending: String) throws {
    let space = try Workspace(making: "\(counter()) \(h264) clip.mp4")
    let script = "#!/bin/sh\nPATH=${PATH#*:} ffmpeg \"$@\" >all; head -c \(10 * 384) all; \(ending)"
    try space.files.write("bin/ffmpeg", script, permissions: 0o755)
    try space.write("{video: clip.mp4}")
    let outcome = try space.run("PATH=$PWD/bin:$PATH flipbook render scene.yaml -o null")
    #expect(outcome.status == 1 && outcome.errors.hasPrefix("scene.yaml:2:"), "\(outcome.errors)")
    #expect(outcome.errors.contains("(at 0.333 s)"), "\(outcome.errors)")
  }

  @Test func halfAnHourTakesTheMemoryOfAMinute() throws {
    let space = try Workspace(making: "\(counter()) \(h264) clip.mp4")
    let body = "{zstack: [{video: {file: clip.mp4, loop: true}}, {circle: red, modifiers: [{opacity: time / 1800}]}]}"
    let peaks = try [60, 1800].map { seconds in
      try space.write(body, canvas: "scale: 8, fps: 2, duration: \(seconds)")
      let report = try space.succeed("flipbook render scene.yaml -o null --jobs 2 --stats").errors
      return try #require(report.firstMatch(of: /peak memory +([\d.]+)/).flatMap { Double($0.1) })
    }
    // Keeping each frame would take 230 MB more. Up to 16 MB are kept on purpose.
    #expect(peaks[1] < peaks[0] + 24, "\(peaks)")
  }
}
