import FlipbookCore

/// Checks every frame, but keeps them packed.
func decodeGIF(_ file: ImageFile) throws(Diagnostic) -> LoadedImage {
  var reader = GIFReader(file: file, rest: file.bytes[...])
  let screen = try reader.take(13)
  let sharedPalette = try reader.palette(flags: screen.byte(at: 10))
  var frames = [AnimationFrame]()
  var plays = 1
  var control = ArraySlice<UInt8>()
  let padding = 0
  let extensionMark = 0x21
  let imageMark = 0x2C
  let trailer = 0x3B
  let controlLabel = 0xF9
  let applicationLabel = 0xFF
  // Some stills lack the trailer. An animation without it may have lost frames.
  var isWholeStill: Bool { reader.rest.isEmpty && frames.count == 1 && frames[0].delay == 0 && plays == 1 }
  while !isWholeStill, case let mark = try reader.take(1).byte(at: 0), mark != trailer {
    switch mark {
    case padding: continue
    case extensionMark:
      let label = try reader.take(1).byte(at: 0)
      let body = try reader.blocks()
      if label == controlLabel { control = body.dropFirst() }
      if label == applicationLabel, body.has("NETSCAPE2.0\u{3}\u{1}", at: 1) || body.has("ANIMEXTS1.0\u{3}\u{1}", at: 1)
      {
        let repeats = body.littleEndian(at: 14, size: 2)
        plays = repeats == 0 ? 0 : repeats + 1
      }
    case imageMark:
      frames.append(try reader.frame(control: control, sharedPalette: sharedPalette, number: frames.count + 1))
      control = []
    default: throw file.damage("a block is of no known kind")
    }
  }
  // Some writers state too small a screen, and browsers then go by the first frame.
  let width = max(screen.littleEndian(at: 6, size: 2), frames.first.map { $0.x + $0.width } ?? 0)
  let height = max(screen.littleEndian(at: 8, size: 2), frames.first.map { $0.y + $0.height } ?? 0)
  try file.checkSize(width: width, height: height)
  return try AnimatedImage.picture(of: frames, width: width, height: height, plays: plays, in: file)
}

private struct GIFReader {
  let file: ImageFile
  var rest: ArraySlice<UInt8>

  mutating func take(_ count: Int) throws(Diagnostic) -> ArraySlice<UInt8> {
    guard count <= rest.count else { throw file.damage("it ends early") }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  mutating func palette(flags: Int) throws(Diagnostic) -> ArraySlice<UInt8>? {
    flags & 0x80 == 0 ? nil : try take(6 << (flags & 7))
  }

  /// A run of blocks that each start with their length, lengths included.
  mutating func blocks() throws(Diagnostic) -> ArraySlice<UInt8> {
    let start = rest.startIndex
    while case let length = try take(1).byte(at: 0), length > 0 { _ = try take(length) }
    return file.bytes[start..<rest.startIndex]
  }

  mutating func frame(control: ArraySlice<UInt8>, sharedPalette: ArraySlice<UInt8>?, number: Int) throws(Diagnostic)
    -> AnimationFrame
  {
    let header = try take(9)
    let width = header.littleEndian(at: 4, size: 2)
    let height = header.littleEndian(at: 6, size: 2)
    try file.checkSize(width: max(width, 1), height: max(height, 1))
    let ownPalette = try palette(flags: header.byte(at: 8))
    let codes = LZWCodes(rootSize: try take(1).byte(at: 0), blocks: try blocks(), count: width * height)
    guard let palette = ownPalette ?? sharedPalette, codes.areWhole else {
      throw file.damage("frame \(number) is malformed")
    }
    let clearIndex = control.byte(at: 0) & 1 == 0 ? nil : control.byte(at: 3)
    let disposal = control.byte(at: 0) >> 2 & 7
    let isInterlaced = header.byte(at: 8) & 0x40 != 0
    return AnimationFrame(
      x: header.littleEndian(at: 0, size: 2), y: header.littleEndian(at: 2, size: 2), width: width, height: height,
      delay: Double(control.littleEndian(at: 1, size: 2)) / 100, blends: clearIndex != nil,
      disposal: disposal == 2 ? .clear : disposal == 3 || disposal == 4 ? .restore : .keep
    ) {
      let colors: [UInt32] = (0..<256).map {
        $0 == clearIndex ? 0 : UInt32(palette.littleEndian(at: 3 * $0, size: 3)) | 0xFF00_0000
      }
      let passes = isInterlaced ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)]
      let rows = passes.flatMap { stride(from: $0.0, to: height, by: $0.1) }
      let indices = codes.unpacked
      var grid = PixelGrid(width: width, height: height)
      grid.withPixels { pixels in
        for (stored, row) in rows.enumerated() {
          for x in 0..<width { pixels[row * width + x] = colors[Int(indices[stored * width + x])] }
        }
      }
      return grid
    }
  }
}
