import FlipbookAssets
import FlipbookCore
import Testing

/// Photos, scans and documents.
struct ImageFormatTests {
  private static let raw: String = "-f rawvideo -pix_fmt rgba -s 64x64"
  private let picture: [UInt8] = rgba(64, 64) { x, y in [60 + 2 * x, 200 - 2 * y, 90, 255] }

  @Test(arguments: [
    ("-c:v tiff -pix_fmt rgb24 -compression_algo lzw -f image2pipe", 0),
    ("-c:v tiff -pix_fmt rgb48le -f image2pipe", 2),
    ("-c:v bmp -pix_fmt bgr24 -f image2pipe", 0), ("-c:v bmp -pix_fmt rgb565le -f image2pipe", 12),
    ("-c:v libaom-av1 -crf 0 -cpu-used 8 -pix_fmt yuv444p -colorspace smpte170m -f avif", 3),
  ])
  func aPictureComesBackFromAnotherEncoder(options: String, tolerance: Int) throws {
    let file = try ffmpeg(picture, reading: Self.raw, writing: options)
    #expect(try distance(decoded(file).pixels, picture) <= tolerance)
    _ = try refusal(of: Array(file.prefix(file.count / 2)))
  }

  @Test(arguments: ["tiff", "bmp"]) func alphaIsKept(codec: String) throws {
    let clear = rgba(64, 64) { x, y in [200, 4 * y, 9, 4 * x + 3] }
    let file = try ffmpeg(clear, reading: Self.raw, writing: "-c:v \(codec) -f image2pipe")
    #expect(try distance(decoded(file).pixels, premultiplied(clear)) <= 1)
  }

  @Test(arguments: [(1, 2, [1, 4]), (2, 2, [4, 1]), (6, 1, [1, 4]), (8, 1, [4, 1])])
  func aTIFFIsTurnedAsItSays(orientation: Int, width: Int, reds: [UInt8]) throws {
    let bitmap = try decoded(tiff([1, 2, 3, 4, 5, 6], width: 2, orientation: orientation))
    #expect(bitmap.width == width && [bitmap.pixels[0], bitmap.pixels[4]] == reds)
  }

  @Test func spareBytesInAJPEGChangeNothing() throws {
    let file = JPEGWriter().file([[90, 100, 150], [200, 128, 128]], columns: 2)
    // The first segment ends after 71 bytes.
    for (place, spare) in [(71, [1, 2, 3]), (file.count - 2, [UInt8](repeating: 0, count: 20)), (file.count, [7, 7])] {
      var longer = file
      longer.insert(contentsOf: spare, at: place)
      #expect(try decoded(longer).pixels == decoded(file).pixels)
    }
    #expect(try decoded(file.dropLast(2)).pixels == decoded(file).pixels)
  }

  @Test func aPageOfAPDFIsTurnedAndStandsOnWhite() throws {
    let drawing = "1 0 0 rg 0 0 10 20 re f"
    let text = """
      %PDF-1.4
      1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
      2 0 obj <</Type /Pages /Kids [3 0 R 4 0 R] /Count 2 /MediaBox [0 0 40 20]>> endobj
      3 0 obj <</Type /Page /Parent 2 0 R /Contents 5 0 R>> endobj
      4 0 obj <</Type /Page /Parent 2 0 R /Contents 5 0 R /Rotate 90>> endobj
      5 0 obj <</Length \(drawing.count)>> stream
      \(drawing)
      endstream endobj
      trailer <</Root 1 0 R /Size 6>>
      %%EOF
      """
    try withFile(Array(text.utf8)) { path in
      for (page, width, height) in [(1, 80, 40), (2, 40, 80)] {
        guard case .vector(let drawing) = try ImageLibrary().picture(at: path, page: page) else {
          throw CancellationError()
        }
        let size = Size(width: Double(width), height: Double(height))
        let bitmap = try drawing.bitmap(of: Rect(origin: .zero, size: size), stretchedTo: size)
        #expect(
          bitmap.pixels
            == rgba(width, height) { (page == 1 ? $0 : $1) < 20 ? [255, 0, 0, 255] : [255, 255, 255, 255] })
      }
      #expect(throws: Diagnostic.self) { try ImageLibrary().picture(at: path, page: 3) }
    }
  }

  @Test(arguments: ["\0\0\0\u{18}ftypheic\0\0\0\0mif1heic", "II*\0", "MM\0*\0\0\0\u{8}", "%PDF-1.7"])
  func aHeaderAloneIsAnError(header: String) throws {
    #expect(try !refusal(of: Array(header.utf8)).contains("not a PNG"))
  }
}
