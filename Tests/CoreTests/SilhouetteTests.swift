import FlipbookCore
import Testing

/// Two bars cross, as the strokes of a variable font's `t` do. Their outline is as long as that of their bounds.
@Test(arguments: 1...20) func aSilhouetteHasNoEdgeInside(seed: UInt64) {
  var random = SeededGenerator(seed: seed)
  func number() -> Double { .random(in: 0.05...0.45, using: &random) }
  let (stem, bar) = (
    Rect(x: number(), y: 0, width: number(), height: 1), Rect(x: 0, y: number(), width: 1, height: number())
  )
  var (pen, length) = (Point.zero, 0.0)
  for segment in Path(Path(stem).segments + Path(bar).segments).silhouette.segments {
    if case .move(let start) = segment { pen = start }
    if case .line(let end) = segment { (pen, length) = (end, length + (end - pen).length) }
  }
  #expect(abs(length - 4) < 1e-9)
  #expect(Path(stem).silhouette.segments == Path(stem).segments)
}
