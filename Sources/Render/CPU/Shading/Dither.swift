import FlipbookCore
import FlipbookRaster

/// An ordered pattern of just under half a level either way, so a colour that is a whole level stays as it is. It
/// hides bands in H.264 as well as random noise does, in half the bytes.
struct Dither<L: Lanes> {
  /// Over an opaque canvas the noise reaches the frame as it is. Elsewhere it would be divided by alpha.
  private let isOnOpaque: Bool
  private var noise: Words = .zero

  init(isOnOpaque: Bool) { self.isOnOpaque = isOnOpaque }

  /// Bayer's 8 × 8 matrix: a pixel's rank interleaves the bits of x ^ y and y, in reverse.
  @inline(__always) mutating func start(row y: Int) {
    @inline(__always) func spread(_ bits: Words) -> Words { (bits & 1) &<< 4 | (bits & 2) &<< 1 | (bits & 4) &>> 2 }
    let row = Words(repeating: Int16(truncatingIfNeeded: y))
    let rank = spread(.ramp ^ row) &<< 1 | spread(row)
    noise = L.product(rank &+ rank &- 63, Words(repeating: 15600))
  }

  @inline(__always) func apply(to block: Block<L>) -> Block<L> {
    if block.isOpaque { return block + Block(noise, noise, noise, .zero) }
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
