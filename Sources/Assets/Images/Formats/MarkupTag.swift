import CImages
import FlipbookCore
import FlipbookPlatform

/// An element of an SVG file, with its entities replaced.
struct MarkupTag {
  /// Without its namespace.
  let name: String
  private(set) var attributes: [(name: String, value: ArraySlice<UInt8>)] = []
  /// The text that follows its opening tag.
  private(set) var content: ArraySlice<UInt8> = []

  /// Returns the elements up to the first flaw. libxml2 reads them, as it does for librsvg, and opens no other file.
  static func all(in bytes: [UInt8]) throws(Diagnostic) -> [MarkupTag] {
    let library = try LoadedLibrary(.xml)
    let openReader: XMLOpen = try library.function("xmlReaderForMemory")
    let closeReader: XMLClose = try library.function("xmlFreeTextReader")
    let nextNode: XMLStep = try library.function("xmlTextReaderRead")
    let nextAttribute: XMLStep = try library.function("xmlTextReaderMoveToNextAttribute")
    let nodeType: XMLStep = try library.function("xmlTextReaderNodeType")
    let localName: XMLGetText = try library.function("xmlTextReaderConstLocalName")
    let value: XMLGetText = try library.function("xmlTextReaderConstValue")
    let silentAndOffline: Int32 = 1 << 5 | 1 << 6 | 1 << 11
    let element: Int32 = 1
    let texts: [Int32] = [3, 4]
    return bytes.withUnsafeBytes { bytes in
      guard let reader = openReader(bytes.baseAddress, Int32(clamping: bytes.count), nil, nil, silentAndOffline) else {
        return []
      }
      defer { closeReader(reader) }
      func text(_ get: XMLGetText) -> String { get(reader).map { String(cString: $0) } ?? "" }
      var tags: [MarkupTag] = []
      while nextNode(reader) == 1 {
        if nodeType(reader) == element {
          var tag = MarkupTag(name: text(localName))
          while nextAttribute(reader) == 1 { tag.attributes.append((text(localName), ArraySlice(text(value).utf8))) }
          tags.append(tag)
        } else if texts.contains(nodeType(reader)), !tags.isEmpty {
          tags[tags.count - 1].content += text(value).utf8
        }
      }
      return tags
    }
  }
}
