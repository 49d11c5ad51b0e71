import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// A scene as the renderer sees it. Any thread may ask for any time, in any order.
package protocol FrameSource: Sendable {
  var pixelWidth: Int { get }
  var pixelHeight: Int { get }
  var frameRate: Fraction { get }
  var frameCount: Int { get }
  /// The files that were read to make the scene, which no output may replace.
  var inputPaths: [String] { get }
  /// The pictures, clips, fonts and icons that frames have needed so far.
  var loadedPaths: [String] { get }
  /// Whether the canvas lets anything through.
  var isTransparent: Bool { get }
  /// Whether work on one frame may serve another.
  var isCaching: Bool { get }

  /// The times whose pictures are averaged into a frame: from 1 to 256 of them, in order.
  func sampleTimes(ofFrameAt time: Fraction) -> [Fraction]

  /// Throws a `Diagnostic` for an error that shows only at this time. Needs a deep stack: 64 MB.
  func picture(at time: Fraction, marksViews: Bool) throws -> Picture

  /// Says what that picture shows, without decoding any photo or clip. Needs a deep stack too.
  func identify(at time: Fraction) throws -> PictureIdentity

  /// Whether any frame may have sound.
  var playsMedia: Bool { get }

  /// Looks for the same errors, but may skip work that only pixels need.
  func validateFrame(at time: Fraction) throws

  /// Decodes the photos of that time, if it decodes any late, so that a frame soon after finds them ready.
  func prefetch(at time: Fraction)

  /// Every file that any frame reads, which may take laying them all out. Needs a deep stack too.
  func allInputPaths(until cancellation: Cancellation) throws -> [String]

  /// Throws if it has one frame only because nothing says how long its motion lasts. Needs a deep stack too.
  func requireKnownLength() throws

  /// `nil` if these frames are silent. Needs a deep stack too.
  func sound(ofFrames frames: Range<Int>, until cancellation: Cancellation) throws -> SoundFeed?

  /// Warnings that have come up in `picture(at:)` since the last call; each is handed out once.
  func takeWarnings() -> [Diagnostic]
}

extension FrameSource {
  /// When the last frame is over.
  package var endTime: Fraction { frameRate.time(ofFrame: frameCount) }

  package func require(time: Fraction) throws(UsageError) {
    guard !(.zero...endTime).contains(time) else { return }
    throw UsageError(
      "time \(time.value.secondsText()) is outside the scene, which runs from 0 to \(endTime.value.secondsText())",
      hint: "choose a time in that range, or give the canvas a longer `duration`")
  }

  package var loadedPaths: [String] { [] }
  package func allInputPaths(until cancellation: Cancellation) throws -> [String] { inputPaths }
  package func requireKnownLength() throws {}
  package var playsMedia: Bool { true }

  package func identify(at time: Fraction) throws -> PictureIdentity {
    let picture = try picture(at: time)
    return PictureIdentity(digest: picture.digest, picture: picture)
  }

  package func prefetch(at time: Fraction) {}
  package func picture(at time: Fraction) throws -> Picture { try picture(at: time, marksViews: false) }
  package func validateFrame(at time: Fraction) throws { _ = try picture(at: time) }
  package func sound(ofFrames frames: Range<Int>, until cancellation: Cancellation) throws -> SoundFeed? { nil }
}
