import FlipbookCore
import Synchronization

/// A bitmap with the copies of it at half size, quarter size and so on that have been asked for.
final class Texture: Cacheable {
  struct Level {
    let width: Int
    let height: Int
    let pixels: [UInt8]

    /// Sampling reads pixels in pairs, so a single column is doubled.
    init(width: Int, height: Int, pixels: [UInt8]) {
      self.width = max(width, 2)
      self.height = height
      self.pixels = width > 1 ? pixels : (0..<height * 8).map { pixels[$0 / 8 * 4 + $0 % 4] }
    }
  }

  @exclusivity(unchecked) private var levels: [Level]
  private let lock: Mutex<Void> = Mutex(())
  let byteCount: Int

  /// The smaller levels come to a third of the whole, whose own pixels count unless somebody else holds them too.
  init(_ whole: Level, isShared: Bool = false) {
    levels = [whole]
    byteCount = whole.pixels.count / 3 * (isShared ? 1 : 4)
  }

  convenience init(_ bitmap: Bitmap) {
    self.init(Level(width: bitmap.width, height: bitmap.height, pixels: bitmap.pixels), isShared: true)
  }

  func level(_ index: Int) -> Level {
    lock.locked {
      while levels.count <= index { levels.append(levels[levels.count - 1].halved) }
      return levels[index]
    }
  }
}

extension Texture.Level {
  /// An odd last row or column is paired with itself.
  fileprivate var halved: Self {
    let columns = (width + 1) / 2
    let rows = (height + 1) / 2
    let bytes = [UInt8](unsafeUninitializedCapacity: columns * rows * 4) { bytes, count in
      pixels.withUnsafeBytes { raw in
        let source = raw.assumingMemoryBound(to: UInt32.self)
        let target = UnsafeMutableRawBufferPointer(bytes).assumingMemoryBound(to: UInt32.self)
        for y in 0..<rows {
          let upper = 2 * y * width
          let lower = min(2 * y + 1, height - 1) * width
          let start = y * columns
          @inline(__always) func average(_ left: Int, _ right: Int) -> UInt32 {
            Self.average(source[upper &+ left], source[upper &+ right], source[lower &+ left], source[lower &+ right])
          }
          for x in 0..<width / 2 { target[start &+ x] = average(2 &* x, 2 &* x &+ 1) }
          if width % 2 == 1 { target[start + columns - 1] = average(width - 1, width - 1) }
        }
      }
      count = columns * rows * 4
    }
    return Self(width: columns, height: rows, pixels: bytes)
  }

  /// Every other byte at a time, which leaves room for the carries.
  @inline(__always) private static func average(_ a: UInt32, _ b: UInt32, _ c: UInt32, _ d: UInt32) -> UInt32 {
    @inline(__always) func bytes(from shift: UInt32) -> UInt32 {
      let mask: UInt32 = 0x00FF_00FF
      let upper = (a &>> shift & mask) &+ (b &>> shift & mask)
      let lower = (c &>> shift & mask) &+ (d &>> shift & mask)
      return ((upper &+ lower &+ 0x0002_0002) &>> 2 & mask) &<< shift
    }
    return bytes(from: 0) | bytes(from: 8)
  }
}
