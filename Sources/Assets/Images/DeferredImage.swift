import FlipbookCore
import FlipbookPlatform
import Synchronization

/// A still picture whose pixels are decoded when it is shown, and let go when newer ones need the room.
package final class DeferredImage: Sendable {
  /// A JPEG with more pixels is decoded at the size that it is shown in. This depends on the file alone, so that a
  /// picture looks the same whichever were loaded before it.
  static let leastReducedArea: Double = 4_000_000

  package let size: Size
  package let digest: Digest
  private let path: String
  private let page: Int
  private let isReducible: Bool
  private let recent: RecentBitmaps
  /// Whether it is known to decode. Threads that reach the picture together wait here, and decode it once.
  private let isVerified: Mutex<Bool>

  /// A JPEG comes here unread, and any other format once it has been decoded.
  init(_ file: ImageFile, size: Size, isJPEG: Bool, recent: RecentBitmaps) {
    self.size = size
    self.recent = recent
    digest = file.digest
    path = file.path
    page = file.page
    isReducible = isJPEG && size.width * size.height > Self.leastReducedArea
    isVerified = Mutex(!isJPEG)
  }

  /// The greatest of 1, 2, 4 and 8 by which it can be divided and still have `pixels` across and down.
  package func divisor(toCover pixels: Size) -> Int {
    guard isReducible else { return 1 }
    return [8, 4, 2].first { divisor in
      [(size.width, pixels.width), (size.height, pixels.height)].allSatisfy { own, wanted in
        // A rest would make the last pixel reach beyond the picture, and shift all the others.
        Int(own).isMultiple(of: divisor) && own / Double(divisor) >= wanted
      }
    } ?? 1
  }

  package func bitmap(dividedBy divisor: Int = 1) throws(Diagnostic) -> Bitmap {
    let key = divisor == 1 ? digest : digest.adding(divisor)
    if let known = recent[key] { return known }
    return try isVerified.withLock { isVerified throws(Diagnostic) in
      if let known = recent[key] { return known }
      let bitmap = try decode(dividedBy: divisor)
      recent.keep(bitmap, for: key)
      isVerified = true
      return bitmap
    }
  }

  /// Throws what decoding it would, at a part of the cost.
  package func verify() throws(Diagnostic) {
    try isVerified.withLock { isVerified throws(Diagnostic) in
      if !isVerified { _ = try decode(dividedBy: 8) }
      isVerified = true
    }
  }

  private func decode(dividedBy divisor: Int) throws(Diagnostic) -> Bitmap {
    let file = ImageFile(path: path, bytes: try readFile(at: path), page: page)
    if file.digest == digest {
      if divisor > 1 { return try decodeJPEG(file, dividedBy: divisor) }
      if case .still(let bitmap) = try file.decode(keeping: recent) { return bitmap }
    }
    throw file.failure("it has changed since the scene was loaded", hint: "start again")
  }
}
