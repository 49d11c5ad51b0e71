import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookOutput

struct FormatTests {
  private static let colors: [[UInt8]] = [[255, 0, 0], [0, 255, 0], [128, 128, 128], [30, 90, 200]]
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  /// Four bars, which move on by one each frame, in an odd size.
  private func bars(_ count: Int, alphas: [UInt8] = [255, 255, 255, 255]) -> [Frame] {
    (0..<count).map { number in
      Frame(width: 127, height: 17) { x, _ in
        let bar = (x / 32 + number) % 4
        return alphas[bar] == 0 ? [0, 0, 0, 0] : Self.colors[bar] + [alphas[bar]]
      }
    }
  }

  /// In the middle of each bar.
  private func expect(_ decoded: [UInt8], toShow frames: [Frame], within levels: Int) throws {
    let expected = frames.flatMap(\.pixels)
    try #require(decoded.count == expected.count)
    for number in frames.indices {
      for x in [16, 48, 80, 112] {
        let start = ((number * 17 + 8) * 127 + x) * 4
        let channels = start + (expected[start + 3] == 0 ? 3 : 0)..<start + 4
        let isNear = channels.allSatisfy { abs(Int(decoded[$0]) - Int(expected[$0])) <= levels }
        #expect(isNear, "frame \(number): \(expected[channels]) became \(decoded[channels])")
      }
    }
  }

  @Test(arguments: [("webm", 3), ("mov", 3), ("apng", 0)], [false, true])
  func colourAlphaAndFramesSurvive(format: (name: String, levels: Int), isTransparent: Bool) throws {
    let (name, frames) = ("a." + format.name, isTransparent ? bars(6, alphas: [255, 128, 0, 40]) : bars(6))
    #expect(try deliver(frames, to: scratch.path(name), isTransparent: isTransparent).isEmpty)
    try expect(scratch.decode(name, as: "rgba"), toShow: frames, within: format.levels)
    #expect(try scratch.names() == [name])
  }

  @Test(arguments: ["mp4", "webm", "mov", "apng"], [Quality.draft, .best])
  func everyQualityKeepsTheRateAndLength(format: String, quality: Quality) throws {
    let name = "a." + format
    try deliver(bars(30), to: scratch.path(name), rate: Fraction(30000, over: 1001), quality: quality)
    let stream = "stream=r_frame_rate,color_range,color_space,color_transfer,color_primaries"
    let facts = try scratch.probe(name, "packet=pts_time:\(stream):format=duration")
    let times = facts.dropLast(6).compactMap(Double.init)
    #expect(times.count == 30 && abs((times.max() ?? 0) - 29 * 1001 / 30000) < 0.001)
    // An APNG has a delay for each frame, and none of these.
    #expect(format == "apng" || facts.suffix(6) == ["tv", "bt709", "bt709", "bt709", "30000/1001", "1.001000"])
  }

  @Test func theEdgesOfAWebMKeepTheirColour() throws {
    let frame = Frame(width: 48, height: 48) { x, y in
      (13..<35).contains(x) && (13..<35).contains(y) ? [255, 200, 0, 255] : [0, 0, 0, 0]
    }
    for name in ["a.webm", "b.webm"] { try deliver([frame], to: scratch.path(name), isTransparent: true) }
    let decoded = try scratch.decode("a.webm", as: "rgba")
    let errors = decoded.indices.filter { frame.pixels[$0 | 3] > 0 }.map {
      abs(Int(decoded[$0]) - Int(frame.pixels[$0]))
    }
    // With black around it, a corner's chroma would be a quarter of what it should be: 130 levels off.
    #expect(errors.max() ?? 0 < 16)
    #expect(try scratch.bytes("a.webm") == scratch.bytes("b.webm"))
  }

  @Test(arguments: ["a.webm", "a.gif"]) func aHoleInAnOpaqueCanvasIsBlackWithAWarning(name: String) throws {
    let reports = try deliver(bars(2, alphas: [0, 255, 255, 255]), to: scratch.path(name))
    #expect(reports.map(\.rule) == ["transparency-lost"] && reports[0].message.contains("on black"))
    #expect(try zip(scratch.decode(name, as: "rgba"), [0, 0, 0, 255]).allSatisfy { abs(Int($0) - $1) <= 3 })
  }

  @Test(arguments: [(30, 60, 60), (60, 120, 100), (60, 61, 51), (24, 5, 5), (1, 1, 1), (1000, 3, 1)])
  func theDelaysOfAGIFAddUp(rate: Int, count: Int, kept: Int) throws {
    let name = "it's [a], b;c:%d=\\ é/a.gif"
    let reports = try deliver(bars(count), to: scratch.path(name), rate: Fraction(rate))
    #expect(reports.map(\.rule) == (rate > 50 ? ["fewer-frames"] : []))
    // Each graphic control extension holds its frame's delay.
    let file = try scratch.bytes(name)
    let delays = file.ranges(of: [0x21, 0xF9, 4]).map { Int(file[$0.upperBound + 1]) }
    #expect(delays.count == kept && delays.allSatisfy { $0 >= 2 })
    #expect(delays.reduce(0, +) == max(2, Int((100 * Double(count) / Double(rate)).rounded())))
    let shown = (0..<kept).map { [frames = bars(4)] in frames[(rate > 50 ? $0 * rate / 50 : $0) % 4] }
    try expect(scratch.decode(name, as: "rgba"), toShow: shown, within: 0)
    #expect(try scratch.names(in: String(name.dropLast(5))) == ["a.gif"])
  }

  @Test func aGIFCutsAlphaAtHalfAndLeavesNoTrails() throws {
    let frames = bars(1) + bars(4, alphas: [255, 128, 0, 127])
    let reports = try deliver(frames, to: scratch.path("a.gif"), isTransparent: true)
    #expect(reports.map(\.rule) == ["transparency-lost"] && reports[0].message.contains("frame 1"))
    try expect(scratch.decode("a.gif", as: "rgba"), toShow: bars(1) + bars(4, alphas: [255, 255, 0, 0]), within: 0)
    #expect(try deliver(bars(2, alphas: [255, 0, 0, 0]), to: scratch.path("b.gif"), isTransparent: true).isEmpty)
  }

  /// ffmpeg reads only still WebP, so each frame is wrapped as a file of its own. All pixels change, so each is whole.
  @Test(arguments: Quality.allCases) func aWebPHasEveryFrameForItsTime(quality: Quality) throws {
    let frames = bars(6, alphas: [255, 128, 200, 40])
    try deliver(frames, to: scratch.path("a.webp"), isTransparent: true, quality: quality)
    let file = try scratch.bytes("a.webp")
    func number(at start: Int, size: Int) -> Int {
      file[start..<start + size].reversed().reduce(0) { $0 << 8 | Int($1) }
    }
    let starts = file.ranges(of: "ANMF".utf8).map(\.upperBound)
    #expect(starts.count == 6 && abs(starts.reduce(0) { $0 + number(at: $1 + 16, size: 3) } - 200) <= 1)
    guard quality != .draft else { return }
    let decoded = try starts.flatMap { start in
      let image = file[start + 20..<start + 4 + number(at: start, size: 4)]
      let size = (0..<4).map { UInt8(truncatingIfNeeded: (image.count + 4) >> (8 * $0)) }
      try writeFile(Array("RIFF".utf8) + size + Array("WEBP".utf8) + image, to: scratch.path("frame.webp"))
      return try scratch.decode("frame.webp", as: "rgba")
    }
    try expect(decoded, toShow: frames, within: 0)
  }
}
