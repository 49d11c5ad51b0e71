import CPNG
import FlipbookCore

func decodePNG(_ file: ImageFile) throws(Diagnostic) -> Bitmap {
  // libpng keeps pointers to this struct and to the bytes between calls, so neither may move.
  let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
  image.initialize(to: png_image())
  image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
  defer {
    png_image_free(image)
    image.deallocate()
  }
  func damage() -> Diagnostic {
    let reason = withUnsafeBytes(of: image.pointee.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    return file.failure("it is damaged or cut short (\(reason))", hint: "export or copy it again")
  }
  return try file.bytes.withUnsafeBufferPointer { bytes throws(Diagnostic) in
    guard png_image_begin_read_from_memory(image, bytes.baseAddress, bytes.count) != 0 else { throw damage() }
    let (width, height) = (Int(image.pointee.width), Int(image.pointee.height))
    try file.checkSize(width: width, height: height)
    // Without the flag, 16-bit files that name no colour space are taken for linear light.
    image.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
    image.pointee.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
    // Debian 12's libpng scrambles interlaced 16-bit files when asked for 8 bits, so those are read at full depth.
    let (depthOffset, interlaceOffset) = (24, 28)
    if bytes[depthOffset] == 16, bytes[interlaceOffset] != 0 {
      image.pointee.format |= PNG_FORMAT_FLAG_LINEAR
      var light = [UInt16](repeating: 0, count: width * height * 4)
      guard png_image_finish_read(image, nil, &light, 0, nil) != 0 else { throw damage() }
      return Bitmap(width: width, height: height, pixels: gammaEncoded(light))
    }
    var pixels = [UInt8](repeating: 0, count: width * height * 4)
    guard png_image_finish_read(image, nil, &pixels, 0, nil) != 0 else { throw damage() }
    premultiply(&pixels)
    return Bitmap(width: width, height: height, pixels: pixels)
  }
}

/// Undoes libpng's conversion to premultiplied linear light, for which it takes sRGB to be a power of 2.2.
private func gammaEncoded(_ light: [UInt16]) -> [UInt8] {
  light.indices.map { index in
    let alpha = Double(light[index | 3])
    return alpha == 0 ? 0 : UInt8(pow(min(Double(light[index]) / alpha, 1), 1 / 2.2) * alpha / 257 + 0.5)
  }
}

private func premultiply(_ pixels: inout [UInt8]) {
  for start in stride(from: 0, to: pixels.count, by: 4) where pixels[start + 3] != 255 {
    let alpha = UInt16(pixels[start + 3])
    for channel in start..<start + 3 { pixels[channel] = UInt8((UInt16(pixels[channel]) * alpha + 127) / 255) }
  }
}
