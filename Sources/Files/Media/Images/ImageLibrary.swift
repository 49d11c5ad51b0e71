import FlipbookCore
import FlipbookPlatform

/// The pictures that a scene draws, each decoded once.
package final class ImageLibrary: Sendable {
  private let bitmaps: Memo<Bitmap> = Memo()

  package init() {}

  package func image(at path: String) throws(Diagnostic) -> Bitmap {
    try bitmaps.value(for: path) { () throws(Diagnostic) in
      let file = ImageFile(path: path, bytes: try readFile(at: path))
      let hint = "convert it to PNG, as with `ffmpeg -i FILE image.png`"
      switch file.format {
      case .png: return try decodePNG(file)
      case .some(let other): throw file.failure("it holds \(other.rawValue), and only PNG is read", hint: hint)
      case nil: throw file.failure(file.bytes.isEmpty ? "it is empty" : "it is not a PNG file", hint: hint)
      }
    }
  }
}
