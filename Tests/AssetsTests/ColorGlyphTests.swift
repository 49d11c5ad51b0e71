import FlipbookAssets
import FlipbookCore
import Testing

struct ColorGlyphTests {
  private static let bar: [UInt8] = [10, 0, 0, 6, 0, 0]
  private static func solid(_ index: Int, alpha: Int = 0x4000) -> [UInt8] { [2] + bigEndian([index, alpha], size: 2) }
  /// From red to blue.
  private static let stops: [UInt8] = [0] + bigEndian([2, 0, 0, 0x4000, 0x4000, 1, 0x4000], size: 2)

  /// The colour at a point of the em, whose y points up.
  private func color(of paint: [UInt8], x: Double, y: Double) throws -> [UInt8] {
    try withFile(barFont(paint: paint)) { file in
      let shaped = try FontLibrary(fontFiles: [file]).shape("I", Font(1000, family: "Bar Test"))
      guard case .bitmap(let bitmap, let box) = shaped.allGlyphs.first else { throw CancellationError() }
      let column = Int((x - box.minX) / box.width * Double(bitmap.width))
      let row = Int((-y - box.minY) / box.height * Double(bitmap.height))
      guard (0..<bitmap.width).contains(column), (0..<bitmap.height).contains(row) else { return [0, 0, 0, 0] }
      return Array(bitmap.pixels[(4 * (row * bitmap.width + column))...].prefix(4))
    }
  }

  @Test func aPaintOverAnEmptyOutlineShows() throws {
    #expect(try distance(color(of: Self.bar + Self.solid(1, alpha: 0x2000), x: 150, y: 300), [0, 0, 128, 128]) <= 1)
    let moved = [14, 0, 0, 8] + bigEndian([200, -100], size: 2) + Self.bar + Self.solid(0)
    #expect(
      try color(of: moved, x: 350, y: -50) == [255, 0, 0, 255] && color(of: moved, x: 150, y: 300) == [0, 0, 0, 0])
  }

  @Test(arguments: [100.0, 350, 600]) func gradientsRunAsTheirGeometrySays(y: Double) throws {
    let linear = [4, 0, 0, 16] + bigEndian([0, 0, 0, 700, 700, 0], size: 2)
    let radial = [6, 0, 0, 16] + bigEndian([150, 0, 0, 150, 0, 700], size: 2)
    for gradient in [linear, radial] {
      let blue = UInt8(255 * y / 700)
      #expect(try distance(color(of: Self.bar + gradient + Self.stops, x: 150, y: y), [255 - blue, 0, blue, 255]) <= 2)
    }
  }

  @Test func noBytesTrapTheReader() throws {
    var random = SeededGenerator(seed: 4)
    let drawn = try (0..<60).count { _ in
      let noise = (0..<40).map { _ in UInt8.random(in: 0...(Bool.random(using: &random) ? 1 : 255), using: &random) }
      let paint =
        [UInt8.random(in: 1...32, using: &random), 0, 0, 20] + noise[..<16] + Self.bar + [
          .random(in: 1...11, using: &random), 0, 0,
        ] + noise
      return try withFile(barFont(paint: paint)) {
        try !FontLibrary(fontFiles: [$0]).shape("I", Font(9, family: "Bar Test")).allGlyphs.isEmpty
      }
    }
    #expect((5..<60).contains(drawn))
  }

  @Test func paintsAreComposited() throws {
    // The mode is `plus`.
    let both = [32, 0, 0, 8, 12, 0, 0, 19] + Self.bar + Self.solid(0) + Self.bar + Self.solid(1)
    #expect(try color(of: both, x: 150, y: 300) == [255, 0, 255, 255])
  }
}
