import FlipbookRaster

/// Narrows a long list of draws to those in some rows, so that each band need not look at all the others.
struct NearbyDraws {
  /// A multiple of the height of strips, which span all columns.
  private static var height: Int { 64 }

  private let all: UnsafeBufferPointer<Draw>
  /// Copies of their bits alone, which own nothing: counting references would cost as much as is saved.
  private let near: UnsafeMutablePointer<Draw>
  private var count: Int = 0
  private var window: PixelRect = .empty

  /// Both the list and the painter must outlast it.
  init(_ all: UnsafeBufferPointer<Draw>, for painter: Painter<some Lanes>) {
    self.all = all
    near = painter.keptMemory(byteCount: all.count * MemoryLayout<Draw>.stride).assumingMemoryBound(to: Draw.self)
  }

  /// In their order, until the next call. Areas that follow each other down the canvas share the work.
  mutating func draws(for area: PixelRect) -> UnsafeBufferPointer<Draw> {
    guard all.count > 64, let first = all.baseAddress else { return all }
    if !window.contains(area) {
      let rows = area.minY & -Self.height..<(area.maxY + Self.height - 1) & -Self.height
      window = PixelRect(columns: -1 << 40..<1 << 40, rows: rows)
      count = 0
      for index in all.indices where all[index].bounds.overlaps(window) {
        UnsafeMutableRawPointer(near + count).copyMemory(from: first + index, byteCount: MemoryLayout<Draw>.stride)
        count += 1
      }
    }
    return UnsafeBufferPointer(start: near, count: count)
  }
}
