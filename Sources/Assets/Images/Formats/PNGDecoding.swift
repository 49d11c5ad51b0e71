import CPNG
import FlipbookCore

func decodePNG(_ file: ImageFile) throws(Diagnostic) -> LoadedImage {
  let chunks = PNGChunks(file.bytes)
  let profile = try chunks.colorTransform()
  let orientation = Orientation(exif: chunks["eXIf"])
  if chunks["acTL"] != nil { return try decodeAPNG(file, chunks, profile: profile, orientation: orientation) }
  var bytes = file.bytes
  if chunks.hasVoidGamma {
    try chunks.verify(in: file)
    bytes = PNGChunks.file(of: chunks.all.prefix(1) + chunks.colorChunks + chunks.all.filter { $0.name == "IDAT" })
  }
  return .still(try pixels(ofPNG: bytes, profile: profile, in: file).bitmap(turned: orientation))
}

/// Premultiplied.
func pixels(ofPNG bytes: [UInt8], profile: (any ColorTransform)?, in file: ImageFile) throws(Diagnostic) -> PixelGrid {
  // libpng keeps pointers to this struct and to the bytes between calls, so neither may move.
  let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
  image.initialize(to: png_image())
  image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
  defer {
    png_image_free(image)
    image.deallocate()
  }
  func damage() -> Diagnostic {
    file.damage(withUnsafeBytes(of: image.pointee.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) })
  }
  return try bytes.withUnsafeBufferPointer { bytes throws(Diagnostic) in
    guard png_image_begin_read_from_memory(image, bytes.baseAddress, bytes.count) != 0 else { throw damage() }
    let width = Int(image.pointee.width)
    let height = Int(image.pointee.height)
    try file.checkSize(width: width, height: height)
    let hasAlpha = image.pointee.format & PNG_FORMAT_FLAG_ALPHA != 0
    // Without the flag, 16-bit files that name no colour space are taken for linear light.
    image.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
    image.pointee.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
    var grid = PixelGrid(width: width, height: height)
    // Debian 12's libpng scrambles interlaced 16-bit files when asked for 8 bits, so those are read at full depth.
    let depthOffset = 24
    let interlaceOffset = 28
    if bytes[depthOffset] == 16, bytes[interlaceOffset] != 0 {
      image.pointee.format |= PNG_FORMAT_FLAG_LINEAR
      var light = [UInt16](repeating: 0, count: width * height * 4)
      guard png_image_finish_read(image, nil, &light, 0, nil) != 0 else { throw damage() }
      grid.bytes = gammaEncoded(light)
    } else {
      guard png_image_finish_read(image, nil, &grid.bytes, 0, nil) != 0 else { throw damage() }
    }
    profile?.convert(&grid)
    if hasAlpha { grid.premultiply() }
    return grid
  }
}

/// Undoes libpng's conversion to premultiplied linear light, for which it takes sRGB to be a power of 2.2.
private func gammaEncoded(_ light: [UInt16]) -> [UInt8] {
  light.indices.map { index in
    let value = Double(light[index])
    let alpha = Double(light[index | 3])
    let share = index % 4 == 3 ? alpha / 65535 : pow(min(value / max(alpha, 1), 1), 1 / 2.2)
    return UInt8(share * 255 + 0.5)
  }
}
