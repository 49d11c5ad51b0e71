import FlipbookCore
import FlipbookOutput
import FlipbookPlatform

/// Which part of a scene to render.
package enum FrameSelection: Equatable, Sendable {
  case all
  case frames(ClosedRange<Int>)
  /// One frame at this time in seconds, which need not fall on a frame.
  case still(Fraction)
}

/// A selection made definite for one scene and destination.
struct FramePlan: Sendable {
  /// Counted from the start of the scene.
  private(set) var numbers: Range<Int>
  private(set) var note: Diagnostic?
  private(set) var exactTime: Fraction?
  private let frameRate: Fraction

  init(_ selection: FrameSelection, of source: any FrameSource, for destination: Destination) throws(UsageError) {
    frameRate = source.frameRate
    let last = source.frameCount - 1
    switch (selection, destination) {
    case (.all, .image):
      numbers = 0..<1
      guard last > 0 else { break }
      note = Diagnostic(
        .note, rule: "first-frame-only", "a `.png` holds one frame, so this is the first of \(source.frameCount)",
        hint: "choose another with `--time`, or render them all to a folder or an `.mp4`")
    case (.all, _):
      numbers = 0..<source.frameCount
    case (.frames(let range), _):
      let asked = "\(range.lowerBound)..\(range.upperBound)"
      guard range.lowerBound >= 0, range.upperBound <= last else {
        throw UsageError(
          "frames \(asked) are not all in the scene, which has frames 0..\(last)", hint: "both ends count")
      }
      numbers = Range(range)
      if case .image = destination, numbers.count > 1 {
        throw UsageError("a `.png` holds one frame, not frames \(asked)", hint: "render them to a folder or an `.mp4`")
      }
    case (.still(let time), _):
      try source.require(time: time)
      let number = min(frameRate.frame(at: time), last)
      numbers = number..<number + 1
      // A numbered file must be the very frame that a whole run would put there.
      if case .folder = destination { break }
      exactTime = time
    }
  }

  func time(ofFrame number: Int) -> Fraction { exactTime ?? frameRate.time(ofFrame: number) }
}
