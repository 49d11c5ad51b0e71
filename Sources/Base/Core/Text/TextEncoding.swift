/// How the text of a scene or a shader is stored.
package enum TextEncoding: Sendable {
  case utf8(hasMark: Bool)
  case utf16(isLittleEndian: Bool)

  /// Without a byte order mark, it is UTF-8.
  package init(of bytes: [UInt8]) {
    let isUTF16 = bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
    self = isUTF16 ? .utf16(isLittleEndian: bytes[0] == 0xFF) : .utf8(hasMark: bytes.starts(with: [0xEF, 0xBB, 0xBF]))
  }

  /// The text without its mark, as UTF-8 that may not be valid.
  package func decode(_ bytes: [UInt8]) -> [UInt8] {
    switch self {
    case .utf8(let hasMark): return hasMark ? Array(bytes.dropFirst(3)) : bytes
    case .utf16(let isLittleEndian):
      let low = isLittleEndian ? 0 : 1
      let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
        UInt16(bytes[$0 + low]) | UInt16(bytes[$0 + 1 - low]) << 8
      }
      return Array(String(decoding: units, as: UTF16.self).utf8)
    }
  }

  package func encode(_ text: String) -> [UInt8] {
    switch self {
    case .utf8(let hasMark): Array(((hasMark ? "\u{FEFF}" : "") + text).utf8)
    case .utf16(let isLittleEndian):
      ("\u{FEFF}" + text).utf16.flatMap { unit -> [UInt8] in
        let (low, high) = (UInt8(unit & 0xFF), UInt8(unit >> 8))
        return isLittleEndian ? [low, high] : [high, low]
      }
    }
  }
}

extension [UInt8] {
  /// With CRLF and CR as LF.
  package var withPlainLineEnds: [UInt8] {
    guard contains(13) else { return self }
    return indices.compactMap { self[$0] != 13 ? self[$0] : self[($0 + 1)...].first == 10 ? nil : 10 }
  }
}

extension SourceFile {
  /// Decodes UTF-8, or UTF-16 with a byte order mark, and makes every line end in `\n`.
  package static func decode(_ bytes: [UInt8], path: String) throws(Diagnostic) -> SourceFile {
    let utf8 = TextEncoding(of: bytes).decode(bytes).withPlainLineEnds
    if let text = String(validating: utf8, as: UTF8.self) { return SourceFile(path: path, text: text) }
    let repaired = SourceFile(path: path, text: String(decoding: utf8, as: UTF8.self))
    let lines = repaired.text.unicodeScalars.prefix { $0 != "\u{FFFD}" }
      .split(separator: "\n", omittingEmptySubsequences: false)
    throw Diagnostic(
      rule: "bad-encoding", "the file is not valid UTF-8 here", hint: "save it as UTF-8",
      at: SourceSpan(file: repaired, line: lines.count, column: (lines.last?.count ?? 0) + 1))
  }
}
