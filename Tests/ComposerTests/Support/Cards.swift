import FlipbookCore
import FlipbookRenderTree

/// Content for effects, all with the view rectangle `bounds`.
enum Cards {
  static var bounds: Rect { rect(14, 18, 30, 22) }

  static var opaque: RenderNode {
    let wash = gradient(.linear(start: point(14, 0), end: point(44, 0)), [Color(hex: 0xFF9500), Color(hex: 0x007AFF)])
    return .group([.fill(Path(bounds), wash), .fill(circle(point(26, 28), 6), .color(.white))])
  }

  /// Some fill their bounds, once or twice over, and some draw beyond them.
  static var all: [RenderNode] {
    [
      opaque, box(bounds, .white.opacity(0.5)), .group([box(bounds, .black), opaque]),
      .stroke(circle(bounds.center, 14), StrokeStyle(width: 3), .color(.white)),
      .shadow(Shadow(color: .white, sigma: 2, offset: point(3, 4)), opaque),
      .shadow(Shadow(color: .white, sigma: 0, offset: point(2.4, 1.4)), opaque),
    ]
  }

  static var placements: [Affine] {
    [
      .identity, .translation(point(0.5, 0.5)), .translation(point(-20.3, 0.1)), .scale(x: 1.5, y: 1.5),
      .scale(x: 0.37, y: 0.37), .rotation(degrees: 27).about(point(32, 32)),
      .scale(x: -1.2, y: 0.9).about(point(32, 32)),
      .scale(x: 9.3, y: 9.3).about(point(42, 38)),
    ]
  }
}
