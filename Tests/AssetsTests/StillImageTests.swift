import FlipbookAssets
import FlipbookCore
import Foundation
import Testing

struct StillImageTests {
  private static let ramp: [UInt8] = rgba(32, 16) { [60 + 4 * $0, 200 - 5 * $1, 90 + $0 + $1, 255] }
  private static let raw: String = "-f rawvideo -pix_fmt rgba -s 32x16"

  private func adobe(_ transform: UInt8) -> (marker: Int, bytes: [UInt8]) {
    (0xEE, Array("Adobe".utf8) + [0, 100, 0, 0, 0, 0, transform])
  }

  @Test(arguments: ["yuvj420p", "yuvj444p"]) func aJPEGDecodesAsInFFmpeg(format: String) throws {
    let file = try ffmpeg(Self.ramp, reading: Self.raw, writing: "-pix_fmt \(format) -q:v 2 -f mjpeg")
    let theirs = try ffmpeg(file, writing: "-sws_flags bilinear+accurate_rnd+full_chroma_int -pix_fmt rgba -f rawvideo")
    #expect(try distance(decoded(file).pixels, theirs) <= 4)
  }

  @Test(arguments: [false, true]) func decodesEveryColourModelOfJPEG(isProgressive: Bool) throws {
    func color(_ samples: [Int], _ segments: (marker: Int, bytes: [UInt8])...) throws -> [UInt8] {
      let writer = JPEGWriter(isProgressive: isProgressive, segments: segments)
      return Array(try decoded(writer.file([samples], columns: 1)).pixels.prefix(4))
    }
    #expect(try color([77]) == [77, 77, 77, 255])
    // Red is Y + 1.402 Cr, green Y − 0.344 Cb − 0.714 Cr, and blue Y + 1.772 Cb.
    #expect(try color([100, 108, 178]) == [170, 71, 65, 255])
    #expect(try color([10, 20, 30], adobe(0)) == [10, 20, 30, 255])
    #expect(try color([255, 100, 0, 204], adobe(0)) == [204, 80, 0, 255])
    #expect(try color([100, 108, 178, 204], adobe(2)) == [68, 147, 152, 255])
  }

  /// The stored rows are 1 2 3 and 4 5 6.
  @Test(arguments: zip(1...8, ["123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"]))
  func turnsAPictureAsItsEXIFSays(orientation: Int, expected: String) throws {
    let (samples, columns) = ((1...6).map { [$0] }, orientation < 5 ? 3 : 2)
    let segment = Array("Exif\0\0".utf8) + exif(orientation: orientation, isBigEndian: false)
    let jpeg = JPEGWriter(segments: [(0xE1, segment)]).file(samples, columns: 3)
    let png = PNGWriter(width: 3, height: 2, colorType: 0, depth: 8, chunks: [("eXIf", exif(orientation: orientation))])
    for (file, side) in [(jpeg, 8), (png.file(samples), 1)] {
      let bitmap = try decoded(file)
      try #require(bitmap.width == columns * side && bitmap.height == 6 / columns * side)
      let found = (0..<6).map { bitmap.pixels[($0 / columns * bitmap.width + $0 % columns) * side * 4] }
      #expect(found.map { "\($0)" }.joined() == expected)
    }
  }

  @Test func strayBytesInAJPEGsHeaderAreHarmlessButHideNoCut() throws {
    let clean = JPEGWriter().file((0..<16).map { [$0 * 37 % 256] }, columns: 4)
    let tableEnd = 2 + 4 + 65
    let stray = Array(clean[..<tableEnd] + [1, 2, 3] + clean[tableEnd...])
    #expect(try decoded(stray).pixels == decoded(clean).pixels)
    #expect(try refusal(of: stray.dropLast(9)).contains("cut short"))
  }

  @Test(arguments: ["-lossless 1", "-quality 95"]) func aWebPKeepsItsColoursAndAlpha(options: String) throws {
    let source = Self.ramp.indices.map { $0 % 4 == 3 ? UInt8(255 - $0 / 4 % 32 * 7) : Self.ramp[$0] }
    let file = try ffmpeg(source, reading: Self.raw, writing: "-c:v libwebp \(options) -f webp")
    #expect(try distance(decoded(file).pixels, premultiplied(source)) <= (options == "-lossless 1" ? 0 : 8))
    for length in 12..<file.count { #expect(try refusal(of: Array(file.prefix(length))).contains("cut short")) }
  }

  @Test(arguments: [false, true]) func aJPEGCutShortIsAnError(isProgressive: Bool) throws {
    let file = JPEGWriter(isProgressive: isProgressive).file((0..<4).map { [$0 * 60, 90, 200] }, columns: 2)
    for length in 3..<file.count - (isProgressive ? 0 : 2) {
      #expect(try refusal(of: Array(file.prefix(length))).contains("cut short"))
    }
  }

  @Test func refusesHugeJPEGsAndGIFsFromTheirHeader() throws {
    var jpeg = JPEGWriter().file([[0]], columns: 1)
    jpeg.replaceSubrange(76..<80, with: bigEndian([30_000, 30_000], size: 2))
    #expect(try refusal(of: jpeg).contains("limit"))
    #expect(try refusal(of: GIFWriter(width: 30_000, height: 30_000).file([.init(indices: [1])])).contains("limit"))
  }

  @Test func damageAnywhereGivesAPictureOrADiagnostic() throws {
    var random = SeededGenerator(seed: 7)
    let frames = Self.ramp + Self.ramp.reversed()
    let formats = ["-frames:v 1 -f mjpeg", "-f gif", "-f apng", "-c:v libwebp_anim -f webp"]
    for format in formats {
      let file = try ffmpeg(frames, reading: Self.raw, writing: format)
      var refusals = 0
      for _ in 0..<150 {
        var damaged = file
        // The first bytes of a GIF are spared, where a change makes a sound picture of a gigabyte.
        damaged[.random(in: 10..<file.count, using: &random)] ^= 1 << UInt8.random(in: 0..<8, using: &random)
        do { _ = try decoded(damaged) } catch let error as Diagnostic {
          #expect(error.rule == "unreadable-image")
          refusals += 1
        }
      }
      #expect(refusals > 0, "\(format)")
    }
  }

  @Test func aBitmapsDigestDependsOnEveryByte() {
    let blank = [UInt8](repeating: 0, count: 7 * 3 * 4)
    let digests = blank.indices.map { index in
      Bitmap(width: 7, height: 3, pixels: blank.indices.map { $0 == index ? 1 : 0 }).digest
    }
    let blanks = [Bitmap(width: 7, height: 3, pixels: blank).digest, Bitmap(width: 3, height: 7, pixels: blank).digest]
    #expect(Set(digests + blanks).count == blank.count + 2)
  }
}
