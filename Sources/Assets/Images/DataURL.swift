import CPNG
import CText
import FlipbookCore

extension [UInt8] {
  /// `nil` for any other kind of address.
  package init?(dataURL: String) {
    guard case let text = dataURL.utf8.drop(while: { $0 <= 32 }), text.starts(with: "data:".utf8),
      let comma = text.firstIndex(of: UInt8(ascii: ","))
    else { return nil }
    let payload = String(Substring(text[comma...].dropFirst())).percentDecoded
    guard Substring(text[..<comma]).trimmed.hasSuffix("base64") else {
      self.init(payload.utf8)
      return
    }
    var count: gsize = 0
    let bytes = g_base64_decode(payload, &count)
    defer { g_free(bytes) }
    self.init(UnsafeBufferPointer(start: bytes, count: Int(count)))
  }
}

extension String {
  /// A text with a `%` that starts no escape stays as it is.
  package var percentDecoded: String {
    guard utf8.contains(UInt8(ascii: "%")), let text = g_uri_unescape_string(self, nil) else { return self }
    defer { g_free(text) }
    return String(cString: text)
  }
}

extension Frame {
  /// As a PNG.
  package func dataURL() -> String {
    var image = png_image()
    (image.version, image.width, image.height) = (UInt32(PNG_IMAGE_VERSION), UInt32(width), UInt32(height))
    (image.format, image.flags) = (PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA, UInt32(PNG_IMAGE_FLAG_FAST))
    var count = 2 * pixels.count + 1024
    var bytes = [UInt8](repeating: 0, count: count)
    let isWritten = png_image_write_to_memory(&image, &bytes, &count, 0, pixels, 0, nil) != 0
    precondition(isWritten, "a PNG is never twice as large as its pixels")
    let text = g_base64_encode(bytes, gsize(count))
    defer { g_free(text) }
    return "data:image/png;base64," + (text.map { String(cString: $0) } ?? "")
  }
}
