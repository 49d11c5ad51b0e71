import FlipbookCore
import FlipbookPlatform
import Synchronization

/// What an image file holds.
package enum LoadedImage: Sendable {
  case still(Bitmap)
  case animated(AnimatedImage)
  case vector(VectorImage)

  /// In pixels, the right way up.
  package var size: Size {
    switch self {
    case .still(let bitmap): Size(width: Double(bitmap.width), height: Double(bitmap.height))
    case .animated(let animation): animation.size
    case .vector(let drawing): drawing.size
    }
  }

  package var digest: Digest {
    switch self {
    case .still(let bitmap): bitmap.digest
    case .animated(let animation): animation.digest
    case .vector(let drawing): drawing.digest
    }
  }
}

/// The pictures that a scene draws, each read once.
package final class ImageLibrary: Sendable {
  private static let memory: Int = Machine.memoryLimit

  private let pictures: Memo<LoadedImage>
  private let bitmaps: Memo<Bitmap>
  private let rasters: RecentBitmaps
  /// The pixels that it may still decode. Each picture is kept for as long as the scene.
  private let room: Mutex<Int>

  package convenience init(after earlier: ImageLibrary? = nil) { self.init(after: earlier, memory: Self.memory) }

  init(after earlier: ImageLibrary?, memory: Int) {
    room = Mutex(memory / 2 / 4)
    pictures = Memo(after: earlier?.pictures)
    bitmaps = Memo(after: earlier?.bitmaps)
    rasters = earlier?.rasters ?? RecentBitmaps(budget: 64 << 20)
  }

  package var loadedPaths: [String] { pictures.names.map { String($0.prefix { $0 != "\0" }) } + bitmaps.names }

  package func picture(at path: String, page: Int = 1) throws(Diagnostic) -> LoadedImage {
    try pictures.value(for: page == 1 ? path : "\(path)\0\(page)") { () throws(Diagnostic) in
      let file = ImageFile(path: path, bytes: try readFile(at: path), room: room.withLock { $0 }, page: page)
      let picture = try file.decode(keeping: rasters)
      if case .still(let bitmap) = picture { room.withLock { $0 -= bitmap.width * bitmap.height } }
      return picture
    }
  }

  /// The first frame of an animation, and an SVG at its natural size.
  package func image(at path: String) throws(Diagnostic) -> Bitmap {
    try bitmaps.value(for: path) { () throws(Diagnostic) in
      switch try picture(at: path) {
      case .still(let bitmap): return bitmap
      case .animated(let animation): return try animation.frame(at: 0)
      case .vector(let drawing):
        let whole = Size(width: drawing.size.width.rounded(.up), height: drawing.size.height.rounded(.up))
        return try drawing.bitmap(of: Rect(origin: .zero, size: whole), stretchedTo: whole)
      }
    }
  }
}
