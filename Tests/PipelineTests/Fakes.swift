import FlipbookCore
import FlipbookPipeline
import FlipbookRenderTree
import Synchronization

/// Each picture carries its time, for `TimeBackend` to paint.
final class FakeSource: FrameSource {
  let pixelWidth: Int = 64
  let pixelHeight: Int = 48
  let frameRate: Fraction = Fraction(10)
  let frameCount: Int
  let inputPaths: [String]
  private let faultyFrames: Set<Int>
  private let warnings: Mutex<[Diagnostic]> = Mutex([])

  init(frameCount: Int, faultyFrames: Set<Int> = [], inputPaths: [String] = []) {
    (self.frameCount, self.faultyFrames, self.inputPaths) = (frameCount, faultyFrames, inputPaths)
  }

  func picture(at time: Fraction) throws -> Picture {
    let number = frameRate.frame(at: time)
    if faultyFrames.contains(number) { throw Diagnostic(rule: "fault-\(number)", "", hint: nil) }
    if number == 7 { warnings.withLock { $0.append(Diagnostic(.warning, rule: "seven", "", hint: nil)) } }
    return Picture(width: pixelWidth, height: pixelHeight, background: .black, root: .opacity(time.value, .empty))
  }

  func takeWarnings() -> [Diagnostic] { warnings.withLock { exchange(&$0, with: []) } }
}

final class TimeBackend: RenderBackend {
  /// Opaque, and different for every time.
  static func frame(at seconds: Double) -> Frame {
    var (frame, generator) = (Frame(width: 64, height: 48), SeededGenerator(seed: seconds.bitPattern))
    for index in frame.pixels.indices { frame.pixels[index] = index % 4 == 3 ? 255 : UInt8(generator.next() % 256) }
    return frame
  }

  func render(_ picture: Picture, into frame: inout Frame) {
    if case .opacity(let seconds, _) = picture.root { frame = Self.frame(at: seconds) }
  }
}
