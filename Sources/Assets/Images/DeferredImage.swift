import FlipbookCore
import FlipbookPlatform
import Synchronization

/// A still picture whose pixels are decoded when it is shown, and let go when newer ones need the room.
package final class DeferredImage: Sendable {
  package let size: Size
  package let digest: Digest
  private let path: String
  private let page: Int
  private let recent: RecentBitmaps
  /// Threads that reach the picture together decode it once.
  private let decoding: Mutex<Void> = Mutex(())

  init(_ file: ImageFile, size: Size, recent: RecentBitmaps) {
    self.size = size
    self.recent = recent
    digest = file.digest
    path = file.path
    page = file.page
  }

  package func bitmap() throws(Diagnostic) -> Bitmap {
    try decoding.withLock { _ throws(Diagnostic) in
      if let known = recent.find(digest) { return known }
      let file = ImageFile(path: path, bytes: try readFile(at: path), page: page)
      guard file.digest == digest, case .still(let bitmap) = try file.decode(keeping: recent) else {
        throw file.failure("it has changed since the scene was loaded", hint: "start again")
      }
      recent.keep(bitmap, for: digest)
      return bitmap
    }
  }
}
