import FlipbookCore
import FlipbookPlatform
import Synchronization

/// What an image file holds.
package enum LoadedImage: Sendable {
  case still(Bitmap)
  case deferred(DeferredImage)
  case animated(AnimatedImage)
  case vector(VectorImage)
  case markup(MarkupDocument)

  /// In pixels, the right way up. Markup has a size only as a drawing.
  package var size: Size {
    switch self {
    case .still(let bitmap): Size(width: Double(bitmap.width), height: Double(bitmap.height))
    case .deferred(let image): image.size
    case .animated(let animation): animation.size
    case .vector(let drawing): drawing.size
    case .markup: .zero
    }
  }

  package var digest: Digest {
    switch self {
    case .still(let bitmap): bitmap.digest
    case .deferred(let image): image.digest
    case .animated(let animation): animation.digest
    case .vector(let drawing): drawing.digest
    case .markup(let document): document.digest
    }
  }
}

/// The pictures that a scene draws. The first stay decoded, and those beyond a budget are decoded as they are shown.
package final class ImageLibrary: Sendable {
  private static let memory: Int = Machine.memoryLimit

  private let pictures: Memo<LoadedImage>
  private let bitmaps: Memo<Bitmap>
  private let rasters: RecentBitmaps
  private let photos: RecentBitmaps
  /// The pixels that one picture may have. Textures take from it, since they are kept for as long as the scene.
  private let room: Mutex<Int>
  /// The bytes of further pictures that may stay decoded.
  private let budget: Mutex<Int>
  private let hasDeferred: Atomic<Bool> = Atomic(false)

  package convenience init(after earlier: ImageLibrary? = nil) { self.init(after: earlier, memory: Self.memory) }

  init(after earlier: ImageLibrary?, memory: Int) {
    room = Mutex(memory / 2 / 4)
    budget = Mutex(min(64 << 20, memory / 8))
    photos = earlier?.photos ?? RecentBitmaps(budget: max(100 << 20, min(Machine.coreCount * (25 << 20), memory / 8)))
    pictures = Memo(after: earlier?.pictures)
    bitmaps = Memo(after: earlier?.bitmaps)
    rasters = earlier?.rasters ?? RecentBitmaps(budget: 64 << 20)
  }

  /// Whether any picture so far is decoded only when it is shown.
  package var defersPictures: Bool { hasDeferred.load(ordering: .relaxed) }

  package var loadedPaths: [String] { pictures.names.map { String($0.prefix { $0 != "\0" }) } + bitmaps.names }

  package func picture(at path: String, page: Int = 1) throws(Diagnostic) -> LoadedImage {
    try pictures.value(for: page == 1 ? path : "\(path)\0\(page)") { () throws(Diagnostic) in
      let file = ImageFile(path: path, bytes: try readFile(at: path), room: room.withLock { $0 }, page: page)
      func takes(_ size: Size) -> Bool {
        budget.withLock { left in
          guard 4 * size.width * size.height <= Double(left) else { return false }
          left -= Int(4 * size.width * size.height)
          return true
        }
      }
      // Other formats have no quick check, so they are decoded now, to report a damaged one before the first frame.
      let known = page == 1 ? try sizeOfWholeJPEG(file) : nil
      if let known, known.width * known.height > DeferredImage.leastReducedArea || !takes(known) {
        return deferred(file, size: known, isJPEG: true)
      }
      let picture = try file.decode(keeping: rasters)
      guard case .still(let bitmap) = picture, known == nil, !takes(picture.size) else { return picture }
      photos.keep(bitmap, for: file.digest)
      return deferred(file, size: picture.size, isJPEG: false)
    }
  }

  private func deferred(_ file: ImageFile, size: Size, isJPEG: Bool) -> LoadedImage {
    hasDeferred.store(true, ordering: .relaxed)
    return .deferred(DeferredImage(file, size: size, isJPEG: isJPEG, recent: photos))
  }

  /// One that another file holds. `name` is for errors.
  package func picture(of bytes: [UInt8], named name: String) throws(Diagnostic) -> LoadedImage {
    let picture = try ImageFile(path: name, bytes: bytes, room: room.withLock { $0 }).decode(keeping: rasters)
    room.withLock { $0 -= Int(picture.size.width * picture.size.height) }
    return picture
  }

  package func image(at path: String) throws(Diagnostic) -> Bitmap {
    try bitmaps.value(for: path) { () throws(Diagnostic) in
      let picture = try picture(at: path)
      if case .deferred(let image) = picture {
        let left = room.withLock { room in
          room -= Int(image.size.width * image.size.height)
          return room
        }
        guard left >= 0 else {
          throw ImageFile(path: path, bytes: []).lackOfMemory(for: "\(Int(image.size.width))×\(Int(image.size.height))")
        }
      }
      return try bitmap(of: picture)
    }
  }

  /// The first frame of an animation, and a page at its natural size.
  package func bitmap(of picture: LoadedImage) throws(Diagnostic) -> Bitmap {
    switch picture {
    case .still(let bitmap): return bitmap
    case .deferred(let image): return try image.bitmap()
    case .animated(let animation): return try animation.frame(at: 0)
    case .vector(let drawing):
      let whole = Size(width: drawing.size.width.rounded(.up), height: drawing.size.height.rounded(.up))
      return try drawing.bitmap(of: Rect(origin: .zero, size: whole), stretchedTo: whole)
    case .markup(let document): throw document.file.failure("an SVG cannot be used here", hint: "export a PNG")
    }
  }
}
