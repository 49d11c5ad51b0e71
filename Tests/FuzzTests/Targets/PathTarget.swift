import FlipbookCPU
import FlipbookCore
import FlipbookRenderTree

/// SVG path data, measured, trimmed, filled and stroked.
struct PathTarget: FuzzTarget {
  let words: [String] = "M m L l H h V v C c S s Q q T t A a Z z , . e - +".bySpaces + [" ", "\n"]

  func seeds() -> [String] {
    [
      "M2 2 L20 4 H10 V22 Z m4 4 l6 0 0 6 h-6 v-3 z", "M0 12 C4 0 8 0 12 12 S20 24 24 12 c-4 4-8 4-12 0 s-4-8-8 0",
      "M1 20 Q6 1 12 12 T23 4 q-2 8-6 9 t-9 3", "M4 12 A8 8 0 1 1 20 12 a6 3 30 0 0-16 0 Z L3 3",
      "M.5.5 1e1,2E+0 a1 1 0 01.5 9", "M5 5 Z M9 9 L9 9 C9 9 9 9 9 9", "M2 2 C30 20 -8 20 20 2",
    ]
  }

  func run(_ bytes: [UInt8]) throws {
    let path = try Path(svgData: String(decoding: bytes, as: UTF8.self))
    let bounds = path.exactBounds
    try require((bounds.minX + bounds.maxX + bounds.minY + bounds.maxY).isFinite, "the bounds are \(bounds)")
    try require(path.length >= 0, "the length is \(path.length)")

    var random = SeededGenerator(seed: Digest().adding(bytes: bytes).low)
    var style = StrokeStyle(width: [0.01, 1, 5, 300].randomElement(using: &random) ?? 1)
    style.cap = StrokeStyle.Cap.allCases.randomElement(using: &random) ?? .butt
    style.join = StrokeStyle.Join.allCases.randomElement(using: &random) ?? .miter
    style.dash = Bool.random(using: &random) ? [] : [path.length / 9, path.length / 31]
    let drawing = RenderNode.group([
      .fill(path, .color(.black)), .stroke(path.trimmed(from: 0.1, to: 0.8), style, .color(.white)),
      .clip(path, .stroke(path, style, .color(.black))),
    ])
    let fitted = Affine.translation(-bounds.origin).then(
      .scale(x: 24 / max(bounds.width, 1e-9), y: 24 / max(bounds.height, 1e-9)))
    let root = Bool.random(using: &random) ? drawing : .transform(fitted, drawing)
    let picture = Picture(width: 24, height: 24, background: .clear, root: root)
    var frame = Frame(width: 24, height: 24)
    try Composer(cacheBudget: 0).render(picture, into: &frame)
    try encodeForGPU(picture)
  }
}
