import FlipbookCore
import FlipbookRaster

/// A fixed pattern of just under half a level either way, so a colour that is a whole level stays as it is.
struct Dither<L: Lanes> {
  /// Over an opaque canvas the noise reaches the frame as it is. Elsewhere it would be divided by alpha.
  private let isOnOpaque: Bool
  private let pattern: UnsafePointer<Int16> = DitherPattern.values
  private var row: UnsafePointer<Int16> = DitherPattern.values

  init(isOnOpaque: Bool) { self.isOnOpaque = isOnOpaque }

  @inline(__always) mutating func start(row y: Int) {
    row = pattern + (y & (DitherPattern.side - 1)) &* DitherPattern.side
  }

  @inline(__always) func noise(at x: Int) -> Words { Words(at: row + x & (DitherPattern.side - 1)) }

  @inline(__always) func apply(toOpaque block: Block<L>, at x: Int) -> Block<L> {
    let noise = noise(at: x)
    return block + Block(noise, noise, noise, .zero)
  }

  @inline(__always) func apply(to block: Block<L>, at x: Int) -> Block<L> {
    if block.isOpaque { return apply(toOpaque: block, at: x) }
    let noise = noise(at: x)
    @inline(__always) func limited(to room: Words) -> Words { L.clamp(noise, .zero &- room, room) }
    if isOnOpaque {
      let shared = limited(to: block.alpha)
      return block + Block(shared, shared, shared, .zero)
    }
    // Opaque pixels get what they would in an opaque block.
    let spare = ((Words(repeating: 16383) &- block.alpha) &>> 15) & 64
    @inline(__always) func dithered(_ channel: Words) -> Words {
      channel &+ limited(to: L.max(L.min(channel, block.alpha &- channel), spare))
    }
    return Block(dithered(block.red), dithered(block.green), dithered(block.blue), block.alpha)
  }
}

private enum DitherPattern {
  static var side: Int { 64 }

  /// Written once, and only read after that.
  nonisolated(unsafe) static let values: UnsafePointer<Int16> = {
    let values = UnsafeMutablePointer<Int16>.allocate(capacity: side * side)
    var generator = SeededGenerator(seed: 1)
    for index in 0..<side * side { values[index] = Int16(generator.next() % 61) - 30 }
    return UnsafePointer(values)
  }()
}
