import CImages
import FlipbookCore
import FlipbookPlatform

func decodeWebP(_ file: ImageFile) throws(Diagnostic) -> LoadedImage {
  let chunks = try riffChunks(in: file)
  func chunk(_ name: String) -> ArraySlice<UInt8>? { chunks.first { $0.name == name }?.body }
  let profile = try ColorProfile.reading(chunk("ICCP").map(Array.init), for: .rgb)
  let decoder = try WebPDecoder(file, profile: profile)
  let orientation = Orientation(exif: chunk("EXIF"))
  guard let header = chunk("VP8X"), let animation = chunk("ANIM") else {
    return .still(try decoder.pixels(of: file.bytes[...]).bitmap(turned: orientation))
  }
  let width = header.littleEndian(at: 4, size: 3) + 1
  let height = header.littleEndian(at: 7, size: 3) + 1
  try file.checkSize(width: width, height: height)
  var frames: [AnimationFrame] = []
  for (name, body) in chunks where name == "ANMF" {
    func number(_ index: Int) -> Int { body.littleEndian(at: 3 * index, size: 3) }
    let data = body.dropFirst(16)
    let flags = body.byte(at: 15)
    let size = try decoder.size(of: data)
    guard size == (number(2) + 1, number(3) + 1) else { throw file.damage("frame \(frames.count + 1) is malformed") }
    frames.append(
      AnimationFrame(
        x: 2 * number(0), y: 2 * number(1), width: size.width, height: size.height, delay: Double(number(4)) / 1000,
        blends: flags & 2 == 0, disposal: flags & 1 == 0 ? .keep : .clear
      ) { () throws(Diagnostic) in try decoder.pixels(of: data) })
  }
  return try AnimatedImage.picture(
    of: frames, width: width, height: height, plays: animation.littleEndian(at: 4, size: 2), orientation: orientation,
    in: file)
}

/// libwebpdemux would drop EXIF and ICC data that lack their flag, and refuse a last chunk without its padding.
private func riffChunks(in file: ImageFile) throws(Diagnostic) -> [(name: String, body: ArraySlice<UInt8>)] {
  let length = file.bytes[...].littleEndian(at: 4, size: 4) + 8
  guard length <= file.bytes.count else { throw file.damage("it has \(file.bytes.count) of its \(length) bytes") }
  var rest = file.bytes.prefix(length).dropFirst(12)
  var chunks: [(name: String, body: ArraySlice<UInt8>)] = []
  while !rest.isEmpty {
    let size = rest.littleEndian(at: 4, size: 4)
    guard size + 8 <= rest.count else { throw file.damage("a chunk runs past its end") }
    chunks.append((rest.prefix(4).text, rest.part(at: 8, count: size)))
    rest = rest.dropFirst(8 + size + size % 2)
  }
  return chunks
}

/// Reads a whole still file, or the data of one frame.
private struct WebPDecoder: Sendable {
  private let file: ImageFile
  private let profile: ColorProfile?
  private let readHeader: WebPReadHeader
  private let decode: WebPDecodeInto

  init(_ file: ImageFile, profile: ColorProfile?) throws(Diagnostic) {
    let library = try LoadedLibrary(.webP)
    self.file = file
    self.profile = profile
    readHeader = try library.function("WebPGetInfo")
    decode = try library.function("WebPDecodeRGBAInto")
  }

  func size(of data: ArraySlice<UInt8>) throws(Diagnostic) -> (width: Int, height: Int) {
    var width: Int32 = 0
    var height: Int32 = 0
    guard data.withUnsafeBufferPointer({ readHeader($0.baseAddress, $0.count, &width, &height) }) != 0 else {
      throw file.damage("a header is malformed")
    }
    try file.checkSize(width: Int(width), height: Int(height))
    return (Int(width), Int(height))
  }

  /// Premultiplied.
  func pixels(of data: ArraySlice<UInt8>) throws(Diagnostic) -> PixelGrid {
    let (width, height) = try size(of: data)
    var grid = PixelGrid(width: width, height: height)
    let isWhole = data.withUnsafeBufferPointer {
      decode($0.baseAddress, $0.count, &grid.bytes, width * height * 4, Int32(width * 4)) != nil
    }
    guard isWhole else { throw file.damage("its pixels do not decode") }
    profile?.convert(&grid)
    grid.premultiply()
    return grid
  }
}
