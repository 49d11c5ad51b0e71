import FlipbookRaster

/// What one thread works with from frame to frame.
final class ThreadScratch {
  let pool: BufferPool = BufferPool()
  let clock: ViewClock = ViewClock()
  let rasterizer: Rasterizer
  let glyphMasks: GlyphMasks
  private var frames: Int = 0

  init() {
    rasterizer = Rasterizer(pool: pool)
    glyphMasks = GlyphMasks(rasterizer: rasterizer)
  }

  /// Memory that went back to the system costs an error for each page when it is wanted again, and handing it back
  /// interrupts every other thread. So a buffer outlasts a short pause in its use.
  func endFrame() {
    rasterizer.endFrame()
    frames += 1
    if frames % 32 == 0 { pool.trim() }
  }
}
