import FlipbookCore
import Testing

@testable import FlipbookOutput

struct PartialConversionTests {
  @Test(arguments: 0..<20) func convertingOnlyWhatChangedGivesTheSameBytes(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var frame = Frame(width: .random(in: 1...150, using: &random), height: .random(in: 1...40, using: &random))
    for index in frame.pixels.indices { frame.pixels[index] = index % 4 == 3 ? 255 : 100 }
    let encoder = YUVEncoder()
    for step in 0..<12 {
      func range(_ count: Int) -> Range<Int> {
        let start = Int.random(in: 0..<count, using: &random)
        return start..<Int.random(in: start...count, using: &random)
      }
      let area: FrameArea = (range(frame.width), range(frame.height))
      for y in area.rows {
        for x in area.columns {
          frame.pixels[4 * (y * frame.width + x) + step % 3] = .random(in: 96...108, using: &random)
          if step == 9 { frame.pixels[4 * (y * frame.width + x) + 3] = 99 }
        }
      }
      let (partial, whole) = (EncodedFrame(), EncodedFrame())
      encoder.encode(&frame, changes: [area], into: partial)
      YUVEncoder().encode(&frame, into: whole)
      #expect(partial.bytes == whole.bytes && partial.loss == whole.loss)
    }
  }
}
