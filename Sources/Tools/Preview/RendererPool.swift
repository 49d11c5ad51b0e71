import FlipbookCPU
import FlipbookCore
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree

/// A composer and an encoder, with what they keep between frames. One thread has it at a time.
final class PreviewRenderer: @unchecked Sendable {
  private let composer: Composer = Composer(cacheBudget: 32 << 20)
  private let encoder: any FrameEncoder = FrameEncoding.png(.standard, keepsAlpha: false).makeEncoder()
  private var frame: Frame = Frame(width: 0, height: 0)

  /// The layout is that of the full size, so that nothing shifts with the size of the window.
  func png(of picture: Picture, width: Int, height: Int) throws -> [UInt8] {
    let fit = Affine.scale(x: Double(width) / Double(picture.width), y: Double(height) / Double(picture.height))
    let root = fit == .identity ? picture.root : .transform(fit, picture.root)
    if (frame.width, frame.height) != (width, height) { frame = Frame(width: width, height: height) }
    try composer.render(Picture(width: width, height: height, background: picture.background, root: root), into: &frame)
    let encoded = EncodedFrame()
    encoder.encode(&frame, into: encoded)
    return encoded.bytes
  }
}

/// Lends renderers to requests. Of those that have to wait for one, only the newest is still worth drawing.
final class RendererPool: Sendable {
  let count: Int
  private let state: Monitor<(free: [PreviewRenderer], newest: Int)>

  init(count: Int) {
    self.count = count
    state = Monitor(((0..<count).map { _ in PreviewRenderer() }, 0))
  }

  /// `nil` if a newer request came while this one waited.
  func withEasel<Value>(_ body: (PreviewRenderer) throws -> Value) rethrows -> Value? {
    let (ticket, free) = state.update { state in
      state.newest += 1
      return (state.newest, state.free.popLast())
    }
    let previewRenderer =
      free
      ?? state.update(
        when: { !$0.free.isEmpty || $0.newest != ticket }, then: { $0.newest == ticket ? $0.free.popLast() : nil })
    guard let previewRenderer else { return nil }
    defer { state.update { $0.free.append(previewRenderer) } }
    return try body(previewRenderer)
  }
}
