import FlipbookCore

extension Shape {
  /// `nil` if nothing of the polygons is visible, or a point is not a number. `digest` stands for the other arguments.
  package convenience init?(_ polygons: Polygons, rule: FillRule, visible: PixelRect, digest: Digest) {
    let (low, high, isNumber) = polygons.extent
    let window = visible.blockAligned.rect
    let first = Vector(max(low.x, window.minX), max(low.y, window.minY))
    let last = Vector(min(high.x, window.maxX), min(high.y, window.maxY))
    let seen = Rect(minX: first.x, minY: first.y, maxX: last.x, maxY: last.y)
    guard isNumber, !seen.isEmpty else { return nil }
    let bounds = PixelRect(from: first, to: last).blockAligned.intersection(visible.blockAligned)
    let isCut = low.x < window.minX || low.y < window.minY || high.x > window.maxX || high.y > window.maxY

    let interior = polygons.isUprightRectangle ? PixelRect(within: seen) : .empty
    if interior == bounds {
      self.init(blocksOf: bounds)
      return
    }
    if !isCut, !polygons.isUprightRectangle, ShortSteps<NativeLanes>.suit(bounds) {
      let corners = Corners(polygons, origin: Vector(Double(bounds.minX), Double(bounds.minY)))
      self.init(digest: digest, bounds: bounds, interior: interior, rule: rule, corners: corners)
      return
    }
    let edges = [Edge](unsafeUninitializedCapacity: polygons.count * (isCut ? 3 : 1) + 1) { edges, count in
      var list = EdgeList(
        origin: Vector(Double(bounds.minX), Double(bounds.minY)),
        corner: Vector(Double(bounds.maxX), Double(bounds.maxY)), edges: edges)
      polygons.forEachPolygon { points in
        var from = points[points.count - 1]
        for point in points {
          if isCut { list.addCut(from, point) } else { list.add(from, point) }
          from = point
        }
      }
      count = list.count
    }
    guard !edges.isEmpty else { return nil }
    self.init(
      digest: digest, bounds: bounds, interior: interior, rule: rule, edges: edges,
      tiles: TileCoverage(of: edges, within: bounds))
  }
}

private struct EdgeList {
  let origin: Vector
  let corner: Vector
  /// Has room for one more than it will hold.
  let edges: UnsafeMutableBufferPointer<Shape.Edge>
  var count: Int = 0

  /// A level edge is written and then left out, which is quicker than a branch.
  @inline(__always) mutating func add(_ from: Vector, _ to: Vector) {
    let fromY = Int32((from.y - origin.y) * 16384 + 0.5)
    let toY = Int32((to.y - origin.y) * 16384 + 0.5)
    edges[count] = Shape.Edge(
      top: min(fromY, toY), bottom: max(fromY, toY), topX: Float((fromY < toY ? from.x : to.x) - origin.x),
      slope: Float(to.x - from.x) / Float(toY &- fromY), winding: fromY < toY ? 1 : -1)
    count &+= fromY == toY ? 0 : 1
  }

  /// What lies above or below the bounds is dropped, and what lies beside them is pressed against their sides.
  mutating func addCut(_ from: Vector, _ to: Vector) {
    let far = -1e100...1e100
    let a = Vector(from.x.clamped(to: far), from.y.clamped(to: far))
    let b = Vector(to.x.clamped(to: far), to.y.clamped(to: far))
    let columns = origin.x...corner.x
    let rows = origin.y...corner.y
    let firstY = a.y.clamped(to: rows)
    let lastY = b.y.clamped(to: rows)
    guard firstY != lastY else { return }
    // Measuring from the nearer end keeps the precision when the other is far away.
    let near = abs(a.x) + abs(a.y) < abs(b.x) + abs(b.y) ? a : b
    let slope = (b.x - a.x) / max(abs(b.y - a.y), 1e-100) * (b.y < a.y ? -1 : 1)
    let firstX = near.x + (firstY - near.y) * slope
    let lastX = near.x + (lastY - near.y) * slope
    var entry = Vector(firstX.clamped(to: columns), firstY)
    var exit = Vector(lastX.clamped(to: columns), lastY)
    if entry.x != exit.x {
      let crossed = min(firstY, lastY)...max(firstY, lastY)
      if entry.x != firstX { entry.y = (near.y + (entry.x - near.x) / slope).clamped(to: crossed) }
      if exit.x != lastX { exit.y = (near.y + (exit.x - near.x) / slope).clamped(to: crossed) }
    }
    add(Vector(entry.x, firstY), entry)
    add(entry, exit)
    add(exit, Vector(exit.x, lastY))
  }
}

extension Polygons {
  fileprivate var extent: (low: Vector, high: Vector, isNumber: Bool) {
    withPoints { points in
      var low = Vector(repeating: .infinity)
      var high = Vector(repeating: -.infinity)
      var check = Vector.zero
      for point in points {
        low.replace(with: point, where: point .< low)
        high.replace(with: point, where: point .> high)
        check += point * point
      }
      return (low, high, !check.sum().isNaN)
    }
  }

  fileprivate var isUprightRectangle: Bool {
    guard ends.count == 1, count == 4 || count == 5 && memory[4] == memory[0] else { return false }
    let a = memory[0]
    let b = memory[1]
    let c = memory[2]
    let d = memory[3]
    return a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x || a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y
  }
}

extension PixelRect {
  /// The pixels touched between two points that are known to be in range.
  init(from low: Vector, to high: Vector) {
    self.init(
      minX: Int(low.x.rounded(.down)), minY: Int(low.y.rounded(.down)), maxX: Int(high.x.rounded(.up)),
      maxY: Int(high.y.rounded(.up)))
  }

  fileprivate init(within rect: Rect) {
    self.init(
      minX: Int(rect.minX.rounded(.up)), minY: Int(rect.minY.rounded(.up)), maxX: Int(rect.maxX.rounded(.down)),
      maxY: Int(rect.maxY.rounded(.down)))
  }
}
