import FlipbookAssets
import FlipbookCore
import FlipbookPlatform

/// The SVG and Lottie files of a scene. Each is read once.
package final class DrawingLibrary: Sendable {
  let fonts: FontLibrary
  let images: ImageLibrary
  let root: Root
  private let drawings: Memo<SVGDrawing>
  private let animations: Memo<LottieAnimation>
  private let textures: Memo<Bitmap> = Memo()

  package init(fonts: FontLibrary, images: ImageLibrary, root: Root, after earlier: DrawingLibrary? = nil) {
    (self.fonts, self.images, self.root) = (fonts, images, root)
    let same = earlier?.fonts.fontFiles == fonts.fontFiles ? earlier : nil
    (drawings, animations) = (Memo(after: same?.drawings), Memo(after: same?.animations))
  }

  package var loadedPaths: [String] {
    animations.values.flatMap(\.paths) + animations.names.map { String($0.prefix { $0 != "\0" }) }
  }

  package func drawing(of document: MarkupDocument) throws(Diagnostic) -> SVGDrawing {
    try drawings.value(for: document.file.path) { () throws(Diagnostic) in
      try diagnosing { try SVGLowering(document, self).drawing() }
    }
  }

  /// `name` picks one of several animations in an archive.
  package func animation(at path: String, named name: String? = nil) throws(Diagnostic) -> LottieAnimation {
    try animations.value(for: path + "\0" + (name ?? "")) { () throws(Diagnostic) in
      try diagnosing { try LottieFile(path: path, name: name, self).animation() }
    }
  }

  /// Any picture as a shader reads it: the first frame of an animation, and an SVG at its natural size.
  package func texture(at path: String) throws(Diagnostic) -> Bitmap {
    guard case .markup(let document) = try images.picture(at: path) else { return try images.image(at: path) }
    return try textures.value(for: path) { () throws(Diagnostic) in
      try diagnosing {
        let drawing = try drawing(of: document)
        try drawing.omissions.require(ignoring: [], in: path)
        let whole = Rect(origin: .zero, size: drawing.size)
        try document.file.checkSize(width: Int(whole.width.rounded(.up)), height: Int(whole.height.rounded(.up)))
        let window = PixelWindow(whole, width: whole.width, height: whole.height, longestSide: .infinity)
        let painter = LayerPainter(
          toPoints: drawing.toNatural, toPixels: drawing.toNatural.then(window.toPixels), pixelSize: window.size)
        return Bitmap(try window.frame(of: painter.paint(drawing.layer).transformed(by: drawing.toNatural)))
      }
    }
  }

  /// A picture inside another file, from its top left, with what is missing from it.
  func embedded(_ picture: LoadedImage, within outer: SVGLowering? = nil) throws -> EmbeddedPicture {
    guard case .markup(let document) = picture else {
      let bitmap = try images.bitmap(of: picture)
      return EmbeddedPicture(
        layer: .picture(bitmap, Rect(origin: .zero, size: picture.size)), size: picture.size, digest: bitmap.digest)
    }
    let drawing = try SVGLowering(document, self, within: outer).drawing()
    return EmbeddedPicture(
      layer: .clip(Path(Rect(origin: .zero, size: drawing.size)), drawing.layer.transformed(by: drawing.toNatural)),
      size: drawing.size, digest: drawing.digest, omissions: drawing.omissions)
  }

  private func diagnosing<Value>(_ body: () throws -> Value) throws(Diagnostic) -> Value {
    do { return try body() } catch {
      throw error as? Diagnostic ?? Diagnostic(rule: "internal-error", "\(error)", hint: "report this")
    }
  }
}

struct EmbeddedPicture: Sendable {
  let layer: VectorLayer
  let size: Size
  let digest: Digest
  var omissions: [Omission] = []
}
