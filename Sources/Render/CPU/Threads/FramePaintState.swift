import FlipbookCore
import FlipbookPlatform
import FlipbookRaster
import Synchronization

/// What the painters of one frame have in common, one on each thread.
final class FramePaintState: @unchecked Sendable {
  let size: Int
  let cache: ContentCache
  let bandPixels: Int
  let isOnOpaque: Bool
  private let lock: Mutex<Void> = Mutex(())
  private var jobs: [ObjectIdentifier: AnyObject] = [:]

  init(size: Int, cache: ContentCache, bandPixels: Int, isOnOpaque: Bool) {
    self.size = size
    self.cache = cache
    self.bandPixels = bandPixels
    self.isOnOpaque = isOnOpaque
  }

  /// The job of painting a layer, which the first to ask for it sets up.
  func job<Job: AnyObject>(for layer: AnyObject, setUp: () -> Job) -> Job {
    lock.locked {
      if let job = jobs[ObjectIdentifier(layer)] as? Job { return job }
      let job = setUp()
      jobs[ObjectIdentifier(layer)] = job
      return job
    }
  }

  /// The cache's key for painted pixels, whose dither depends on the canvas.
  func key(for digest: Digest) -> Digest { Digest(of: isOnOpaque ? .layerOnOpaque : .layerOnClear) { $0.add(digest) } }

  /// The area cut across into enough pieces to keep all threads busy.
  func pieces(of area: PixelRect) -> [PixelRect] {
    guard size > 1, !area.isEmpty else { return [area] }
    let height = max(area.height / (4 * size), bandPixels / area.width, min(bandPixels, 32))
    return stride(from: area.minY, to: area.maxY, by: height).map {
      PixelRect(columns: area.columns, rows: $0..<min($0 + height, area.maxY))
    }
  }

  /// Runs `body` once for each member, the first on this thread. If a thread cannot be had the others do its work.
  func run(_ body: (_ member: Int) -> Void) {
    guard size > 1 else { return body(0) }
    withoutActuallyEscaping(body) { body in
      let work = Unchecked(value: body)
      let threads = (1..<size).compactMap { member in try? DeepThread.worker { work.value(member) } }
      body(0)
      for thread in threads { thread.join() }
    }
  }
}
