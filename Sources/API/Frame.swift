internal import FlipbookCore
internal import FlipbookDriver
internal import FlipbookJobs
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
    try await withScene { [composers] scene, _ in
      guard seconds.isFinite else { throw UsageError("the time is \(seconds.plainText)", hint: "give it in seconds") }
      let time = Fraction(approximating: seconds)
      try scene.require(time: time)
      let frame = try scene.frame(at: time, composers: composers)
      return Frame(width: frame.width, height: frame.height, pixels: frame.pixels)
    }
  }
}
