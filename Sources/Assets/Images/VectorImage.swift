import FlipbookCore
import Synchronization

/// A page of a PDF, which is drawn anew for each size that it is wanted at.
package final class VectorImage: Sendable {
  package let digest: Digest
  private let source: PDFPage
  private let rasters: RecentBitmaps
  /// Threads tend to want the same size at once, and only one need draw it.
  private let drawing: Mutex<Void> = Mutex(())

  init(_ source: PDFPage, digest: Digest, rasters: RecentBitmaps) {
    self.source = source
    self.digest = digest
    self.rasters = rasters
  }

  package var size: Size { source.size }
  /// In pixels.
  package var largestSide: Double { source.largestSide }

  /// A part of the picture as it is at the size `whole`. Both are in whole pixels.
  package func bitmap(of window: Rect, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap {
    let key = [window.minX, window.minY, window.width, window.height, whole.width, whole.height].reduce(digest) {
      $0.adding($1)
    }
    if let known = rasters[key] { return known }
    return try drawing.withLock { _ throws(Diagnostic) in
      if let known = rasters[key] { return known }
      let bitmap = try source.draw(window, stretchedTo: whole)
      rasters.keep(bitmap, for: key)
      return bitmap
    }
  }
}
