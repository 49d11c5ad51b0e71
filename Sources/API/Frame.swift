internal import FlipbookCore
internal import FlipbookMovie
internal import FlipbookPlatform

extension Movie {
  /// A finished picture.
  public struct Frame: Hashable, Sendable {
    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// sRGB with straight alpha: four bytes a pixel in RGBA order, in rows from the top, without padding.
    public let pixels: [UInt8]
  }

  /// The very pixels that a render gives for this time, motion blur included.
  ///
  /// - Parameter seconds: From 0 to ``duration``. It need not fall on a frame.
  public func frame(at seconds: Double) async throws -> Frame {
    try await withScene { [duration] scene, _ in
      let time = Fraction(approximating: seconds)
      guard seconds >= 0, time <= scene.frameRate.time(ofFrame: scene.frameCount) else {
        throw UsageError(
          "time \(seconds.plainText) s is outside the scene, which runs from 0 to \(duration.plainText) s",
          hint: "choose a time in that range, or give the canvas a longer `duration`")
      }
      let frame = try scene.frame(at: time)
      return Frame(width: frame.width, height: frame.height, pixels: frame.pixels)
    }
  }
}
