import FlipbookPlatform

/// An opening tag of XML or HTML, read just well enough to tell what a file is and what it refers to.
struct MarkupTag {
  /// Without its namespace.
  let name: String
  private(set) var attributes: [(name: String, value: ArraySlice<UInt8>)] = []
  /// What follows, up to the next tag.
  private(set) var content: ArraySlice<UInt8> = []

  var isElement: Bool { name.first?.isLetter == true }

  /// Empty unless the bytes start as markup does.
  static func all(in bytes: [UInt8]) -> [MarkupTag] {
    // What is looked for is ASCII, so a file that declares a code page is read as it is.
    let (text, isWhole) = TextEncoding(of: bytes).decode(bytes)
    var rest = (isWhole ? text : bytes).drop { $0 <= space }
    var tags: [MarkupTag] = []
    while rest.has("<") {
      if rest.has("<!--") {
        rest = skipping(past: "-->", in: rest).drop { $0 != opening }
      } else if case let tag = MarkupTag(&rest), !tag.name.isEmpty {
        tags.append(tag)
      }
    }
    return tags
  }

  private init(_ rest: inout ArraySlice<UInt8>) {
    func localName(_ bytes: ArraySlice<UInt8>) -> String {
      bytes.split { $0 <= Self.space || $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "=") }.last?.text ?? ""
    }
    let word = rest.dropFirst().prefix { $0 > Self.space && $0 != Self.closing && $0 != UInt8(ascii: "/") }
    name = localName(word)
    rest = rest[word.endIndex...]
    while true {
      let label = rest.prefix { $0 != Self.closing && $0 != UInt8(ascii: "\"") && $0 != UInt8(ascii: "'") }
      rest = rest[label.endIndex...]
      guard let quote = rest.popFirst(), quote != Self.closing else { break }
      let value = rest.prefix { $0 != quote }
      attributes.append((localName(label), value))
      rest = rest[value.endIndex...].dropFirst()
    }
    let start = rest
    rest = rest.drop { $0 != Self.opening }
    while rest.has("<![CDATA[") { rest = Self.skipping(past: "]]>", in: rest).drop { $0 != Self.opening } }
    content = start[..<rest.startIndex]
  }

  private static let space: UInt8 = UInt8(ascii: " ")
  private static let opening: UInt8 = UInt8(ascii: "<")
  private static let closing: UInt8 = UInt8(ascii: ">")

  private static func skipping(past end: String, in bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    bytes[(bytes.indices.first { bytes[$0...].has(end) } ?? bytes.endIndex)...].dropFirst(end.utf8.count)
  }
}
