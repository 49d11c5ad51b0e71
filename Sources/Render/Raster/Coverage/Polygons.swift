/// Closed polygons in one list of points. It is filled and emptied for shape after shape, and unlike an array it does
/// not ask at every point whether its memory is shared.
@usableFromInline package final class Polygons {
  @usableFromInline @exclusivity(unchecked) var memory: UnsafeMutablePointer<Vector> = .allocate(capacity: 256)
  @usableFromInline @exclusivity(unchecked) var capacity: Int = 256
  @usableFromInline @exclusivity(unchecked) var count: Int = 0
  /// Where each polygon ends.
  @exclusivity(unchecked) private(set) var ends: [Int] = []

  package init() {}

  deinit { memory.deallocate() }

  /// Lends the points to be read or moved.
  @inlinable @inline(__always)
  package func withPoints<Result>(_ body: (UnsafeMutableBufferPointer<Vector>) -> Result) -> Result {
    withExtendedLifetime(self) { body(UnsafeMutableBufferPointer(start: memory, count: count)) }
  }

  @inline(__always) package func forEachPolygon(_ body: (UnsafeMutableBufferPointer<Vector>) -> Void) {
    var start = 0
    for end in ends {
      body(UnsafeMutableBufferPointer(start: memory + start, count: end &- start))
      start = end
    }
  }

  @inlinable @inline(__always) package func add(_ point: Vector) { add(count: 1) { _ in point } }

  @inlinable @inline(__always) package func add(count more: Int, _ point: (_ index: Int) -> Vector) {
    let start = count
    if start &+ more > capacity { grow(by: more) }
    let room = memory + start
    for index in 0..<more { room[index] = point(index) }
    count = start &+ more
  }

  package func add(_ points: [Vector]) { add(count: points.count) { points[$0] } }

  /// Ends the polygon that points were last added to.
  package func close() {
    if count > ends.last ?? 0 { ends.append(count) }
  }

  package func removeAll() {
    count = 0
    while !ends.isEmpty { ends.removeLast() }
  }

  @usableFromInline @inline(never) func grow(by more: Int) {
    capacity = (count + more) * 2
    let larger = UnsafeMutablePointer<Vector>.allocate(capacity: capacity)
    larger.moveInitialize(from: memory, count: count)
    memory.deallocate()
    memory = larger
  }
}
