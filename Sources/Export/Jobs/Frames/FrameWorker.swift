import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// One thread's way from a time to an encoded frame.
final class FrameWorker {
  struct Product: Sendable {
    let frame: SharedFrame
    let isReused: Bool
    let phases: RenderStatistics.Phases
  }

  private let source: any FrameSource
  private let renderer: FrameRenderer
  private let encoder: any FrameEncoder
  private let store: FrameStore
  private let reusesFrames: Bool
  private var frame: Frame

  init(
    source: any FrameSource, backend: any RenderBackend, encoder: any FrameEncoder, store: FrameStore,
    reusesFrames: Bool
  ) {
    self.source = source
    self.encoder = encoder
    self.store = store
    self.reusesFrames = reusesFrames
    renderer = FrameRenderer(source: source, backend: backend)
    frame = Frame(width: source.pixelWidth, height: source.pixelHeight)
  }

  /// `picture` is the whole of that frame, if it has been laid out already.
  func makeFrame(at time: Fraction, picture: Picture? = nil) throws -> Product {
    var phases = RenderStatistics.Phases()
    var exposure = try timing(&phases.layout) { try ShutterSamples(of: source, at: time, known: picture) }
    let digest = timing(&phases.layout) { reusesFrames && exposure.isStill ? exposure.picture.digest : nil }
    let (shared, isNew) = store.claim(digest)
    if isNew {
      try shared.make { encoded in
        try renderer.render(&exposure, into: &frame, phases: &phases)
        timing(&phases.encode) {
          guard let changes = renderer.changedAreas else { return encoder.encode(&frame, into: encoded) }
          encoder.encode(&frame, changes: changes, into: encoded)
        }
      }
    }
    return Product(frame: shared, isReused: !isNew, phases: phases)
  }
}

/// Adds the time that `body` takes to `seconds`.
func timing<Value>(_ seconds: inout Double, _ body: () throws -> Value) rethrows -> Value {
  let start = monotonicSeconds()
  defer { seconds += monotonicSeconds() - start }
  return try body()
}
