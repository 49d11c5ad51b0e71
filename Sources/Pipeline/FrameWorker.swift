import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// One thread's way from a time to an encoded frame, with the buffers that it keeps between frames.
final class FrameWorker {
  struct Product: Sendable {
    let frame: EncodedFrame
    let phases: RenderStatistics.Phases
  }

  private let source: any FrameSource
  private let backend: any RenderBackend
  private let encoder: any FrameEncoder
  private var frame: Frame

  init(source: any FrameSource, backend: any RenderBackend, encoder: any FrameEncoder) {
    (self.source, self.backend, self.encoder) = (source, backend, encoder)
    frame = Frame(width: source.pixelWidth, height: source.pixelHeight)
  }

  func makeFrame(at time: Fraction, in encoded: EncodedFrame) throws -> Product {
    var phases = RenderStatistics.Phases()
    let picture = try timing(&phases.layout) { try source.picture(at: time) }
    try timing(&phases.compose) { try backend.render(picture, into: &frame) }
    timing(&phases.encode) { encoder.encode(&frame, into: encoded) }
    return Product(frame: encoded, phases: phases)
  }
}

/// Adds the time that `body` takes to `seconds`.
func timing<Value>(_ seconds: inout Double, _ body: () throws -> Value) rethrows -> Value {
  let start = monotonicSeconds()
  defer { seconds += monotonicSeconds() - start }
  return try body()
}
