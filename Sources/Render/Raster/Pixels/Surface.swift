/// A view of borrowed memory as pixels. Each row holds its planes one after another: red, green, blue and alpha, or
/// alpha alone. A block can be read or written at any column, even where it runs past the last.
@usableFromInline package struct Surface {
  @usableFromInline package struct Row {
    /// Where column 0 of the first plane would be.
    @usableFromInline let origin: UnsafeMutablePointer<Int16>
    @usableFromInline let planeStride: Int

    @inlinable @inline(__always) init(origin: UnsafeMutablePointer<Int16>, planeStride: Int) {
      self.origin = origin
      self.planeStride = planeStride
    }

    @inlinable @inline(__always) package func address(_ x: Int, plane: Int = 0) -> UnsafeMutablePointer<Int16> {
      origin + (plane &* planeStride &+ x)
    }

    @inlinable @inline(__always) package func load<L>(_ x: Int) -> Block<L> {
      Block(
        Words(at: address(x)), Words(at: address(x, plane: 1)), Words(at: address(x, plane: 2)),
        Words(at: address(x, plane: 3)))
    }

    @inlinable @inline(__always) package func store<L>(_ block: Block<L>, at x: Int) {
      block.red.store(at: address(x))
      block.green.store(at: address(x, plane: 1))
      block.blue.store(at: address(x, plane: 2))
      block.alpha.store(at: address(x, plane: 3))
    }
  }

  @usableFromInline var first: UnsafeMutablePointer<Int16>
  @usableFromInline let planeStride: Int
  @usableFromInline package let rowStride: Int
  package private(set) var planes: Int
  /// Moving the top left corner moves the pixels with it.
  @usableFromInline package var bounds: PixelRect

  package init(_ bounds: PixelRect, planes: Int, in memory: UnsafeMutableRawPointer) {
    first = memory.assumingMemoryBound(to: Int16.self)
    self.bounds = bounds
    self.planes = planes
    planeStride = Self.planeStride(width: bounds.width)
    rowStride = planeStride * planes
  }

  package static func byteCount(_ bounds: PixelRect, planes: Int) -> Int {
    planeStride(width: bounds.width) * planes * bounds.height * 2
  }

  /// An odd number of cache lines, so that the rows of a column do not compete for one set of the cache.
  private static func planeStride(width: Int) -> Int { (width + 15 + 31) & ~31 | 32 }

  @inlinable @inline(__always) package subscript(y: Int) -> Row {
    Row(origin: first + ((y &- bounds.minY) &* rowStride &- bounds.minX), planeStride: planeStride)
  }

  /// The same memory, seen as its alpha alone.
  package var alphaPlane: Surface {
    var view = self
    view.first += (planes - 1) * planeStride
    view.planes = 1
    return view
  }

  /// The same memory, seen as a part of it.
  package func cropped(to part: PixelRect) -> Surface {
    var view = self
    view.first = self[part.minY].address(part.minX)
    view.bounds = part
    return view
  }
}
