import FlipbookCore
import Foundation
import Testing

struct ColorProfileTests {
  private static let linear: [UInt8] = Array("curv".utf8) + bigEndian([0, 0], size: 4)

  /// Linear light, with sRGB's red and green in each other's places.
  private let swapped: [UInt8] = iccProfile(
    space: "RGB ",
    [
      ("rXYZ", xyz(0.38515, 0.71687, 0.09708)), ("gXYZ", xyz(0.43607, 0.22249, 0.01392)),
      ("bXYZ", xyz(0.14307, 0.06061, 0.71410)), ("rTRC", linear), ("gTRC", linear), ("bTRC", linear),
    ])

  private static func xyz(_ values: Double...) -> [UInt8] {
    Array("XYZ ".utf8) + bigEndian([0] + values.map { Int($0 * 65536 + 0.5) }, size: 4)
  }

  private func encoded(_ level: Int) -> UInt8 {
    let light = Double(level) / 255
    return UInt8(255 * (light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055) + 0.5)
  }

  private func png(_ pixels: [[Int]], colorType: Int, profile: [UInt8]?, gamma: Int? = nil) -> [UInt8] {
    var writer = PNGWriter(width: pixels.count, height: 1, colorType: colorType, depth: 8)
    if let profile { writer.chunks.append(("iCCP", Array("name\0\0".utf8) + writer.stored(profile))) }
    if let gamma { writer.chunks.append(("gAMA", bigEndian([gamma], size: 4))) }
    return writer.file(pixels)
  }

  private func jpeg(_ samples: [Int], profile: [UInt8]) -> [UInt8] {
    let label = Array("ICC_PROFILE\0".utf8)
    let segments: [(marker: Int, bytes: [UInt8])] = [
      (0xE2, label + [2, 2] + profile[100...]), (0xE2, label + [1, 2] + profile[..<100]),
      (0xEE, Array("Adobe".utf8) + [0, 100, 0, 0, 0, 0, 0]),
    ]
    return JPEGWriter(segments: segments).file([samples], columns: 1)
  }

  @Test(arguments: [nil, 100_000]) func aPNGsProfileComesBeforeItsAlphaAndOverrulesItsGamma(gamma: Int?) throws {
    let file = png([[20, 128, 200, 255], [20, 128, 200, 100]], colorType: 6, profile: swapped, gamma: gamma)
    let color = [encoded(128), encoded(20), encoded(200)]
    #expect(try distance(decoded(file).pixels, premultiplied(color + [255] + color + [100])) <= 1)
  }

  @Test func aPNGsGammaIsApplied() throws {
    let pixels = try decoded(png([[128]], colorType: 0, profile: nil, gamma: 100_000)).pixels
    #expect(pixels[0] == UInt8(255 * pow(128.0 / 255, 1 / 2.2) + 0.5))
  }

  @Test func aStillFromAClipKeepsItsValues() throws {
    #expect(try decoded(png([[64]], colorType: 0, profile: nil, gamma: 50_994)).pixels[0] == 64)
  }

  @Test func aGreyProfileConvertsEveryLevel() throws {
    let profile = iccProfile(space: "GRAY", [("kTRC", Self.linear)])
    let expected: [UInt8] = (0..<256).flatMap { [encoded($0), encoded($0), encoded($0), 255] }
    #expect(try distance(decoded(png((0..<256).map { [$0] }, colorType: 0, profile: profile)).pixels, expected) <= 1)
    #expect(try decoded(png([[1, 2, 3]], colorType: 2, profile: profile)).pixels == [1, 2, 3, 255])
  }

  @Test func jpegAndWebPHaveProfilesToo() throws {
    let plain = try ffmpeg(
      [20, 128, 200, 255], reading: "-f rawvideo -pix_fmt rgba -s 1x1", writing: "-c:v libwebp -lossless 1 -f webp")
    let header = riff("VP8X", [0x20] + Array(repeating: 0, count: 9)) + riff("ICCP", swapped)
    for file in [jpeg([20, 128, 200], profile: swapped), riff("RIFF", Array("WEBP".utf8) + header + plain[12...])] {
      #expect(try distance(Array(decoded(file).pixels.prefix(4)), [encoded(128), encoded(20), encoded(200), 255]) <= 1)
    }
  }

  @Test func inksGoThroughTheirProfile() throws {
    // A press on which cyan prints black, and the other inks print nothing.
    let (ramp, corners) = (bigEndian(Array(0..<256), size: 1), (0..<16).flatMap { [$0 < 8 ? 255 : 0, 128, 128] })
    var table = Array("mft1".utf8) + [0, 0, 0, 0, 4, 3, 2, 0]
    table += bigEndian([65536, 0, 0, 0, 65536, 0, 0, 0, 65536], size: 4)
    table += [ramp, ramp, ramp, ramp, bigEndian(corners, size: 1), ramp, ramp, ramp].joined()
    let profile = iccProfile(space: "CMYK", connection: "Lab ", [("A2B0", table)])
    for (inks, level) in [([0, 255, 255, 255], UInt8(0)), ([255, 0, 0, 0], 255)] {
      #expect(
        try distance(Array(decoded(jpeg(inks, profile: profile)).pixels.prefix(4)), [level, level, level, 255]) <= 2)
    }
  }

  @Test func aDamagedProfileIsPassedOver() throws {
    for profile in [Array(swapped.prefix(150)), [1, 2, 3]] {
      #expect(try decoded(png([[1, 2, 3]], colorType: 2, profile: profile)).pixels == [1, 2, 3, 255])
    }
  }

  /// Display P3 by its code and by its primaries. The matrix is that of CSS Color 4.
  @Test(arguments: [false, true]) func aPNGMayNameItsPrimaries(byCode: Bool) throws {
    let primaries = bigEndian([31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6000], size: 4)
    var writer = PNGWriter(width: 1, height: 1, colorType: 2, depth: 8)
    writer.chunks =
      byCode ? [("cICP", [12, 8, 0, 1])] : [("gAMA", bigEndian([100_000], size: 4)), ("cHRM", primaries)]
    let matrix = [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]]
    let expected = matrix.map { encoded(Int(zip($0, [160.0, 60, 40]).map(*).reduce(0, +).rounded())) }
    #expect(try distance(decoded(writer.file([[160, 60, 40]])).pixels, expected + [255]) <= 2)
  }

  @Test func aTIFFHasAProfileToo() throws {
    let file = tiff([20, 128, 200], width: 1, tags: [34675: swapped])
    #expect(try distance(decoded(file).pixels, [encoded(128), encoded(20), encoded(200), 255]) <= 1)
  }
}
