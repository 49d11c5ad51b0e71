import FlipbookAssets
import FlipbookCore
import Testing

struct AnimatedImageTests {
  private static let raw: String = "-f rawvideo -pix_fmt rgba -s 24x16 -framerate 25"

  private func animation(_ bytes: [UInt8]) throws -> AnimatedImage {
    guard case .animated(let animation) = try withFile(bytes, { try ImageLibrary().picture(at: $0) }) else {
      throw CancellationError()
    }
    return animation
  }

  /// A letter for each pixel: `k`, `r`, `g`, `b`, or `-` for a clear one.
  private func letters(_ bitmap: Bitmap) -> String {
    stride(from: 0, to: bitmap.pixels.count, by: 4).map { start in
      ["r", "g", "b", "k", "-"][(0..<4).first { bitmap.pixels[start + $0] == 255 } ?? 4]
    }.joined()
  }

  /// A square that moves over a pattern with a hole in it.
  private func frames(alpha: Int) -> [[UInt8]] {
    (0..<40).map { index in
      rgba(24, 16) { x, y in
        if (0..<4).contains(x - index % 20), (0..<4).contains(y - index / 20 * 9) { return [255, 255, 0, alpha] }
        return x > 11 && y > 7 ? [0, 0, 0, 0] : [x / 4 * 40, y / 4 * 60, 90, 255]
      }
    }
  }

  @Test(arguments: [
    ("-vf split[a][b];[a]palettegen[p];[b][p]paletteuse -f gif", 255), ("-plays 0 -f apng", 128),
    ("-c:v libwebp_anim -lossless 1 -loop 0 -f webp", 128),
  ])
  func anyFrameComesOutAsItWentIn(options: String, alpha: Int) throws {
    var random = SeededGenerator(seed: 3)
    let source = frames(alpha: alpha)
    let file = try ffmpeg(Array(source.joined()), reading: Self.raw, writing: options)
    let (expected, played) = (source.map(premultiplied), try animation(file))
    #expect(played.duration == .infinity)
    for index in (0..<40).shuffled(using: &random) {
      #expect(try distance(played.frame(at: Double(index) / 25).pixels, expected[index]) == 0, "frame \(index)")
    }
    for length in stride(from: 16, to: file.count, by: 97) {
      #expect(try refusal(of: Array(file.prefix(length))).contains("cut short"))
    }
  }

  @Test func noiseFillsTheTableOfCodesAndDecodesAsInFFmpeg() throws {
    var random = SeededGenerator(seed: 5)
    let noise = rgba(160, 120) { _, y in y < 20 ? [0, 0, 0, 255] : [.random(in: 0...255, using: &random), y, 0, 255] }
    let file = try ffmpeg(noise, reading: "-f rawvideo -pix_fmt rgba -s 160x120", writing: "-f gif")
    #expect(try distance(decoded(file).pixels, ffmpeg(file, writing: "-pix_fmt rgba -f rawvideo")) == 0)
  }

  @Test func eachDisposalLeavesWhatItShould() throws {
    let played = try animation(
      GIFWriter(width: 4).file([
        .init(indices: [1, 1, 1]), .init(x: 1, indices: [2, 0, 2], disposal: 3, clearIndex: 0),
        .init(indices: [3, 3], disposal: 2), .init(x: 3, indices: [0, 1, 1]),
      ]))
    #expect(try [3, 1, 0, 2].map { letters(try played.frame(at: $0 / 10)) } == ["--rk", "rgrg", "rrr-", "bbr-"])
  }

  @Test func interlacedRowsGoToTheirPlaces() throws {
    let stored = [0, 8, 4, 2, 6, 1, 3, 5, 7].map { $0 % 3 + 1 }
    let file = GIFWriter(width: 1, height: 9).file([.init(indices: stored, rows: 9, isInterlaced: true)])
    #expect(try letters(decoded(file)) == "rgbrgbrgb")
  }

  @Test(arguments: [(nil, "rrggggg"), (1, "rrgrggg"), (0, "rrgrgrg")] as [(Int?, String)])
  func playsAsOftenAsItSaysAndThenHolds(repeats: Int?, expected: String) throws {
    let played = try animation(GIFWriter(width: 1, repeats: repeats).file([.init(indices: [1]), .init(indices: [2])]))
    #expect(try (-1...5).map { letters(try played.frame(at: Double($0) / 10)) }.joined() == expected)
  }

  @Test(arguments: [(0, 0.1), (1, 0.1), (2, 0.02), (300, 3)]) func tinyDelaysAreSlowedAsInBrowsers(
    delay: Int, shown: Double
  )
    throws
  {
    let frames = [1, 2].map { GIFWriter.Frame(indices: [$0], delay: delay) }
    #expect(try animation(GIFWriter(width: 1).file(frames)).duration == 2 * shown)
  }

  /// Its canvases are a megabyte each, so few are kept.
  @Test func framesThatWereForgottenAreMadeAgain() throws {
    var random = SeededGenerator(seed: 9)
    let frames = (0..<90).map { GIFWriter.Frame(x: $0, indices: [1], disposal: $0 % 3 + 1) }
    let played = try animation(GIFWriter(width: 512, height: 512).file(frames))
    for _ in 0..<60 {
      let index = Int.random(in: 0..<90, using: &random)
      let pixels = try played.frame(at: Double(index) / 10).pixels
      #expect((0..<90).map { pixels[$0 * 4] == 255 } == (0..<90).map { $0 == index || ($0 < index && $0 % 3 == 0) })
    }
  }

  @Test func onlyAStillGIFMayLackItsTrailer() throws {
    #expect(try letters(decoded(GIFWriter(width: 1).file([.init(indices: [1], delay: 0)]).dropLast())) == "r")
    #expect(try refusal(of: GIFWriter(width: 1).file([.init(indices: [1])]).dropLast()).contains("cut short"))
  }

  @Test func damageInALateFrameOfAGIFIsFoundAtOnce() throws {
    let file = GIFWriter(width: 1).file([.init(indices: [1]), .init(indices: [2]), .init(indices: [200])])
    #expect(try refusal(of: file).contains("frame 3"))
  }
}
