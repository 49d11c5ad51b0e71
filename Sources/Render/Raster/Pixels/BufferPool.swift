/// Lends memory, and keeps what comes back for as long as frames go on using it.
package final class BufferPool {
  package struct Buffer {
    package let start: UnsafeMutableRawPointer
    fileprivate let sizeClass: Int
  }

  /// A stack of free buffers, each of which begins with the address of the next.
  private struct Shelf {
    var top: UnsafeMutableRawPointer?
    var count: Int = 0
    /// The fewest that it has held since the last `trim`.
    var unused: Int = 0

    mutating func push(_ start: UnsafeMutableRawPointer) {
      start.storeBytes(of: top, as: UnsafeMutableRawPointer?.self)
      top = start
      count = count + 1
    }

    mutating func pop() -> UnsafeMutableRawPointer? {
      guard let start = top else { return nil }
      (top, count, unused) = (start.load(as: UnsafeMutableRawPointer?.self), count - 1, min(unused, count - 1))
      return start
    }
  }

  private let shelves: UnsafeMutableBufferPointer<Shelf> = .allocate(capacity: 64)

  package init() { shelves.initialize(repeating: Shelf()) }

  deinit {
    for index in shelves.indices { while let start = shelves[index].pop() { start.deallocate() } }
    shelves.deallocate()
  }

  /// The contents are arbitrary. Sizes round up to a power of two, which is free: untouched pages take no memory.
  package func take(byteCount: Int) -> Buffer {
    let sizeClass = Int.bitWidth - max(byteCount - 1, 1023).leadingZeroBitCount
    let start = shelves[sizeClass].pop() ?? .allocate(byteCount: 1 << sizeClass, alignment: 64)
    return Buffer(start: start, sizeClass: sizeClass)
  }

  package func giveBack(_ buffer: Buffer) { shelves[buffer.sizeClass].push(buffer.start) }

  package func takeSurface(_ bounds: PixelRect, planes: Int = 4) -> (surface: Surface, buffer: Buffer) {
    let buffer = take(byteCount: Surface.byteCount(bounds, planes: planes))
    return (Surface(bounds, planes: planes, in: buffer.start), buffer)
  }

  /// Frees what nobody took since the last call.
  package func trim() {
    for index in shelves.indices {
      for _ in 0..<shelves[index].unused { shelves[index].pop()?.deallocate() }
      shelves[index].unused = shelves[index].count
    }
  }
}
