import FlipbookCore
import FlipbookOutput
import FlipbookRenderTree

/// One thread's way from a time to pixels, motion blur included, with the buffers that it keeps between frames.
package final class FrameRenderer {
  private let source: any FrameSource
  private let backend: any RenderBackend
  private lazy var sample: Frame = Frame(width: source.pixelWidth, height: source.pixelHeight)
  private lazy var average: FrameAverage = FrameAverage(pixelCount: source.pixelWidth * source.pixelHeight)
  private var wasStill: Bool = false
  /// Outside these areas, the last frame is the same as the one before it. `nil` if that is not known.
  private(set) var changedAreas: [FrameArea]?

  package init(source: any FrameSource, backend: any RenderBackend) {
    self.source = source
    self.backend = backend
  }

  /// The very pixels that a render gives for this time.
  package func frame(at time: Fraction) throws -> Frame {
    var exposure = try ShutterSamples(of: source, at: time)
    var phases = RenderStatistics.Phases()
    var frame = Frame(width: source.pixelWidth, height: source.pixelHeight)
    try render(&exposure, into: &frame, phases: &phases)
    return frame
  }

  func render(_ exposure: inout ShutterSamples, into frame: inout Frame, phases: inout RenderStatistics.Phases) throws {
    try timing(&phases.compose) { try draw(exposure, into: &frame) }
    changedAreas = wasStill && exposure.isStill ? backend.changedAreas : nil
    wasStill = exposure.isStill
    guard !exposure.isStill else { return }
    // After an error too, so that no sums are left for the next frame.
    defer { timing(&phases.compose) { average.finish(in: &frame, totalWeight: exposure.totalWeight) } }
    while try timing(&phases.layout, { try exposure.advance() }) {
      try timing(&phases.compose) {
        try draw(exposure, into: &sample)
        average.add(sample, weight: exposure.weight, toFirst: frame)
      }
    }
  }

  /// An error with no place is met again in a picture that knows its views, which gives it the scene's line.
  private func draw(_ exposure: ShutterSamples, into frame: inout Frame) throws {
    do { try backend.render(exposure.picture, into: &frame) } catch let error as Diagnostic where error.span == nil {
      try backend.render(source.picture(at: exposure.moment, marksViews: true), into: &frame)
      throw error
    }
  }
}
