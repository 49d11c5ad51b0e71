import FlipbookCore

/// The bitmaps that were used last, within a budget of bytes.
typealias RecentBitmaps = LRUCache<Digest, Bitmap>

extension RecentBitmaps {
  func keep(_ bitmap: Bitmap, for key: Digest) { keep(bitmap, for: key, cost: bitmap.pixels.count) }
}
