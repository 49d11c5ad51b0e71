import FlipbookCore

/// An image before it is decoded.
struct ImageFile {
  let path: String
  let bytes: [UInt8]

  var digest: Digest { Digest().adding(bytes: bytes) }

  func failure(_ reason: String, hint: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-image", "cannot read the image `\(path)`: \(reason)", hint: hint)
  }

  func damage(_ reason: String) -> Diagnostic {
    failure("it is damaged or cut short (\(reason))", hint: "export or copy it again")
  }

  /// Every decoder calls this before it allocates.
  func checkSize(width: Int, height: Int) throws(Diagnostic) {
    guard width > 0, height > 0 else { throw damage("it has no pixels") }
    guard width <= 32_768, height <= 32_768, width * height <= 1 << 28 else {
      throw failure(
        "\(width)×\(height) is over the limit of 32,768 pixels a side and 256 million in all", hint: "scale it down")
    }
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
