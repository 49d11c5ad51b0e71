import CImages
import FlipbookCore
import FlipbookPlatform

/// libjpeg can divide the size by 2, 4 or 8 as it decodes, which spares most of the work.
func decodeJPEG(_ file: ImageFile, dividedBy divisor: Int = 1) throws(Diagnostic) -> Bitmap {
  let library = try LoadedLibrary(.jpeg)
  let create: JPEGCreate = try library.function("tjInitDecompress")
  let readHeader: JPEGReadHeader = try library.function("tjDecompressHeader3")
  let decode: JPEGDecode = try library.function("tjDecompress2")
  let lastError: JPEGGetError = try library.function("tjGetErrorStr2")
  let destroy: JPEGDestroy = try library.function("tjDestroy")
  let decoder = create()
  let segments = JPEGSegments(file.bytes)
  // Some cameras leave the end mark out. Data that ends early is still reported, except between progressive scans.
  let bytes = segments.hasEnd || segments.isProgressive ? file.bytes : file.bytes + [0xFF, 0xD9]
  let length = UInt(bytes.count)
  defer { _ = destroy(decoder) }
  func check(_ status: Int32) throws(Diagnostic) {
    guard status != 0 else { return }
    let message = lastError(decoder).map { String(cString: $0) } ?? ""
    if message.hasPrefix("Unsupported JPEG") {
      throw file.failure("it is a kind of JPEG that is not read (\(message))", hint: "save it with 8 bits, or as PNG")
    }
    guard isHarmless(message) else { throw file.damage(message) }
    // Only the first complaint is reported, so a harmless one could hide the lack of an end.
    guard segments.hasEnd else { throw file.damage("it ends early") }
  }

  var width: Int32 = 0
  var height: Int32 = 0
  var subsampling: Int32 = 0
  var space: Int32 = 0
  try check(readHeader(decoder, bytes, length, &width, &height, &subsampling, &space))
  try file.checkSize(width: Int(width), height: Int(height))
  let hasInks = space == TJCS_CMYK.rawValue || space == TJCS_YCCK.rawValue
  let model: ColorProfile.Model = hasInks ? .cmyk : space == TJCS_GRAY.rawValue ? .grey : .rgb
  let profile = try ColorProfile.reading(segments.profile, for: model)
  width = (width - 1) / Int32(divisor) + 1
  height = (height - 1) / Int32(divisor) + 1
  var grid = PixelGrid(width: Int(width), height: Int(height))
  let layout = Int32((hasInks ? TJPF_CMYK : TJPF_RGBA).rawValue)
  try check(
    decode(decoder, bytes, length, &grid.bytes, width, 0, height, layout, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS))
  profile?.convert(&grid)
  if hasInks, profile == nil { grid.multiplyInks() }
  return grid.bitmap(turned: Orientation(exif: segments.exif))
}

/// The upright size of an ordinary JPEG that has its end mark, found without decoding it; `nil` for any other file.
func sizeOfWholeJPEG(_ file: ImageFile) throws(Diagnostic) -> Size? {
  guard file.bytes.starts(with: [0xFF, 0xD8, 0xFF]), case let segments = JPEGSegments(file.bytes),
    let frame = segments.frame, frame.byte(at: 0) == 8, segments.hasEnd
  else { return nil }
  _ = try LoadedLibrary(.jpeg)
  let width = frame.bigEndian(at: 3, size: 2)
  let height = frame.bigEndian(at: 1, size: 2)
  try file.checkSize(width: width, height: height)
  let isOnItsSide = Orientation(exif: segments.exif).swapsAxes
  return Size(width: Double(isOnItsSide ? height : width), height: Double(isOnItsSide ? width : height))
}

/// Quirks of cameras and editors that cost no pixel, such as spare bytes before a marker.
private func isHarmless(_ message: String) -> Bool {
  let quirks = [
    "Warning: unknown JFIF revision", "Invalid SOS parameters", "tjDecompressHeader3(): Could not determine",
    "extraneous bytes before marker", "Unknown Adobe color transform",
  ]
  return quirks.contains(where: message.holds)
}

/// What comes before the image data.
private struct JPEGSegments {
  private(set) var exif: ArraySlice<UInt8>?
  private(set) var isProgressive: Bool = false
  /// The precision, height and width of a baseline or progressive file.
  private(set) var frame: ArraySlice<UInt8>?
  private var profileParts: [ArraySlice<UInt8>] = []
  private var rest: ArraySlice<UInt8>

  init(_ bytes: [UInt8]) {
    let exifMarker: UInt8 = 0xE1
    let profileMarker: UInt8 = 0xE2
    let scanMarker: UInt8 = 0xDA
    rest = bytes.dropFirst(2)
    while true {
      rest = rest.drop { $0 != 0xFF }.drop { $0 == 0xFF }
      guard let marker = rest.popFirst(), marker != scanMarker else { break }
      let length = marker == 0 ? 0 : rest.bigEndian(at: 0, size: 2)
      let body = rest.prefix(length).dropFirst(2)
      if marker == 0xC2 || marker == 0xCA { isProgressive = true }
      if (0xC0...0xC2).contains(marker) { frame = body }
      if marker == exifMarker, body.has("Exif\0\0"), exif == nil { exif = body }
      if marker == profileMarker, body.has("ICC_PROFILE\0") { profileParts.append(body.dropFirst(12)) }
      rest = rest.dropFirst(length)
    }
  }

  /// Each part starts with its number and the count of parts.
  var profile: [UInt8]? {
    profileParts.isEmpty ? nil : profileParts.sorted { $0.byte(at: 0) < $1.byte(at: 0) }.flatMap { $0.dropFirst(2) }
  }

  /// Most files stop at their end mark, which spares a search of all their data.
  var hasEnd: Bool {
    rest.suffix(2) == [0xFF, 0xD9] || zip(rest, rest.dropFirst()).contains { $0 == 0xFF && $1 == 0xD9 }
  }
}
