import FlipbookCore
import Synchronization

/// Keeps the bitmaps that were used last, within a budget of bytes. The very last is kept whatever its size.
final class RecentBitmaps: Sendable {
  private struct Contents {
    var entries: [Digest: (bitmap: Bitmap, lastUse: Int)] = [:]
    var byteCount: Int = 0
    var clock: Int = 0
  }

  private let budget: Int
  private let contents: Mutex<Contents> = Mutex(Contents())

  init(budget: Int) { self.budget = budget }

  func find(_ key: Digest) -> Bitmap? {
    contents.withLock { contents in
      contents.clock += 1
      let now = contents.clock
      contents.entries[key]?.lastUse = now
      return contents.entries[key]?.bitmap
    }
  }

  func keep(_ bitmap: Bitmap, for key: Digest) {
    contents.withLock { contents in
      guard contents.entries[key] == nil else { return }
      contents.byteCount += bitmap.pixels.count
      while contents.byteCount > budget, let oldest = contents.entries.min(by: { $0.value.lastUse < $1.value.lastUse })
      {
        contents.byteCount -= oldest.value.bitmap.pixels.count
        contents.entries[oldest.key] = nil
      }
      contents.clock += 1
      let now = contents.clock
      contents.entries[key] = (bitmap, now)
    }
  }
}
