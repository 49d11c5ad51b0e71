import FlipbookCore
import Testing

@testable import FlipbookAssets

struct ImageTests {
  private let images: ImageLibrary = ImageLibrary()

  @Test(
    arguments: [
      (0, 1), (0, 2), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16), (3, 1), (3, 2), (3, 4), (3, 8), (4, 8), (4, 16), (6, 8),
      (6, 16),
    ], [false, true])
  func decodesEveryKindOfPNG(kind: (colorType: Int, depth: Int), isInterlaced: Bool) throws {
    var random = SeededGenerator(seed: 8)
    func samples(_ count: Int, upTo top: Int) -> [Int] { (0..<count).map { _ in .random(in: 0...top, using: &random) } }
    let top = 1 << kind.depth - 1
    var writer = PNGWriter(
      width: 11, height: 9, colorType: kind.colorType, depth: kind.depth, isInterlaced: isInterlaced)
    let pixels = (0..<99).map { _ in samples([1, 0, 3, 1, 2, 0, 4][kind.colorType], upTo: top) }
    let palette = kind.colorType == 3 ? (0...top).map { _ in samples(4, upTo: 255) } : []
    if kind.colorType == 3 {
      writer.chunks = [
        ("PLTE", bigEndian(palette.flatMap { $0.prefix(3) }, size: 1)), ("tRNS", palette.map { UInt8($0[3]) }),
      ]
    }
    let expected = pixels.flatMap { pixel -> [Double] in
      let shares = palette.isEmpty ? pixel.map { Double($0) / Double(top) } : palette[pixel[0]].map { Double($0) / 255 }
      let alpha = shares.count % 2 == 0 ? shares[shares.count - 1] : 1
      return ((0..<3).map { shares[shares.count < 3 ? 0 : $0] } + [1]).map { $0 * alpha * 255 }
    }
    let bitmap = try withFile(writer.file(pixels), images.image)
    #expect(bitmap.width == 11 && bitmap.height == 9)
    let worst = try #require(zip(bitmap.pixels, expected).map { abs(Double($0) - $1) }.max())
    #expect(worst <= (kind.depth == 16 ? 1.5 : 0.5))
  }

  @Test func aKeyColourIsClear() throws {
    let writer = PNGWriter(width: 2, height: 1, colorType: 2, depth: 8, chunks: [("tRNS", [0, 1, 0, 2, 0, 3])])
    #expect(try withFile(writer.file([[1, 2, 3], [1, 2, 4]]), images.image).pixels == [0, 0, 0, 0, 1, 2, 4, 255])
  }

  @Test func decodesOncePerLibrary() throws {
    try withFile(PNGWriter(width: 1, height: 1, colorType: 0, depth: 8).file([[7]])) { file throws in
      #expect(try images.image(at: file) === images.image(at: file))
      #expect(try images.image(at: file) !== ImageLibrary().image(at: file))
    }
  }

  @Test(arguments: [(32_769, 1), (1, 40_000), (32_768, 32_768)])
  func refusesHugeImagesFromTheirHeader(width: Int, height: Int) throws {
    #expect(try refusal(of: PNGWriter(width: width, height: height, colorType: 6, depth: 8).file([])).contains("limit"))
  }

  @Test func picturesBeyondTheBudgetAreDecodedWhenTheyAreShown() throws {
    let writer = JPEGWriter(segments: [(0xE1, Array("Exif\0\0".utf8) + exif(orientation: 6))])
    let library = ImageLibrary(after: nil, memory: 2048)
    for level in 0..<20 {
      let file = writer.file([[level], [200]], columns: 2)
      try withFile(file) { path in
        guard case .deferred(let image) = try library.picture(at: path) else { throw CancellationError() }
        #expect(try image.size == Size(width: 8, height: 16) && image.bitmap().pixels == decoded(file).pixels)
      }
      try withFile(file.dropLast(5)) { path in _ = #expect(throws: Diagnostic.self) { try library.picture(at: path) } }
    }
  }

  @Test func texturesTogetherMayTakeHalfOfTheMemory() throws {
    let file = PNGWriter(width: 2, height: 2, colorType: 0, depth: 8).file([[1], [2], [3], [4]])
    let library = ImageLibrary(after: nil, memory: 2 * 2 * 16)
    for _ in 0..<2 { #expect(try withFile(file, library.image).width == 2) }
    let error = try withFile(file) { path in #expect(throws: Diagnostic.self) { try library.image(at: path) } }
    #expect(error?.message.contains("half the memory") == true)
  }

  @Test func aFileCutShortIsAnError() throws {
    let file = PNGWriter(width: 2, height: 2, colorType: 0, depth: 8).file([[1], [2], [3], [4]])
    for length in 4..<file.count - 12 { #expect(try refusal(of: Array(file.prefix(length))).contains("cut short")) }
  }

  @Test(arguments: [
    ("\0\0\0\u{10}ftypisom\0\0\0\0", "video"),
    ("\n<!doctype html><HTML><svg/></HTML>", "HTML"), ("version https://git-lfs", "Git LFS"), ("text", "not a PNG"),
    ("<", "not a PNG"), ("<!--", "not a PNG"), ("<a b='", "not a PNG"), ("", "empty"),
  ])
  func otherContentIsNamed(content: String, word: String) throws {
    #expect(try refusal(of: Array(content.utf8)).contains(word))
  }
}
