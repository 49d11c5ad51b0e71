import FlipbookCore
import Testing

@testable import FlipbookJobs

struct SegmentCutterTests {
  /// Each slide is its frames' pictures, by number.
  private func segments(of slides: [[Int]]) -> [Segment] {
    var cutter = SegmentCutter(firstFrame: 7, frameRate: Fraction(30))
    for (index, slide) in slides.enumerated() {
      for picture in slide {
        cutter.add(PictureIdentity(digest: Digest().adding(picture), picture: nil, slide: Digest().adding(index)))
      }
    }
    return cutter.finish()
  }

  @Test(arguments: 0..<20) func segmentsCoverTheVideoAndAnEditMovesNoLaterCut(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var picture = 0
    func slide() -> [Int] {
      let rate: Double = [0, 0.1, 1].randomElement(using: &random) ?? 0
      picture += 1
      return (0..<Int.random(in: 30...1500, using: &random)).map { _ in
        if Double.random(in: 0..<1, using: &random) < rate { picture += 1 }
        return picture
      }
    }
    let slides = (0..<4).map { _ in slide() }
    let frames = Array(slides.joined())
    let whole = segments(of: slides)
    let runs = whole.flatMap(\.pictures)
    #expect(Array(runs.joined()) == Array(7..<7 + frames.count))
    #expect(runs.allSatisfy { run in run.allSatisfy { frames[$0 - 7] == frames[run.lowerBound - 7] } })
    #expect(whole.allSatisfy { (30...600).contains($0.frames.count) && $0.pictures.count <= 400 })
    let later = whole.filter { $0.frames.lowerBound >= 7 + slides[0].count }.map(\.digest)
    #expect(segments(of: [slide()] + slides.dropFirst()).map(\.digest).suffix(later.count) == later[...])
  }
}
