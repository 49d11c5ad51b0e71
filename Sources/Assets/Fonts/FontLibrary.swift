import FlipbookCore
import Synchronization

/// Turns text into lines of glyphs, with the installed fonts and the scene's own.
///
/// Text is shaped once, in ems; each size, tracking and width then only scales it and breaks it into lines. So lengths
/// are exactly linear in the size, and text whose size animates does not tremble.
package final class FontLibrary: Sendable {
  package let fontFiles: [String]
  private let ownFaces: [FaceRecord]
  /// Made on first use, so that a scene without text never lists the installed fonts.
  private let selector: Mutex<FaceSelector?> = Mutex(nil)
  private let knownFamilies: Memo<Void> = Memo()
  private let shaped: TextCache<UnbrokenText> = TextCache()
  private let broken: TextCache<ShapedText> = TextCache()

  package init(fontFiles: [String] = []) throws(Diagnostic) {
    self.fontFiles = fontFiles
    ownFaces = Array(try fontFiles.map(FaceRecord.all(inFile:)).joined())
  }

  package var loadedPaths: [String] { fontFiles + selector.withLock { $0?.openedPaths ?? [] } }

  /// The names by which a scene can ask for the fonts in a file.
  package static func families(inFile path: String) throws(Diagnostic) -> [String] {
    try FaceRecord.all(inFile: path).flatMap(\.families).withoutRepeats
  }

  /// Throws if the font's family is missing. `metrics` and `shape` use a stand-in for such a font.
  package func check(_ font: Font) throws(Diagnostic) {
    try knownFamilies.value(for: font.familyName) { () throws(Diagnostic) in
      try withSelector { $0.catalog }.check(font)
    }
  }

  package func has(family: String) -> Bool { withSelector { $0.catalog[family] != nil } }

  package func metrics(of font: Font) -> FontMetrics {
    withSelector { $0.primary(for: font.inRange)?.metrics } ?? FontMetrics(ascent: 1, descent: 0, lineGap: 0)
  }

  /// Shaping again at the width of the widest line gives the same lines, unless the width asked for was 0.
  /// `like` is the same text in the same faces, at any size or width, which spares shaping it again.
  package func shape(_ request: TextRequest, like earlier: ShapedText? = nil) -> ShapedText {
    let request = request.inRange
    return broken.value(for: request) {
      if let width = request.width, width > 0 {
        var unlimited = request
        unlimited.width = nil
        let whole = shape(unlimited, like: earlier)
        if whole.lines.allSatisfy({ $0.width <= width }) { return whole }
      }
      var composer = LineComposer(text: earlier?.source ?? unbroken(request), request: request) { mark, font in
        self.unbroken(TextRequest(spans: [.init(text: mark, font: font)]))
      }
      return composer.compose()
    }
  }

  private func unbroken(_ request: TextRequest) -> UnbrokenText {
    var sizeless = TextRequest(spans: request.spans)
    sizeless.language = request.language
    for index in sizeless.spans.indices { sizeless.spans[index].font.size = 1 }
    sizeless.tracking = request.tracking == 0 ? 0 : 1
    return shaped.value(for: sizeless) { withSelector { TextShaper.shape(sizeless, with: $0) } }
  }

  private func withSelector<Value: Sendable>(_ body: (FaceSelector) -> Value) -> Value {
    selector.withLock { stored in
      let selector = stored ?? FaceSelector(catalog: FontCatalog(faces: ownFaces + FaceRecord.installed()))
      stored = selector
      return body(selector)
    }
  }
}

extension Font {
  fileprivate var inRange: Font {
    var font = self
    font.size = size > 0 ? min(size, 1e12) : 0
    font.weight = weight.clamped(to: 1...1000)
    return font
  }
}

extension TextRequest {
  /// Free of NaN, which equals nothing and so could not be a key, and of lengths whose sums overflow.
  fileprivate var inRange: TextRequest {
    var request = self
    for index in spans.indices { request.spans[index].font = spans[index].font.inRange }
    request.tracking = tracking.isNaN ? 0 : tracking.clamped(to: -1e12...1e12)
    request.width = width.flatMap { $0 < .infinity ? max($0, 0) : nil }
    request.lineLimit = lineLimit.map { max($0, 1) }
    return request
  }
}
