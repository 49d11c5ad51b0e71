import FlipbookCore
import FlipbookRenderTree

/// The pictures that make one frame, laid out one at a time. Equal pictures in a row count as one of more weight.
struct ShutterSamples {
  private let source: any FrameSource
  private var sampleTimes: ArraySlice<Fraction>
  private var upcoming: (picture: Picture, moment: Fraction, digest: Digest)?
  private(set) var picture: Picture
  private(set) var moment: Fraction
  private(set) var weight: Int = 1
  let totalWeight: Int

  init(of source: any FrameSource, at time: Fraction, known: Picture? = nil) throws {
    self.source = source
    sampleTimes = known == nil ? source.sampleTimes(ofFrameAt: time)[...] : [time]
    totalWeight = sampleTimes.count
    moment = sampleTimes.removeFirst()
    picture = try known ?? source.picture(at: moment)
    if !sampleTimes.isEmpty { try gatherPictures(like: picture.digest) }
  }

  /// Whether `picture` is the whole frame.
  var isStill: Bool { weight == totalWeight }

  /// False if there is no other picture.
  mutating func advance() throws -> Bool {
    guard let next = upcoming.take() else { return false }
    picture = next.picture
    moment = next.moment
    weight = 1
    try gatherPictures(like: next.digest)
    return true
  }

  private mutating func gatherPictures(like digest: Digest) throws {
    while upcoming == nil, let moment = sampleTimes.popFirst() {
      let next = try source.picture(at: moment)
      if case let other = next.digest, other != digest { upcoming = (next, moment, other) } else { weight += 1 }
    }
  }
}
