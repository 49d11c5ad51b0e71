import FlipbookCore

/// The coverage of a whole small shape in a buffer of the pool, from the first band that needs it to the last.
struct HeldCoverage: CoverageWriter {
  /// One block with shares, or solid ones, counted from the top left of the bounds.
  private struct Run {
    var y: Int16
    var minX: Int16
    var maxX: Int16
    var isSolid: Bool
  }

  let digest: Digest
  let buffer: BufferPool.Buffer
  let byteCount: Int
  private let left: Int
  private let top: Int
  /// Where each row begins in `runs`, and where the last ends.
  private let rowStarts: UnsafeMutablePointer<Int32>
  private let runs: UnsafeMutablePointer<Run>
  private let shares: UnsafeMutablePointer<Words>
  private var count: Int = 0

  /// Empty, with room for so many blocks and a solid run before each. The start of the buffer is left free for itself.
  @inline(__always) init(of shape: Shape, blocks: Int, pool: BufferPool) {
    let rowsOffset = MemoryLayout<HeldCoverage>.stride
    let runsOffset = (rowsOffset + (shape.bounds.height + 1) * 4 + 7) & ~7
    let sharesOffset = (runsOffset + blocks * 2 * MemoryLayout<Run>.stride + 31) & ~31
    digest = shape.digest
    left = shape.bounds.minX
    top = shape.bounds.minY
    byteCount = sharesOffset + blocks * 64
    buffer = pool.take(byteCount: byteCount)
    rowStarts = (buffer.start + rowsOffset).assumingMemoryBound(to: Int32.self)
    runs = (buffer.start + runsOffset).assumingMemoryBound(to: Run.self)
    shares = (buffer.start + sharesOffset).assumingMemoryBound(to: Words.self)
    rowStarts[0] = 0
  }

  /// A clear block is written and then left out, which is quicker than a branch.
  @inline(__always) mutating func add(_ block: Words, isClear: Bool, y: Int, x: Int) {
    (shares[count], runs[count]) = (block, run(y: y, from: x, to: x &+ 16, isSolid: false))
    count &+= isClear ? 0 : 1
  }

  /// Short steps mark every block that an edge crosses, so the stretches between are solid or clear.
  @inline(__always) mutating func addEven(_ block: Words, y: Int, from: Int, to: Int) {
    runs[count] = run(y: y, from: from, to: to, isSolid: true)
    count &+= block[0] == 0 ? 0 : 1
  }

  @inline(__always) func endRow(_ y: Int) { rowStarts[y &- top &+ 1] = Int32(truncatingIfNeeded: count) }

  /// The shares are copied too, since the spans may be in use for longer than this is held.
  @inline(__always) func copy(into writer: inout SpanWriter) {
    let region = writer.region
    for index in Int(rowStarts[region.minY &- top])..<Int(rowStarts[region.maxY &- top]) {
      let run = runs[index]
      let y = top &+ Int(run.y)
      let x = left &+ Int(run.minX)
      if run.isSolid {
        writer.addEven(.unit, y: y, from: x, to: left &+ Int(run.maxX))
      } else {
        writer.add(shares[index], isClear: false, y: y, x: x)
      }
    }
  }

  @inline(__always) private func run(y: Int, from: Int, to: Int, isSolid: Bool) -> Run {
    Run(
      y: Int16(truncatingIfNeeded: y &- top), minX: Int16(truncatingIfNeeded: from &- left),
      maxX: Int16(truncatingIfNeeded: to &- left), isSolid: isSolid)
  }
}

/// The small shapes that bands are part of the way through. A shape that finds no room is worked out for each band.
struct HeldShapes: ~Copyable {
  private static var slotCount: Int { 8192 }
  private static var byteLimit: Int { 16 << 20 }

  private let slots: UnsafeMutableBufferPointer<UnsafeMutablePointer<HeldCoverage>?> = .allocate(capacity: slotCount)
  private(set) var byteCount: Int = 0

  init() { slots.initialize(repeating: nil) }

  deinit { slots.deallocate() }

  /// Takes out the shape's coverage, if it is held.
  @inline(__always) mutating func take(_ digest: Digest) -> HeldCoverage? {
    guard let held = slots[Self.slot(of: digest)]?.pointee, held.digest == digest else { return nil }
    slots[Self.slot(of: digest)] = nil
    byteCount = byteCount &- held.byteCount
    return held
  }

  @inline(__always) mutating func hold(_ held: HeldCoverage, pool: BufferPool) {
    guard slots[Self.slot(of: held.digest)] == nil, byteCount &+ held.byteCount <= Self.byteLimit else {
      return pool.giveBack(held.buffer)
    }
    slots[Self.slot(of: held.digest)] = held.buffer.start.initializeMemory(as: HeldCoverage.self, to: held)
    byteCount &+= held.byteCount
  }

  mutating func removeAll(to pool: BufferPool) {
    guard byteCount > 0 else { return }
    for case let held? in slots { pool.giveBack(held.pointee.buffer) }
    slots.update(repeating: nil)
    byteCount = 0
  }

  @inline(__always) private static func slot(of digest: Digest) -> Int {
    Int(truncatingIfNeeded: digest.low) & (slotCount - 1)
  }
}
