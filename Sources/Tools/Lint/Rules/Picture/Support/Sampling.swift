import FlipbookAssets
import FlipbookCore
import FlipbookDriver
import FlipbookLayout
import FlipbookMotion
import FlipbookScene

extension CompiledScene {
  private static let mostFrames: Int = 1800
  /// Of all frames together.
  private static let mostLeaves: Int = 200_000
  /// Each jump in a clip starts a decoder, which reads on from the keyframe before.
  private static let mostJumpsInClips: Int = 24

  /// Every frame, unless the scene is too long or too crowded for that.
  func framesToExamine() throws -> [Int] {
    let crowds = try (0..<frameCount).spread(atMost: 6).map {
      try AnnotatedFrame(of: evaluator, at: frameRate.time(ofFrame: $0)).leaves
    }
    let budget = (Self.mostLeaves / max(1, crowds.map(\.count).max() ?? 1)).clamped(to: 8...Self.mostFrames)
    guard frameCount > budget else { return Array(0..<frameCount) }
    func frames(in seconds: Double) -> Int { max(1, Int(saturating: (seconds * frameRate.value).rounded(.up))) }

    // Unbroken runs show flashes. They start at events, where flashes do, and all over the scene.
    let events = Set(scene.schedule.events.map { frameRate.frame(at: $0.time) }).filter { $0 < frameCount }.sorted()
    let length = min(frames(in: 1.5), budget / 4)
    let runCount = budget / 4 / length
    let runs = (events.spread(atMost: runCount) + (0..<frameCount).spread(atMost: runCount)).flatMap {
      $0..<$0 + length
    }
    // A scene is most settled just before a change, and a frame a little earlier tells what is at rest there.
    let playsClips = crowds.joined().contains { $0.view.node.content is MediaCue }
    let moments = min(budget / 8, playsClips ? Self.mostJumpsInClips : .max)
    let settled = events.spread(atMost: moments) + (0..<frameCount).spread(atMost: moments) + [frameCount]
    let pairs = settled.flatMap { [$0 - 1 - frames(in: RestInterval.leastDuration), $0 - 1] }
    return Set([0] + runs + pairs).filter { $0 >= 0 && $0 < frameCount }.sorted()
  }
}
