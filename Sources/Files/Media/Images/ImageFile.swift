import FlipbookCore

/// An image before it is decoded.
struct ImageFile {
  enum Format: String {
    case png = "PNG"
    case jpeg = "JPEG"
    case webp = "WebP"
    case gif = "GIF"
    case svg = "SVG"
  }

  let path: String
  let bytes: [UInt8]

  /// Told from the content, since names are often wrong.
  var format: Format? {
    if bytes.starts(with: [0x89] + "PNG".utf8) { return .png }
    if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return .jpeg }
    if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) { return .webp }
    if bytes.starts(with: "GIF8".utf8) { return .gif }
    return bytes.prefix(1024).indices.contains { bytes[$0...].starts(with: "<svg".utf8) } ? .svg : nil
  }

  func failure(_ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-image", "cannot read the image `\(path)`: \(reason)", hint: hint)
  }

  /// Every decoder calls this before it allocates.
  func checkSize(width: Int, height: Int) throws(Diagnostic) {
    guard width <= 32_768, height <= 32_768, width * height <= 1 << 28 else {
      throw failure(
        "\(width)×\(height) is over the limit of 32,768 pixels a side and 256 million in all", hint: "scale it down")
    }
  }
}
