import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A shape depends on what is visible only as far as it reaches. Made in a view that sees no more than that, it keeps
/// its digest while a clip or a blur around it changes. These give `nil` if none of it can be seen.
extension Viewport {
  /// `reach` is how far from the path, in its own space, paint goes.
  func narrowed(to path: Path, reach: Double = 0) -> Viewport? {
    guard let map = affine else { return self }
    var box = Box()
    if let first = path.segments.first, case .move = first {} else { box.add(map.move(.zero)) }
    @inline(__always) func add(_ point: Point) { box.add(map.move(Vector(point.x, point.y))) }
    for segment in path.segments {
      switch segment {
      case .move(let end), .line(let end): add(end)
      case .quadratic(let control, let end):
        add(control)
        add(end)
      case .cubic(let leaving, let arriving, let end):
        add(leaving)
        add(arriving)
        add(end)
      case .close: break
      }
    }
    return narrowed(to: box, margin: reach * (abs(map.a) + abs(map.b) + abs(map.c) + abs(map.d)))
  }

  func narrowed(to run: GlyphRun) -> Viewport? {
    guard let map = affine else { return self }
    let bounds = run.layout.bounds
    let corner = Vector(run.origin) + Vector(bounds.origin)
    var box = Box()
    box.add(map.move(corner))
    box.add(map.move(corner + Vector(bounds.size.width, 0)))
    box.add(map.move(corner + Vector(0, bounds.size.height)))
    box.add(map.move(corner + Vector(bounds.size.width, bounds.size.height)))
    return narrowed(to: box, margin: 0)
  }

  private func narrowed(to box: Box, margin: Double) -> Viewport? {
    guard box.check.sum() + margin * margin < 1e24 else { return self }
    let low = box.low - (margin + 2)
    let high = box.high + (margin + 2)
    var view = self
    // Shapes are cut at whole blocks, so one just outside what is visible still counts.
    view.visible = visible.blockAligned.intersection(
      PixelRect(minX: Int(low.x), minY: Int(low.y), maxX: Int(high.x), maxY: Int(high.y)))
    return view.visible.isEmpty ? nil : view
  }

  private struct Box {
    var low: Vector = Vector(repeating: 1e12)
    var high: Vector = Vector(repeating: -1e12)
    /// Huge or not a number if any point is.
    var check: Vector = .zero

    @inline(__always) mutating func add(_ point: Vector) {
      low.replace(with: point, where: point .< low)
      high.replace(with: point, where: point .> high)
      check += point * point
    }
  }
}
