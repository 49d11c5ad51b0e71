import FlipbookCore

/// JSON escapes an emoji as a surrogate pair, which libyaml refuses. The pair's backslashes are swapped for a
/// private-use character, which keeps every column in place, and it is decoded afterwards.
enum SurrogateEscapes {
  private static let marker: Unicode.Scalar = "\u{10FFFD}"

  static func hide(in source: String) -> String {
    guard source.utf8.contains(UInt8(ascii: "\\")) else { return source }
    var scalars = Array(source.unicodeScalars)
    var index = 0
    while index < scalars.count {
      if pair(in: scalars, at: index, escape: "\\") != nil {
        scalars[index] = marker
        scalars[index + 6] = marker
      }
      index += scalars[index] == "\\" ? 2 : 1
    }
    return scalars.contains(marker) ? String(scalars: scalars) : source
  }

  /// Outside double quotes a backslash is only a backslash, so nothing is decoded there.
  static func restore(in text: String, decoding: Bool) -> String {
    guard text.utf8.contains(0xF4), text.unicodeScalars.contains(marker) else { return text }
    let scalars = Array(text.unicodeScalars)
    var result = [Unicode.Scalar]()
    var index = 0
    while index < scalars.count {
      if let decoded = pair(in: scalars, at: index, escape: marker) {
        result += decoding ? [decoded] : scalars[index..<index + 12].map { $0 == marker ? "\\" : $0 }
        index += 12
      } else {
        result.append(scalars[index])
        index += 1
      }
    }
    return String(scalars: result)
  }

  private static func pair(in scalars: [Unicode.Scalar], at index: Int, escape: Unicode.Scalar) -> Unicode.Scalar? {
    guard scalars[index] == escape, index + 12 <= scalars.count else { return nil }
    func unit(at start: Int) -> UInt32? {
      guard scalars[start] == escape, scalars[start + 1] == "u" else { return nil }
      return UInt32(String(scalars: scalars[start + 2..<start + 6]), radix: 16)
    }
    guard let high = unit(at: index), let low = unit(at: index + 6),
      (0xD800..<0xDC00).contains(high), (0xDC00..<0xE000).contains(low)
    else { return nil }
    return Unicode.Scalar(0x10000 + (high - 0xD800) << 10 + (low - 0xDC00))
  }
}
