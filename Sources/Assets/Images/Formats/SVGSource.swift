import FlipbookCore

/// An SVG that has been checked.
struct SVGSource: VectorSource {
  let size: Size
  /// Cairo's coordinates end at a few million, its glyphs much sooner, and librsvg makes each layer as large as the
  /// whole picture.
  let largestSide: Double
  private let file: ImageFile
  private let filterCost: SVGFilterCost?

  init(_ file: ImageFile, tags: [MarkupTag]) throws(Diagnostic) {
    let document = try SVGDocument(file)
    try checkReferences(of: tags, in: file)
    size = try document.naturalSize()
    guard [size.width, size.height].allSatisfy((0.001...1e7).contains) else {
      throw file.failure("it has no usable size", hint: "give it a positive `width` and `height`, or a `viewBox`")
    }
    filterCost = try SVGFilterCost(of: file, tags: tags)
    // Some errors show only in drawing, and should before the first frame.
    let trial = Size(width: 16, height: 16)
    _ = try document.draw(Rect(origin: .zero, size: trial), natural: size, stretchedTo: trial)
    largestSide = tags.contains { $0.name == "text" || $0.mayNeedLayer } ? 8192 : 0x1p21
    self.file = file
  }

  func draw(_ window: Rect, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap {
    let document = try SVGDocument(file)
    let longSide = max(whole.width, whole.height)
    try filterCost?.check(side: longSide) { side throws(Diagnostic) in
      let trial = Size(
        width: (whole.width * side / longSide).rounded(.up), height: (whole.height * side / longSide).rounded(.up))
      _ = try document.draw(Rect(origin: .zero, size: trial), natural: size, stretchedTo: trial)
    }
    return try document.draw(window, natural: size, stretchedTo: whole)
  }
}

extension MarkupTag {
  fileprivate var mayNeedLayer: Bool {
    let properties: Set<String> = ["opacity", "filter", "mask", "clip-path", "mix-blend-mode", "isolation"]
    let styles = attributes.filter { $0.name == "style" }.map(\.value) + (name == "style" ? [content] : [])
    let words = styles.flatMap { $0.split { $0 <= UInt8(ascii: " ") || ":;{".utf8.contains($0) }.map(\.text) }
    return name == "pattern" || !properties.isDisjoint(with: attributes.map(\.name) + words)
  }
}
