import CImages
import FlipbookCore
import FlipbookPlatform

/// The elements and texts of an SVG file in their order, the root first. libxml2 reads them, and opens no other file.
package final class MarkupDocument: Sendable {
  package struct Element: Sendable {
    /// Without its namespace. A text has none, and an instruction's starts with `?`.
    package let name: String
    package let parent: Int?
    package fileprivate(set) var attributes: [String: String] = [:]
    package fileprivate(set) var text: String = ""
    package fileprivate(set) var children: [Int] = []
    /// The element before it in its parent.
    package fileprivate(set) var previous: Int?
    /// Whether it is from another namespace than SVG's.
    package fileprivate(set) var isForeign: Bool = false
    package fileprivate(set) var line: Int = 0

    package init(name: String, parent: Int?) { (self.name, self.parent) = (name, parent) }

    package var isText: Bool { name.isEmpty }
  }

  /// Without its bytes.
  package let file: ImageFile
  package let digest: Digest
  package let elements: [Element]
  package let mentionsContextPaint: Bool

  package subscript(index: Int) -> Element { elements[index] }

  /// `nil` if it does not start as an SVG. A web page need not be well formed.
  init?(_ file: ImageFile, isPage: Bool) throws(Diagnostic) {
    let library = try LoadedLibrary(.xml)
    let reader = try Reader(library, file)
    let outcome: Result<[Element], Diagnostic> = file.bytes.withUnsafeBytes { bytes in
      Result { () throws(Diagnostic) in try reader.elements(in: bytes) }
    }
    elements = isPage ? (try? outcome.get()) ?? [] : try outcome.get()
    guard !elements.isEmpty else { return nil }
    (self.file, digest) = (ImageFile(path: file.path, bytes: []), file.digest)
    mentionsContextPaint = elements.contains { element in
      ([element.text] + ["fill", "stroke", "style"].compactMap { element.attributes[$0] }).contains {
        $0.holds("context-")
      }
    }
  }
}

private struct Reader {
  let library: LoadedLibrary
  let file: ImageFile
  let (nextNode, nextAttribute, nodeType, depth): (XMLStep, XMLStep, XMLStep, XMLStep)
  let (localName, fullName, namespace, value): (XMLGetText, XMLGetText, XMLGetText, XMLGetText)

  init(_ library: LoadedLibrary, _ file: ImageFile) throws(Diagnostic) {
    func own<Function>(_ name: String) throws(Diagnostic) -> Function { try library.function("xmlTextReader" + name) }
    (self.library, self.file) = (library, file)
    (nextNode, nextAttribute, nodeType, depth) = try (
      own("Read"), own("MoveToNextAttribute"), own("NodeType"), own("Depth")
    )
    (localName, fullName, namespace, value) = try (
      own("ConstLocalName"), own("ConstName"), own("ConstNamespaceUri"), own("ConstValue")
    )
  }

  /// The option that allows long values, such as a photo, also allows entities to multiply. Illustrator's few cannot.
  private var allowsLongValues: Bool {
    guard let start = file.bytes.prefix(1 << 16).firstRange(of: "<svg".utf8)?.lowerBound,
      case let head = file.bytes[..<start].text
    else { return false }
    return !head.holds("<!ENTITY") || (start < 2048 && head.holds("]>") && !head.holds("&") && !head.holds("%"))
  }

  func elements(in bytes: UnsafeRawBufferPointer) throws(Diagnostic) -> [MarkupDocument.Element] {
    let (open, close): (XMLOpen, XMLClose) = try (
      library.function("xmlReaderForMemory"), library.function("xmlFreeTextReader")
    )
    let (current, line): (XMLGetNode, XMLGetLine) = try (
      library.function("xmlTextReaderCurrentNode"), library.function("xmlGetLineNo")
    )
    let (content, reached): (XMLGetText, XMLStep) = try (
      library.function("xmlNodeGetContent"), library.function("xmlTextReaderGetParserLineNumber")
    )
    let (silent, offline, longValues, manyLines): (Int32, Int32, Int32, Int32) = (
      1 << 5 | 1 << 6, 1 << 11, 1 << 19, 1 << 22
    )
    let options = silent | offline | manyLines | (allowsLongValues ? longValues : 0)
    guard let reader = open(bytes.baseAddress, Int32(clamping: bytes.count), nil, nil, options) else { return [] }
    defer { close(reader) }
    var (all, instructions, ancestors, length) = ([MarkupDocument.Element](), [MarkupDocument.Element](), [Int](), 0)
    var (spaces, status) = (["http://www.w3.org/2000/svg"], nextNode(reader))
    func text(_ get: XMLGetText) -> String {
      let text = get(reader).map { String(cString: $0) } ?? ""
      length += text.utf8.count
      return text
    }
    while status == 1 {
      defer { status = nextNode(reader) }
      ancestors = Array(ancestors.prefix(Int(depth(reader))))
      var element = MarkupDocument.Element(
        name: [1: text(localName), 7: "?" + text(localName)][nodeType(reader)] ?? "", parent: ancestors.last)
      switch nodeType(reader) {
      case 1:
        guard !all.isEmpty || element.name == "svg" else { return [] }
        if all.isEmpty { spaces.append(text(namespace)) }
        (element.isForeign, element.line) = (!spaces.contains(text(namespace)), line(current(reader)))
        while nextAttribute(reader) == 1 {
          element.attributes[text(fullName).hasSuffix(":href") ? "xlink:href" : text(fullName)] = text(value)
        }
        element.previous = ancestors.last.flatMap { all[$0].children.last { !all[$0].isText } }
        ancestors.append(all.count)
      case 3, 4, 13, 14: element.text = text(value)
      case 5:
        let own = content(current(reader))
        defer { free(UnsafeMutablePointer(mutating: own)) }
        element.text = own.map { String(cString: $0) } ?? ""
        length += element.text.utf8.count
        guard !element.text.trimmed.isEmpty || element.text.utf8.contains(where: { $0 > 127 }) else {
          throw file.failure(
            "the entity `&\(text(localName).prefix(40));` holds no plain text", hint: "write out what it stands for")
        }
      case 7:
        element.text = text(value)
        instructions.append(element)
        continue
      default: continue
      }
      if let parent = element.parent { all[parent].children.append(all.count) }
      if !all.isEmpty || !element.isText { all.append(element) }
      guard ancestors.count <= Limit.nesting.most else {
        throw Limit.nesting.passed(by: "`\(file.path)`", hint: "ungroup some of it")
      }
      guard all.count <= 2 * Limit.vectorLayers.most, length <= 4 * Limit.dataBytes.most else {
        throw Limit.vectorLayers.passed(by: "`\(file.path)`", hint: "simplify it, or export a PNG")
      }
    }
    guard status == 0 || !file.bytes.prefix(4096).text.holds("<svg") && all.isEmpty else {
      throw file.damage("its XML is not well formed, by line \(reached(reader))")
    }
    return all.isEmpty ? [] : all + instructions
  }
}
