import FlipbookCore

/// Through ffmpeg, which knows the format's many headers and packings.
func decodeBMP(_ file: ImageFile) throws(Diagnostic) -> Bitmap {
  let bytes = file.bytes[...]
  let headerSize = bytes.littleEndian(at: 14, size: 4)
  // The oldest header has sides of 16 bits. A negative height means that the top row comes first.
  let sides =
    headerSize == 12
    ? [18, 20].map { bytes.littleEndian(at: $0, size: 2) }
    : [18, 22].map { abs(Int(Int32(truncatingIfNeeded: bytes.littleEndian(at: $0, size: 4)))) }
  try file.checkSize(width: sides[0], height: sides[1])
  guard bytes.littleEndian(at: 2, size: 4) <= bytes.count + 4 else {
    throw file.damage("it is smaller than its header says")
  }
  var grid = PixelGrid(width: sides[0], height: sides[1])
  let pixels = try file.output(of: "ffmpeg", from: "ffmpeg") {
    [
      "-v", "error", "-xerror", "-f", "bmp_pipe", "-frame_size", "\(bytes.count)", "-i", "file:" + $0, "-f", "rawvideo",
      "-pix_fmt", "rgba", "pipe:1",
    ]
  }
  guard pixels.count == grid.bytes.count else { throw file.damage("its pixels do not fill it") }
  grid.bytes = pixels
  if headerSize >= 124, bytes.has("DEBM", at: 70) {
    let profile = bytes.part(at: 14 + bytes.littleEndian(at: 126, size: 4), count: bytes.littleEndian(at: 130, size: 4))
    try ColorProfile.reading(Array(profile), for: .rgb)?.convert(&grid)
  }
  grid.premultiply()
  return grid.bitmap(turned: Orientation())
}
