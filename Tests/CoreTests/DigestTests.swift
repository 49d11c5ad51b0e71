import FlipbookCore
import Testing

struct DigestTests {
  @Test func generatorIsSplitMix64() {
    var random = SeededGenerator(seed: 0)
    #expect([random.next(), random.next()] == [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4])
  }

  @Test func orderAndBoundariesCount() {
    #expect(Digest().adding(1).adding(2) != Digest().adding(2).adding(1))
    #expect(Digest().adding("ab").adding("c") != Digest().adding("a").adding("bc"))
    #expect(Digest().adding(0.0) == Digest().adding(-0.0))
  }

  @Test func everyBitAndEveryLengthCounts() {
    var digests: [Digest] = []
    for count in 0...25 {
      let zeros = [UInt8](repeating: 0, count: count)
      digests.append(Digest().adding(bytes: zeros))
      for bit in 0..<count * 8 {
        var bytes = zeros
        bytes[bit / 8] = 1 << (bit % 8)
        digests.append(Digest().adding(bytes: bytes))
      }
    }
    #expect(Set(digests.map(\.low)).count == digests.count)
    #expect(Set(digests.map(\.high)).count == digests.count)
  }
}
