import CImages
import FlipbookCore
import FlipbookPlatform

/// A page of a TIFF file, through libtiff's reader of any layout as RGBA.
func decodeTIFF(_ file: ImageFile) throws(Diagnostic) -> Bitmap {
  let library = try LoadedLibrary(.tiff)
  let open: TIFFOpenClient = try library.function("TIFFClientOpen")
  let close: TIFFCloseFile = try library.function("TIFFClose")
  let readPixels: TIFFReadPixels = try library.function("TIFFReadRGBAImageOriented")
  let choosePage: @convention(c) (OpaquePointer?, UInt32) -> Int32 = try library.function("TIFFSetDirectory")
  let get: UnsafeMutableRawPointer = try library.function("TIFFGetField")
  let set: UnsafeMutableRawPointer = try library.function("TIFFSetField")
  // It would print them.
  for name in ["TIFFSetErrorHandler", "TIFFSetWarningHandler"] {
    _ = (try library.function(name) as TIFFSetHandler)(nil)
  }

  let cursor = Cursor(bytes: file.bytes)
  defer { withExtendedLifetime(cursor) {} }
  let tiff = open(
    "", "rm", Unmanaged.passUnretained(cursor).toOpaque(),
    { tmsize_t(Cursor.at($0)?.read(into: $1, count: Int($2)) ?? -1) }, { _, _, _ in -1 },
    { Cursor.at($0)?.seek(to: $1, from: $2) ?? 0 }, { _ in 0 }, { toff_t(Cursor.at($0)?.bytes.count ?? 0) }, nil, nil)
  guard let tiff else { throw file.damage("its directory cannot be read") }
  defer { close(tiff) }
  guard file.page == 1 || choosePage(tiff, UInt32(file.page - 1)) != 0 else { throw file.missingPage }
  func number(_ tag: Int32) -> Int? {
    // Those of 16 bits fill the low half.
    var value: UInt32 = 0
    return TIFFGetTag(get, tiff, UInt32(tag), &value, nil) == 0 ? nil : Int(value)
  }
  func list<Item>(_ tag: Int32) -> [Item] {
    var count: UInt32 = 0
    var start: UnsafePointer<Item>? = nil
    let isThere = withUnsafeMutablePointer(to: &start) { TIFFGetTag(get, tiff, UInt32(tag), &count, $0) != 0 }
    return isThere ? Array(UnsafeBufferPointer(start: start, count: Int(count))) : []
  }
  let width = number(TIFFTAG_IMAGEWIDTH) ?? 0
  let height = number(TIFFTAG_IMAGELENGTH) ?? 0
  try file.checkSize(width: width, height: height)
  let orientation = Orientation(code: number(TIFFTAG_ORIENTATION) ?? 1)
  let colors = Int32(number(TIFFTAG_PHOTOMETRIC) ?? 0)
  guard colors < PHOTOMETRIC_CIELAB else {
    throw file.failure(
      "it is a kind of TIFF that is not read, such as Lab or a camera's raw data", hint: "save it as RGB")
  }
  let hasInks = colors == PHOTOMETRIC_SEPARATED && number(TIFFTAG_SAMPLESPERPIXEL) ?? 0 >= 4
  let isPremultiplied = (list(TIFFTAG_EXTRASAMPLES) as [UInt16]).first == UInt16(EXTRASAMPLE_ASSOCALPHA)
  let profile = try ColorProfile.reading(
    list(TIFFTAG_ICCPROFILE), for: hasInks ? .cmyk : colors <= PHOTOMETRIC_MINISBLACK ? .grey : .rgb)

  // The reader would turn only some orientations, multiply alpha in, and mix inks without their profile. Told that
  // there is nothing to do, it hands over the samples as they are.
  TIFFSetTag(set, tiff, UInt32(TIFFTAG_ORIENTATION), ORIENTATION_TOPLEFT, nil)
  if hasInks { TIFFSetTag(set, tiff, UInt32(TIFFTAG_PHOTOMETRIC), PHOTOMETRIC_RGB, nil) }
  if hasInks || (list(TIFFTAG_EXTRASAMPLES) as [UInt16]).count == 1 {
    TIFFSetTag(set, tiff, UInt32(TIFFTAG_EXTRASAMPLES), 1, [UInt16(EXTRASAMPLE_ASSOCALPHA)])
  }
  var grid = PixelGrid(width: width, height: height)
  var isRead = false
  grid.withPixels { pixels in
    isRead = readPixels(tiff, UInt32(width), UInt32(height), pixels.baseAddress, ORIENTATION_TOPLEFT, 1) != 0
    if hasInks { for index in pixels.indices { pixels[index] = ~pixels[index] } }
  }
  guard isRead else {
    throw file.failure(
      "it is damaged or cut short, or is a kind of TIFF that is not read", hint: "save it with 8 or 16 bits, or as PNG")
  }
  if isPremultiplied, !hasInks { grid.unpremultiply() }
  if let profile { profile.convert(&grid) } else if hasInks { grid.multiplyInks() }
  grid.premultiply()
  return grid.bitmap(turned: orientation)
}

/// A place in a file that is in memory.
private final class Cursor {
  let bytes: [UInt8]
  private var position: UInt64 = 0

  init(bytes: [UInt8]) { self.bytes = bytes }

  static func at(_ handle: thandle_t?) -> Cursor? { handle.map { Unmanaged.fromOpaque($0).takeUnretainedValue() } }

  func read(into target: UnsafeMutableRawPointer?, count: Int) -> Int {
    let piece = bytes[...].part(at: Int(clamping: position), count: max(0, count))
    UnsafeMutableRawBufferPointer(start: target, count: piece.count).copyBytes(from: piece)
    position &+= UInt64(piece.count)
    return piece.count
  }

  func seek(to offset: UInt64, from whence: Int32) -> UInt64 {
    position = offset &+ (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : UInt64(bytes.count))
    return position
  }
}
