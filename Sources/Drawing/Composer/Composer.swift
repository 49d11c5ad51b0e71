import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// The CPU back end. It plans a picture as draws in pixels, then paints them in bands that stay in the cache.
package final class Composer: RenderBackend {
  let cache: ContentCache
  private let pool: BufferPool = BufferPool()
  private let rasterizer: Rasterizer

  /// `cacheBudget` is the bytes kept from one frame to the next.
  package init(cacheBudget: Int) {
    cache = ContentCache(budget: cacheBudget)
    rasterizer = Rasterizer(pool: pool)
  }

  package func render(_ picture: Picture, into frame: inout Frame) throws {
    try render(picture, into: &frame, lanes: NativeLanes.self)
  }

  /// Neither the lanes nor the size of a band has any effect on the bytes.
  func render<L: Lanes>(_ picture: Picture, into frame: inout Frame, lanes: L.Type, bandPixels: Int = 32768) throws {
    precondition(frame.width == picture.width && frame.height == picture.height)
    guard !frame.pixels.isEmpty else { return }
    defer {
      cache.trim()
      pool.trim()
    }
    let draws = try Planner.plan(picture, cache: cache)
    let painter = Painter<L>(
      pool: pool, rasterizer: rasterizer, cache: cache, bandPixels: bandPixels,
      isOnOpaque: picture.background.alpha >= 1)
    let canvas = PixelRect(minX: 0, minY: 0, maxX: picture.width, maxY: picture.height)
    let background = Array(draws.prefix(picture.background.alpha > 0 ? 1 : 0))
    let busy = draws.dropFirst(background.count).bounds.intersection(canvas)
    frame.pixels.withUnsafeMutableBytes { bytes in
      func paint(_ draws: [Draw], over area: PixelRect) {
        painter.paintBands(draws, over: area) { ByteConversion<L>.write($0, of: canvas, to: bytes, straight: true) }
      }
      // Bare background is one colour, and copying it costs less than painting it.
      if busy != canvas {
        paint(background, over: PixelRect(columns: canvas.columns, rows: 0..<1))
        ByteConversion<L>.repeatTopRow(of: canvas, around: busy, in: bytes)
      }
      paint(draws, over: busy)
    }
    if let fault = painter.fault { throw fault }
  }
}
