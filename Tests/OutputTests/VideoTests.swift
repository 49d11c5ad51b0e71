import FlipbookCore
import FlipbookOutput
import Testing

/// One at a time: a script cannot be run while another thread's new process still has it open for writing.
@Suite(.serialized) struct VideoTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func theContainerIsTaggedExactAndStartsFast() throws {
    let frame = Frame(width: 32, height: 16) { _, _ in [0, 0, 0, 255] }
    let name = "new/-a:%d é.mp4"
    #expect(
      try deliver(Array(repeating: frame, count: 7), to: scratch.path(name), rate: Fraction(30000, over: 1001)).isEmpty)
    let facts = try scratch.output(of: "ffprobe", ["-show_streams", scratch.path(name), "-o"])
    let expected: Set<Substring> = [
      "codec_name=h264", "pix_fmt=yuv420p", "color_range=tv", "color_space=bt709", "color_transfer=bt709",
      "color_primaries=bt709", "r_frame_rate=30000/1001", "avg_frame_rate=30000/1001", "nb_frames=7",
    ]
    #expect(expected.subtracting(String(decoding: facts, as: UTF8.self).split(separator: "\n")).isEmpty)
    let boxes = try ["moov", "mdat"].map { try #require(try scratch.bytes(name).firstRange(of: $0.utf8)).lowerBound }
    #expect(boxes[0] < boxes[1])
    #expect(try scratch.names(in: "new").count == 1)
  }

  @Test func flatColoursDecodeWithinThreeLevels() throws {
    var generator = SeededGenerator(seed: 4)
    let colors: [[UInt8]] =
      [[255, 0, 0], [0, 255, 0], [0, 0, 255], [128, 128, 128], [255, 255, 255], [0, 0, 0]]
      + (0..<34).map { _ in (0..<3).map { _ in .random(in: 0...255, using: &generator) } }
    let frame = Frame(width: 50 * colors.count, height: 32) { x, _ in colors[x / 50] + [255] }
    try deliver([frame], to: scratch.path("a.mp4"))
    let decoded = try scratch.decode("a.mp4")
    for (index, color) in colors.enumerated() {
      let found = decoded[((16 * frame.width + 50 * index + 25) * 3)...].prefix(3)
      #expect(zip(found, color).allSatisfy { abs(Int($0) - Int($1)) <= 3 }, "\(color) became \(found)")
    }
  }

  @Test(arguments: ["a.mp4", "a.webm"]) func aDarkGradientHasNoBands(name: String) throws {
    let (width, height) = (1920, 128)
    func ideal(_ x: Double) -> SIMD3<Double> { [5, 6, 10] + [15, 18, 32] * (x / Double(width)) }
    var generator = SeededGenerator(seed: 1)
    let frame = Frame(width: width, height: height) { x, _ in
      let color = ideal(Double(x)) + Double.random(in: 0..<1, using: &generator)
      return [UInt8(color.x), UInt8(color.y), UInt8(color.z), 255]
    }
    try deliver(Array(repeating: frame, count: 30), to: scratch.path(name))
    let planes = Array(try scratch.decode(name, as: "yuv420p").suffix(width * height * 3 / 2))
    var (lumaErrors, blueErrors) = ([Double](), [Double]())
    for left in stride(from: 0, to: width, by: 16) {
      let color = ideal(Double(left) + 7.5) / 255
      let luma = (color * [0.2126, 0.7152, 0.0722]).sum()
      func mean(from start: Int, shrunk by: Int) -> Double {
        let strip = (0..<height / by).flatMap { planes[(start + ($0 * width + left) / by)...].prefix(16 / by) }
        return strip.reduce(0) { $0 + Double($1) } / Double(strip.count)
      }
      lumaErrors.append(mean(from: 0, shrunk: 1) - 16 - 219 * luma)
      blueErrors.append(mean(from: width * height, shrunk: 2) - 128 - 224 * (color.z - luma) / 1.8556)
    }
    // Bands one level high err by 1/√12 = 0.29 on average.
    for errors in [lumaErrors, blueErrors] {
      #expect((errors.reduce(0) { $0 + $1 * $1 } / Double(errors.count)).squareRoot() < 0.1)
    }
  }

  @Test func anOddTransparentFrameIsPaddedAndFlattenedWithOneReportEach() throws {
    let frame = Frame(width: 33, height: 17) { _, _ in [255, 255, 255, 128] }
    #expect(try deliver([frame, frame], to: scratch.path("a.mp4")).map(\.rule) == ["odd-size", "transparency-lost"])
    let decoded = try scratch.decode("a.mp4")
    #expect(decoded.count == 2 * 34 * 18 * 3)
    #expect(decoded.allSatisfy { abs(Int($0) - 128) <= 3 })
  }

  @Test(arguments: [
    ("cat >/dev/null; echo 'Disk on fire' >&2; exit 1", "exited with status 1\nDisk on fire"),
    ("echo 'Unknown encoder' >&2; exit 8", "status 8 before it had all the frames\nUnknown encoder"),
    ("exit 0", "status 0 before it had all the frames"),
    ("cat >/dev/null", "ffmpeg wrote nothing"),
    ("cat >/dev/null; kill -9 $$", "killed by signal 9 (Killed)"),
    ("exec ffmpeg \"${@:1:$#-1}\" file:/dev/full", "No space left on device"),
    (nil, "it is not installed"),
  ])
  func aFailedEncoderIsQuotedAndTheEarlierVideoSurvives(script: String?, message: String) throws {
    if let script { try scratch.write("encoder", "#!/bin/bash\n" + script, permissions: 0o755) }
    let video = try scratch.write("out/a.mp4", "earlier")
    let error = #expect(throws: Diagnostic.self) {
      try deliver(
        Array(repeating: Frame(width: 640, height: 360), count: 8), to: video, ffmpeg: scratch.path("encoder"))
    }
    #expect(error?.message.contains(message) == true, "\(String(describing: error))")
    #expect(try scratch.names(in: "out") == ["a.mp4"])
    #expect(try scratch.text("out/a.mp4") == "earlier")
  }
}
