import FlipbookCore
import FlipbookPlatform

extension ImageFile {
  /// The format is told from the content, since names are often wrong.
  func decode(keeping rasters: RecentBitmaps) throws(Diagnostic) -> LoadedImage {
    let head = bytes[...]
    if head.has("II*\0") || head.has("MM\0*") || head.has("II+\0") || head.has("MM\0+") {
      return .still(try decodeTIFF(self))
    }
    if head.has("%PDF") { return .vector(VectorImage(try PDFPage(self), digest: digest, rasters: rasters)) }
    guard page == 1 else { throw missingPage }
    if brands.contains(where: ["avif", "avis", "heic", "heix", "mif1", "msf1"].contains) {
      return .still(try decodeHEIF(self))
    }
    if head.has("BM"), [12, 40, 52, 56, 64, 108, 124].contains(head.littleEndian(at: 14, size: 4)) {
      return .still(try decodeBMP(self))
    }
    if head.starts(with: [0x89] + "PNG".utf8) { return try decodePNG(self) }
    if head.starts(with: [0xFF, 0xD8, 0xFF]) { return .still(try decodeJPEG(self)) }
    if head.has("RIFF"), head.has("WEBP", at: 8) { return try decodeWebP(self) }
    if head.has("GIF8") { return try decodeGIF(self) }
    if bytes.isEmpty { throw failure("it is empty", hint: "export or copy it again") }
    if let (name, hint) = otherFormat { throw failure("it holds \(name), which is not read", hint: hint) }
    // What is looked for is ASCII, so a file that declares a code page is read as it is.
    let (decoded, isWhole) = TextEncoding(of: bytes).decode(bytes)
    let text = (isWhole ? decoded : bytes).drop { $0 <= UInt8(ascii: " ") }
    if text.has("<"), let document = try MarkupDocument(self, isPage: Self.isPage(text)) { return .markup(document) }
    if text.has("<"), Self.isPage(text) {
      throw failure("it holds HTML, not a picture", hint: "a web page was saved in its place: download it again")
    }
    if text.has("{") || path.hasSuffix(".lottie") {
      throw failure("it holds no picture", hint: "play a Lottie file with `lottie`")
    }
    throw failure("it is not a PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, BMP, SVG or PDF file", hint: Self.convert)
  }

  private static func isPage(_ text: ArraySlice<UInt8>) -> Bool {
    ["<!doctype html", "<html", "<head", "<body"].contains(where: text.prefix(4096).text.lowercased().holds)
  }

  private static let convert: String = "convert it to PNG, as with `ffmpeg -i FILE image.png`"

  /// What a file of the MP4 family says that it is.
  private var brands: [String] {
    guard case let head = bytes[...], head.has("ftyp", at: 4) else { return [] }
    return stride(from: 8, to: min(head.bigEndian(at: 0, size: 4), 64), by: 4).map { head.part(at: $0, count: 4).text }
  }

  private var otherFormat: (name: String, hint: String)? {
    let head = bytes[...]
    let export = "export it as PNG or JPEG"
    if !brands.isEmpty { return ("an MP4 or QuickTime video", "play it with `video`") }
    if head.starts(with: [0xFF, 0x0A]) || head.has("JXL ", at: 4) { return ("JPEG XL", export) }
    if head.has("jP  ", at: 4) { return ("JPEG 2000", Self.convert) }
    if head.has("\0\0\u{1}\0") { return ("a Windows icon", Self.convert) }
    if head.has("8BPS") { return ("a Photoshop document", export) }
    if head.starts(with: [0x1F, 0x8B]) { return ("gzip data", "unpack it, as with `zcat FILE > image.svg`") }
    if head.has("version https://git-lfs") { return ("a Git LFS pointer", "fetch the picture with `git lfs pull`") }
    return nil
  }
}
