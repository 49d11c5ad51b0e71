import FlipbookCore
import FlipbookJobs
import FlipbookRenderTree
import Synchronization

/// Each picture carries its time, for `TimeBackend` to paint.
final class FakeSource: FrameSource {
  let pixelWidth: Int = 64
  let pixelHeight: Int = 48
  let frameRate: Fraction = Fraction(10)
  let frameCount: Int
  let inputPaths: [String]
  let isTransparent: Bool = false
  let isCaching: Bool
  private let faultyFrames: Set<Int>
  private let samples: Int
  private let clock: @Sendable (Double) -> Double
  private let warnings: Mutex<[Diagnostic]> = Mutex([])

  /// `clock` gives the time that a picture carries.
  init(
    frameCount: Int, faultyFrames: Set<Int> = [], inputPaths: [String] = [], isCaching: Bool = true, samples: Int = 1,
    clock: @escaping @Sendable (Double) -> Double = { $0 }
  ) {
    (self.frameCount, self.faultyFrames, self.inputPaths) = (frameCount, faultyFrames, inputPaths)
    (self.isCaching, self.samples, self.clock) = (isCaching, samples, clock)
  }

  func sampleTimes(ofFrameAt time: Fraction) -> [Fraction] {
    (0..<samples).map { Fraction(approximating: time.value + Double($0) / Double(10 * samples)) }
  }

  func picture(at time: Fraction, marksViews: Bool) throws -> Picture {
    let number = frameRate.frame(at: time)
    if faultyFrames.contains(number) { throw Diagnostic(rule: "fault-\(number)", "", hint: nil) }
    if number == 7 { warnings.withLock { $0.append(Diagnostic(.warning, rule: "seven", "", hint: nil)) } }
    let root = RenderNode.opacity(clock(time.value), .empty)
    return Picture(width: pixelWidth, height: pixelHeight, background: .black, root: root)
  }

  func takeWarnings() -> [Diagnostic] { warnings.withLock { exchange(&$0, with: []) } }
}

final class TimeBackend: RenderBackend, Sendable {
  let renders: Atomic<Int> = Atomic(0)

  /// Opaque, and different for every time.
  static func frame(at seconds: Double) -> Frame {
    var (frame, generator) = (Frame(width: 64, height: 48), SeededGenerator(seed: seconds.bitPattern))
    for index in frame.pixels.indices { frame.pixels[index] = index % 4 == 3 ? 255 : UInt8(generator.next() % 256) }
    return frame
  }

  func render(_ picture: Picture, into frame: inout Frame) {
    renders.add(1, ordering: .relaxed)
    if case .opacity(let seconds, _) = picture.root { frame = Self.frame(at: seconds) }
  }
}
