/// Lends memory, and keeps what comes back for as long as frames go on using it.
package final class BufferPool {
  package struct Buffer {
    package let start: UnsafeMutableRawPointer
    fileprivate let sizeClass: Int
  }

  private struct Shelf {
    var free: [UnsafeMutableRawPointer] = []
    /// How many of the first have lain there since the last `trim`.
    var unused: Int = 0
  }

  private var shelves: [Shelf] = Array(repeating: Shelf(), count: 64)

  package init() {}

  deinit {
    for shelf in shelves { for start in shelf.free { start.deallocate() } }
  }

  /// The contents are arbitrary. Sizes round up to a power of two, which is free: untouched pages take no memory.
  package func take(byteCount: Int) -> Buffer {
    let sizeClass = Int.bitWidth - max(byteCount - 1, 1023).leadingZeroBitCount
    let start = shelves[sizeClass].free.popLast() ?? .allocate(byteCount: 1 << sizeClass, alignment: 64)
    shelves[sizeClass].unused = min(shelves[sizeClass].unused, shelves[sizeClass].free.count)
    return Buffer(start: start, sizeClass: sizeClass)
  }

  package func giveBack(_ buffer: Buffer) { shelves[buffer.sizeClass].free.append(buffer.start) }

  package func takeSurface(_ bounds: PixelRect, planes: Int = 4) -> (surface: Surface, buffer: Buffer) {
    let buffer = take(byteCount: Surface.byteCount(bounds, planes: planes))
    return (Surface(bounds, planes: planes, in: buffer.start), buffer)
  }

  /// Frees what nobody took since the last call.
  package func trim() {
    for index in shelves.indices {
      for start in shelves[index].free.prefix(shelves[index].unused) { start.deallocate() }
      shelves[index].free.removeFirst(shelves[index].unused)
      shelves[index].unused = shelves[index].free.count
    }
  }
}
