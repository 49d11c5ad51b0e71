import FlipbookCore
import Synchronization

/// An SVG, which is drawn anew for each size that it is wanted at.
package final class VectorImage: Sendable {
  package let size: Size
  package let digest: Digest
  /// In pixels. Cairo's coordinates end at a few million, its glyphs much sooner, and librsvg makes each layer as large
  /// as the whole picture.
  package let largestSide: Double
  private let file: ImageFile
  private let rasters: RecentBitmaps
  private let filterCost: SVGFilterCost?
  /// Threads tend to want the same size at once, and only one need draw it.
  private let drawing: Mutex<Void> = Mutex(())

  init(_ file: ImageFile, tags: [MarkupTag], rasters: RecentBitmaps) throws(Diagnostic) {
    let document = try SVGDocument(file)
    try checkReferences(of: tags, in: file)
    let size = try document.naturalSize()
    guard [size.width, size.height].allSatisfy((0.001...1e7).contains) else {
      throw file.failure("it has no usable size", hint: "give it a positive `width` and `height`, or a `viewBox`")
    }
    filterCost = try SVGFilterCost(of: file, tags: tags)
    // Some faults show only in drawing, and should before the first frame.
    let trial = Size(width: 16, height: 16)
    _ = try document.draw(Rect(origin: .zero, size: trial), natural: size, stretchedTo: trial)
    largestSide = tags.contains { $0.name == "text" || $0.mayNeedLayer } ? 8192 : 0x1p21
    (self.size, self.file, self.rasters, digest) = (size, file, rasters, file.digest)
  }

  /// A part of the picture as it is at the size `whole`. Both are in whole pixels.
  package func bitmap(of window: Rect, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap {
    let key = [window.minX, window.minY, window.width, window.height, whole.width, whole.height].reduce(digest) {
      $0.adding($1)
    }
    if let known = rasters.find(key) { return known }
    return try drawing.withLock { _ throws(Diagnostic) in
      if let known = rasters.find(key) { return known }
      let (document, longSide) = (try SVGDocument(file), max(whole.width, whole.height))
      try filterCost?.check(side: longSide) { side throws(Diagnostic) in
        let trial = Size(
          width: (whole.width * side / longSide).rounded(.up), height: (whole.height * side / longSide).rounded(.up))
        _ = try document.draw(Rect(origin: .zero, size: trial), natural: size, stretchedTo: trial)
      }
      let bitmap = try document.draw(window, natural: size, stretchedTo: whole)
      rasters.keep(bitmap, for: key)
      return bitmap
    }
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
