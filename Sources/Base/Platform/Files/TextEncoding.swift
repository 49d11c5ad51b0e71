import FlipbookCore

/// How a file's text is stored. It is never guessed.
package struct TextEncoding: Sendable {
  package static let utf8: TextEncoding = TextEncoding(name: "UTF-8", mark: [])
  /// The longer of two marks that start alike comes first.
  package static let marked: [TextEncoding] = [
    TextEncoding(name: "UTF-8", mark: [0xEF, 0xBB, 0xBF]), TextEncoding(name: "UTF-32LE", mark: [0xFF, 0xFE, 0, 0]),
    TextEncoding(name: "UTF-32BE", mark: [0, 0, 0xFE, 0xFF]), TextEncoding(name: "UTF-16LE", mark: [0xFF, 0xFE]),
    TextEncoding(name: "UTF-16BE", mark: [0xFE, 0xFF]),
  ]
  /// What Windows saves under these names is a superset, which iconv knows by another.
  private static let supersets: [String: String] = [
    "shiftjis": "CP932", "sjis": "CP932", "gb2312": "GB18030", "gbk": "GB18030", "euckr": "CP949",
  ]

  /// As iconv knows it.
  package let name: String
  private let mark: [UInt8]

  /// What the byte order mark says, or else what the user has declared, or else UTF-8.
  package init(of bytes: [UInt8], declared: TextEncoding? = nil) {
    self = Self.marked.first { bytes.starts(with: $0.mark) } ?? declared ?? .utf8
  }

  /// One that the user declares; `nil` if the system does not know it.
  package init?(named name: String) {
    self.init(strictlyNamed: Self.supersets[String(scalars: folded(name))] ?? name)
  }

  package init?(strictlyNamed name: String) {
    // A slash would pass options to iconv, and no name at all means the locale's.
    guard !name.isEmpty, !name.contains("/"), Self.convert([], from: name, to: "UTF-8").isWhole else { return nil }
    self.init(name: name, mark: [])
  }

  private init(name: String, mark: [UInt8]) {
    self.name = name
    self.mark = mark
  }

  /// The text without its mark, as UTF-8, up to the first bytes that are not in this encoding.
  package func decode(_ bytes: [UInt8]) -> (utf8: [UInt8], isWhole: Bool) {
    Self.convert(bytes[mark.count...], from: name, to: "UTF-8")
  }

  /// Returns the text's bytes; `nil` if the encoding lacks a character.
  package func encode(_ text: String) -> [UInt8]? {
    let (bytes, isWhole) = Self.convert(ArraySlice(text.utf8), from: "UTF-8", to: name)
    return isWhole ? mark + bytes : nil
  }

  private static func convert(_ bytes: ArraySlice<UInt8>, from source: String, to target: String) -> (
    [UInt8], isWhole: Bool
  ) {
    let converter = iconv_open(target, source)
    guard Int(bitPattern: converter) != -1 else { return ([], false) }
    defer { iconv_close(converter) }
    var result = [UInt8]()
    var isWhole = true
    result.reserveCapacity(bytes.count)
    bytes.withUnsafeBytes { bytes in
      var input = UnsafeMutablePointer(mutating: bytes.assumingMemoryBound(to: CChar.self).baseAddress)
      var left = bytes.count
      withUnsafeTemporaryAllocation(of: CChar.self, capacity: 1 << 16) { chunk in
        var isFlushed = false
        while isWhole, !isFlushed {
          var output = chunk.baseAddress
          var room = chunk.count
          // Some encodings hold a letter back in case an accent follows.
          isFlushed = left == 0
          let count =
            isFlushed ? iconv(converter, nil, nil, &output, &room) : iconv(converter, &input, &left, &output, &room)
          isWhole = count != -1 || errno == E2BIG
          result += UnsafeRawBufferPointer(start: chunk.baseAddress, count: chunk.count - room)
        }
      }
    }
    return (result, isWhole)
  }
}

extension SourceFile {
  /// Decodes a file, and makes every line end in `\n`. `remedy` is the hint for bytes that are not in its encoding.
  package static func decode(
    _ bytes: [UInt8], path: String, declared: TextEncoding? = nil, remedy: String = "save it as UTF-8"
  ) throws(Diagnostic) -> SourceFile {
    let encoding = TextEncoding(of: bytes, declared: declared)
    var (utf8, isWhole) = encoding.decode(bytes)
    // UTF-16 without its mark is valid UTF-8, with a zero beside each letter.
    if let zero = utf8.firstIndex(of: 0) {
      utf8 = Array(utf8[..<zero])
      isWhole = false
    }
    utf8.makeLineEndsPlain()
    let text = String(decoding: utf8, as: UTF8.self)
    guard !isWhole else { return SourceFile(path: path, text: text) }
    let lines = text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false)
    let shown = SourceFile(path: path, text: text + "\u{FFFD}")
    throw Diagnostic(
      rule: "bad-encoding", "the file is not valid \(encoding.name) here", hint: remedy,
      at: SourceSpan(file: shown, line: lines.count, column: (lines.last?.count ?? 0) + 1))
  }
}
