import CXXHash

/// A 128-bit structural hash that, unlike `Hasher`, is the same in every process. Not for security.
package struct Digest: Hashable, Sendable {
  package private(set) var low: UInt64 = 0x243F_6A88_85A3_08D3
  package private(set) var high: UInt64 = 0x1319_8A2E_0370_7344

  package init() {}

  package func hash(into hasher: inout Hasher) { hasher.combine(low) }

  package func adding(bits: UInt64) -> Digest {
    var next = self
    next.low = scramble(low ^ bits) &+ high
    next.high = scramble(high &+ next.low &+ 0x9E37_79B9_7F4A_7C15) ^ bits
    return next
  }

  package func adding(_ value: Int) -> Digest { adding(bits: UInt64(truncatingIfNeeded: value)) }

  /// Zero and minus zero hash alike.
  package func adding(_ value: Double) -> Digest { adding(bits: (value + 0).bitPattern) }
  package func adding(_ point: Point) -> Digest { adding(point.x).adding(point.y) }
  package func adding(_ other: Digest) -> Digest { adding(bits: other.low).adding(bits: other.high) }
  package func adding(_ text: String) -> Digest { adding(bytes: Array(text.utf8)) }

  package func adding(bytes: [UInt8]) -> Digest {
    let hash = XXH3_128bits(bytes, bytes.count)
    return adding(bits: hash.low64).adding(bits: hash.high64)
  }
}

/// The finaliser of SplitMix64: a bijection in which every input bit reaches every output bit.
package func scramble(_ bits: UInt64) -> UInt64 {
  var mixed = (bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9
  mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
  return mixed ^ mixed >> 31
}

/// SplitMix64: the same numbers for a seed on every machine.
package struct SeededGenerator: RandomNumberGenerator {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    return scramble(state)
  }
}
