import FlipbookCore

/// An image before it is decoded.
package struct ImageFile: Sendable {
  package let path: String
  let bytes: [UInt8]
  /// The pixels that there is still memory for.
  let room: Int
  /// Of a PDF or a TIFF file, counted from 1.
  let page: Int

  package init(path: String, bytes: [UInt8], room: Int = .max, page: Int = 1) {
    (self.path, self.bytes, self.room, self.page) = (path, bytes, room, page)
  }

  var digest: Digest { Digest().adding(bytes: bytes).adding(page) }
  var missingPage: Diagnostic {
    failure("it has no page \(page)", hint: "pages count from 1, and only PDF and TIFF files have several")
  }

  package func failure(_ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-image", "cannot read the image `\(path)`: \(reason)", hint: hint)
  }

  func damage(_ reason: String) -> Diagnostic {
    failure("it is damaged or cut short (\(reason))", hint: "export or copy it again")
  }

  /// Every decoder calls this before it allocates.
  package func checkSize(width: Int, height: Int) throws(Diagnostic) {
    guard width > 0, height > 0 else { throw damage("it has no pixels") }
    guard max(width, height) <= Limit.imageSide.most, width * height <= Limit.imagePixels.most else {
      throw failure(
        "\(width)×\(height) is over the limit of \(Limit.imageSide) and \(Limit.imagePixels) in all",
        hint: "scale it down")
    }
    guard width * height <= room else { throw lackOfMemory(for: "\(width)×\(height)") }
  }

  func lackOfMemory(for pixels: String) -> Diagnostic {
    failure(
      "with its \(pixels) pixels, the scene's images pass the limit of half the memory",
      hint: "scale them down, or allow the process more memory")
  }
}

extension ArraySlice<UInt8> {
  /// Offsets count from the start of the slice, and what lies beyond its end is left out.
  func part(at offset: Int, count: Int = .max) -> Self { dropFirst(offset).prefix(count) }

  func has(_ text: String, at offset: Int = 0) -> Bool { dropFirst(offset).starts(with: text.utf8) }
  func byte(at offset: Int) -> Int { bigEndian(at: offset, size: 1) }
  func bigEndian(at offset: Int, size: Int) -> Int { part(at: offset, count: size).reduce(0) { $0 << 8 | Int($1) } }

  func littleEndian(at offset: Int, size: Int) -> Int {
    part(at: offset, count: size).reversed().reduce(0) { $0 << 8 | Int($1) }
  }

  var text: String { String(decoding: self, as: UTF8.self) }
}
