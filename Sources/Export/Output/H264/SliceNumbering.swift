/// Rewrites the two counters in the header of a slice that x264 has made (H.264, 7.3.3), so that frames can be put
/// between its pictures.
struct SliceNumbering {
  private struct Bits {
    let bytes: ArraySlice<UInt8>
    var position: Int

    mutating func bit() -> Int {
      defer { position += 1 }
      return Int(bytes[bytes.startIndex + position / 8] >> (7 - position % 8) & 1)
    }

    /// Reads an Exp-Golomb code.
    @discardableResult mutating func number() -> Int {
      var zeros = 0
      while bit() == 0 { zeros += 1 }
      return (0..<zeros).reduce(1) { value, _ in value << 1 | bit() } - 1
    }
  }

  private let frameNumberBits: Int
  private let orderBits: Int

  /// Reads the counters' widths from a sequence parameter set of the High profile (7.3.2.1.1).
  init(sequenceHeader: [UInt8]) {
    var bits = Bits(bytes: sequenceHeader[...], position: 32)
    // Its id, the chroma format and the two bit depths, and then two flags.
    for _ in 0..<4 { bits.number() }
    bits.position += 2
    frameNumberBits = bits.number() + 4
    let orderType = bits.number()
    orderBits = bits.number() + 4
    // Wider counters could make two zero bytes in a row, which would have to be escaped.
    precondition(sequenceHeader[1] == 100 && orderType == 0 && frameNumberBits + orderBits < 14)
  }

  /// `packet` is a slice that is no IDR, after its length. `references` counts those that are decoded before it.
  func renumber(_ packet: inout [UInt8], references: Int, frame: Int) {
    var bits = Bits(bytes: packet.prefix(16), position: 40)
    // The first macroblock, the slice's type and its parameter set.
    for _ in 0..<3 { bits.number() }
    let counters = references << orderBits | (2 * frame) & (1 << orderBits - 1)
    let count = frameNumberBits + orderBits
    for index in 0..<count {
      let position = bits.position + index
      let mask: UInt8 = 0x80 >> (position % 8)
      let isSet = counters >> (count - 1 - index) & 1 == 1
      packet[position / 8] = isSet ? packet[position / 8] | mask : packet[position / 8] & ~mask
    }
  }
}
