import CZlib
import FlipbookCore

/// The parts of a PNG file that libpng's simple reader does not hand out.
struct PNGChunks {
  typealias Chunk = (name: String, body: ArraySlice<UInt8>)

  /// Up to the first that is cut short.
  private(set) var all: [Chunk] = []

  init(_ bytes: [UInt8]) {
    var rest = bytes.dropFirst(8)
    while all.last?.name != "IEND", case let length = rest.bigEndian(at: 0, size: 4), rest.count >= length + 12 {
      all.append((rest.part(at: 4, count: 4).text, rest.part(at: 8, count: length)))
      rest = rest.dropFirst(length + 12)
    }
  }

  subscript(name: String) -> ArraySlice<UInt8>? { all.first { $0.name == name }?.body }

  /// The chunks that describe colour overrule each other in this order.
  func colorTransform() throws(Diagnostic) -> (any ColorTransform)? {
    if let codes = self["cICP"], codes.count == 4 {
      return ColorConverter.forCodes(primaries: codes.byte(at: 0), transfer: codes.byte(at: 1))
    }
    if let chunk = self["iCCP"] { return try profile(in: chunk) }
    guard self["sRGB"] == nil, let chunk = self["cHRM"], chunk.count == 32 else { return nil }
    // White comes first in the chunk. Television's primaries pass for sRGB's, as in a clip.
    let coordinates = [2, 3, 4, 5, 6, 7, 0, 1].map { Double(chunk.bigEndian(at: 4 * $0, size: 4)) / 100_000 }
    let primaries = Primaries(coordinates)
    let matrix = Primaries(coordinates).conversionToSRGB
    guard zip(coordinates, Primaries.sRGB.coordinates).contains(where: { abs($0 - $1) > 0.015 }),
      [matrix.x, matrix.y, matrix.z].allSatisfy({ ($0 * $0).sum() < 100 })
    else { return nil }
    return ColorConverter(from: primaries, hasVoidGamma ? .video : .sRGB)
  }

  private func profile(in chunk: ArraySlice<UInt8>) throws(Diagnostic) -> ColorProfile? {
    let packed = Array(chunk.drop { $0 != 0 }.dropFirst(2))
    // Deflate packs no more than 1,032 bytes into one.
    var length = uLongf(min(packed.count * 1032, 16 << 20))
    let bytes = [UInt8](unsafeUninitializedCapacity: Int(length)) { buffer, count in
      let status = uncompress(buffer.baseAddress, &length, packed, uLong(packed.count))
      count = status == Z_OK ? Int(length) : 0
    }
    let hasColor = (self["IHDR"]?.byte(at: 9) ?? 0) & 2 != 0
    return try ColorProfile.reading(bytes, for: hasColor ? .rgb : .grey)
  }

  /// Whether libpng would apply a `gAMA` that must not count. A profile or `cICP` overrules it, and 1/1.961 is how ffmpeg marks a
  /// still from BT.709 video, which has to match its clip.
  var hasVoidGamma: Bool {
    self["gAMA"].map { self["iCCP"] != nil || self["cICP"] != nil || $0.bigEndian(at: 0, size: 4) == 50_994 } ?? false
  }

  /// The chunks of the header that decide colours.
  var colorChunks: [Chunk] {
    let names = ["PLTE", "tRNS"] + (self["iCCP"] == nil && !hasVoidGamma ? ["gAMA", "sRGB"] : [])
    return all.filter { names.contains($0.name) }
  }

  static func file(of chunks: [Chunk]) -> [UInt8] {
    var bytes: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]
    func append(_ number: Int) { bytes += [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) } }
    for (name, body) in chunks + [("IEND", [])] {
      append(body.count)
      let start = bytes.count
      bytes += name.utf8
      bytes += body
      append(checksum(of: bytes[start...]))
    }
    return bytes
  }

  /// Chunks that are put into a new file get new checksums, so the old ones must be checked first.
  func verify(in file: ImageFile) throws(Diagnostic) {
    for (name, body) in all where ["IHDR", "PLTE", "tRNS", "IDAT", "fcTL", "fdAT"].contains(name) {
      let stated = file.bytes[...].bigEndian(at: body.endIndex, size: 4)
      guard Self.checksum(of: file.bytes[body.startIndex - 4..<body.endIndex]) == stated else {
        throw file.damage("\(name): CRC error")
      }
    }
  }

  private static func checksum(of bytes: ArraySlice<UInt8>) -> Int {
    bytes.withUnsafeBufferPointer { Int(crc32(0, $0.baseAddress, uInt($0.count))) }
  }
}
