import FlipbookCore
import Synchronization

/// A file that can be drawn at any size.
protocol VectorSource: Sendable {
  var size: Size { get }
  /// In pixels.
  var largestSide: Double { get }

  /// A part of the picture as it is at the size `whole`. Both are in whole pixels.
  func draw(_ window: Rect, stretchedTo whole: Size) throws(Diagnostic) -> Bitmap
}

/// An SVG or a page of a PDF, which is drawn anew for each size that it is wanted at.
package final class VectorImage: Sendable {
  package let digest: Digest
  private let source: any VectorSource
  private let rasters: RecentBitmaps
  /// Threads tend to want the same size at once, and only one need draw it.
  private let drawing: Mutex<Void> = Mutex(())

  init(_ source: any VectorSource, digest: Digest, rasters: RecentBitmaps) {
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
