import FlipbookCore
import FlipbookRenderTree

/// What a picture shows, as far as is known without drawing it.
package struct PictureIdentity: Sendable {
  /// Pictures with one digest have the same pixels, in any process of the same build.
  var digest: Digest
  /// The picture itself, if nothing had to be left out of it.
  var picture: Picture?
  var hasFootage: Bool
  /// Stands for the slide that fills the canvas, once its transition is over.
  let slide: Digest?

  package init(digest: Digest, picture: Picture?, hasFootage: Bool = false, slide: Digest? = nil) {
    self.digest = digest
    self.picture = picture
    self.hasFootage = hasFootage
    self.slide = slide
  }
}

extension FrameSource {
  /// Identifies all the samples of a frame's motion blur together.
  func identifyFrame(at time: Fraction) throws -> PictureIdentity {
    let times = sampleTimes(ofFrameAt: time)
    var identity = try identify(at: times[0])
    let first = identity.digest
    var all = first
    var isStill = true
    for moment in times.dropFirst() {
      let next = try identify(at: moment)
      all = all.adding(next.digest)
      isStill = isStill && next.digest == first
      identity.hasFootage = identity.hasFootage || next.hasFootage
    }
    guard !isStill else { return identity }
    identity.digest = all
    identity.picture = nil
    return identity
  }
}
