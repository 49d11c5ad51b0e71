import FlipbookCore

/// GIF counts time in hundredths of a second, and browsers stretch a delay of one hundredth to ten.
struct GIFTiming {
  private static let fastest: Fraction = Fraction(50)

  private let sceneRate: Fraction
  let frameRate: Fraction
  private let frameCount: Int
  /// ffmpeg rounds the time of each frame to a hundredth, so this makes the delays add up to the true length.
  let lastDelay: Int

  init(frameRate sceneRate: Fraction, frameCount sceneFrames: Int) {
    func hundredths(_ time: Fraction) -> Int { (Fraction(200).frame(at: time) + 1) / 2 }
    let length = max(2, hundredths(sceneRate.time(ofFrame: sceneFrames)))
    (self.sceneRate, frameRate) = (sceneRate, min(sceneRate, Self.fastest))
    frameCount = sceneRate > Self.fastest ? length / 2 : sceneFrames
    lastDelay = length - hundredths(frameRate.time(ofFrame: frameCount - 1))
  }

  /// Which of the scene's frames, counted from the first that is rendered, is the GIF's frame `index`.
  func sceneFrame(at index: Int) -> Int? {
    index < frameCount ? sceneRate.frame(at: frameRate.time(ofFrame: index)) : nil
  }
}
