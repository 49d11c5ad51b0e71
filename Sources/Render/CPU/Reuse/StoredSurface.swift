import FlipbookRaster

/// A surface with memory of its own, which can outlast a frame.
final class StoredSurface: Cacheable {
  let surface: Surface
  let byteCount: Int
  private let memory: UnsafeMutableRawPointer

  init(_ bounds: PixelRect, planes: Int) {
    byteCount = Surface.byteCount(bounds, planes: planes)
    memory = .allocate(byteCount: byteCount, alignment: 64)
    surface = Surface(bounds, planes: planes, in: memory)
  }

  deinit { memory.deallocate() }
}
