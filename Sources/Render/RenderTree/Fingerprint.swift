import FlipbookCore

/// Works out a digest from many numbers. It takes them in pairs, several times faster than `Digest.adding`.
package struct Fingerprint {
  private var low: UInt64 = 0xA409_3822_299F_31D0
  private var high: UInt64 = 0x082E_FA98_EC4E_6C89

  package init() {}

  package var digest: Digest { Digest().adding(bits: low).adding(bits: high) }

  @inline(__always) package func isSame(as other: Fingerprint) -> Bool { low == other.low && high == other.high }

  /// Two rounds of a Feistel network, so no step loses anything of the state.
  @inline(__always) package mutating func add(bits first: UInt64, _ second: UInt64) {
    func folded(_ value: UInt64, _ factor: UInt64) -> UInt64 {
      let product = value.multipliedFullWidth(by: factor)
      return product.high ^ product.low
    }
    low ^= first
    high = (high ^ second) &+ folded(low, 0x9E37_79B9_7F4A_7C15)
    low &+= folded(high, 0xD1B5_4A32_D192_ED03)
  }

  @inline(__always) package mutating func add(_ first: Int, _ second: Int) {
    add(bits: UInt64(truncatingIfNeeded: first), UInt64(truncatingIfNeeded: second))
  }

  @inline(__always) package mutating func add(tag: Int, _ value: Double = 0) {
    add(bits: UInt64(truncatingIfNeeded: tag), value.bitPattern)
  }

  @inline(__always) package mutating func add(_ first: Double, _ second: Double) {
    add(bits: first.bitPattern, second.bitPattern)
  }

  package mutating func add(_ digest: Digest) { add(bits: digest.low, digest.high) }
  package mutating func add(_ point: Point) { add(point.x, point.y) }

  package mutating func add(_ rect: Rect) {
    add(rect.origin)
    add(rect.size.width, rect.size.height)
  }

  package mutating func add(_ color: Color) {
    add(color.red, color.green)
    add(color.blue, color.alpha)
  }

  package mutating func add(_ map: Affine) {
    add(map.a, map.b)
    add(map.c, map.d)
    add(map.tx, map.ty)
  }

  package mutating func add(_ map: Homography) {
    add(map.x.x, map.x.y)
    add(map.y.x, map.y.y)
    add(map.w.x, map.w.y)
    add(map.x.z, map.y.z)
    add(map.w.z, 0)
  }

  package mutating func add(_ path: Path) {
    add(path.segments.count, path.fillRule == .nonZero ? 0 : 1)
    // The kinds of up to 21 segments share a word.
    var kinds: UInt64 = 1
    for segment in path.segments {
      switch segment {
      case .move(let end):
        kinds = kinds << 3
        add(end)
      case .line(let end):
        kinds = kinds << 3 | 1
        add(end)
      case .quadratic(let control, let end):
        kinds = kinds << 3 | 2
        add(control)
        add(end)
      case .cubic(let first, let second, let end):
        kinds = kinds << 3 | 3
        add(first)
        add(second)
        add(end)
      case .close: kinds = kinds << 3 | 4
      }
      if kinds >> 63 == 1 {
        add(bits: kinds, 0)
        kinds = 1
      }
    }
    add(bits: kinds, 0)
  }

  /// Meant for short names of cases.
  mutating func add(name: String) {
    add(name.utf8.count, 0)
    for byte in name.utf8 { add(bits: UInt64(byte), 0) }
  }

  mutating func add(words: [UInt32]) {
    add(words.count, 0)
    for word in words { add(bits: UInt64(word), 0) }
  }
}
