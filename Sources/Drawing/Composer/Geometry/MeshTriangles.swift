import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A mesh gradient as triangles in pixels, small enough that shading each one linearly leaves no facets.
final class MeshTriangles {
  struct Vertex {
    var point: Point
    /// Premultiplied, where 16,384 is 1.
    var color: SIMD4<Float>
  }

  /// Two triangles, which share the diagonal from the first corner to the third.
  struct Quad {
    var corners: SIMD4<Int32>
    var top: Float
    var bottom: Float
  }

  private(set) var vertices: [Vertex] = []
  /// Later ones hide earlier ones.
  private(set) var quads: [Quad] = []
  /// The rim, in the mesh's own space. The quads reach a little beyond it, so that it can be anti-aliased.
  private(set) var rim: [Point] = []

  init?(_ mesh: MeshGradient, view: Viewport) {
    let (count, overflowed) = mesh.columns.multipliedReportingOverflow(by: mesh.rows)
    guard mesh.columns >= 2, mesh.rows >= 2, !overflowed, mesh.points.count == count, mesh.colors.count == count
    else { return nil }
    let seen = mesh.points.map(view.toPixels.apply)
    let across = Self.steps(
      seen, pairs: (0..<count).filter { $0 % mesh.columns > 0 }, gap: 1, patches: mesh.columns - 1)
    let down = Self.steps(seen, pairs: Array(mesh.columns..<count), gap: mesh.columns, patches: mesh.rows - 1)
    let controls = zip(mesh.points, mesh.colors).map { SIMD8(lowHalf: [$0.x, $0.y, 0, 0], highHalf: $1.oklab) }
    let lines = (0..<mesh.columns).map { column in
      Self.spline(through: (0..<mesh.rows).map { controls[$0 * mesh.columns + column] }, steps: down)
    }
    let (width, height) = ((mesh.columns - 1) * across + 1, lines[0].count)
    var points: [Point] = []
    for row in 0..<height {
      for sample in Self.spline(through: lines.map { $0[row] }, steps: across) {
        let point = Point(x: sample[0], y: sample[1])
        points.append(point)
        vertices.append(
          Vertex(
            point: view.isInFront(point) ? view.toPixels.apply(to: point) : Point(x: .nan, y: .nan),
            color: Color(oklab: sample.highHalf).premultiplied))
      }
    }
    let last = width * height - 1
    let sides = [
      (0, width - 1, 1), (width - 1, last, width), (last, last - width + 1, -1), (last - width + 1, 0, -width),
    ]
    let border = sides.flatMap { stride(from: $0, to: $1, by: $2) }
    rim = border.map { points[$0] }
    for (from, to) in zip(border, border.dropFirst() + [0]) { addSkirt(from: vertices[from], to: vertices[to]) }
    for corner in 0..<last - width where corner % width < width - 1 {
      addQuad(corner, corner + 1, corner + width + 1, corner + width)
    }
  }

  private func addQuad(_ a: Int, _ b: Int, _ c: Int, _ d: Int) {
    let heights = SIMD4(vertices[a].point.y, vertices[b].point.y, vertices[c].point.y, vertices[d].point.y)
    guard heights.sum().isFinite else { return }
    quads.append(
      Quad(
        corners: SIMD4(truncatingIfNeeded: SIMD4(a, b, c, d)), top: Float(heights.min()), bottom: Float(heights.max())))
  }

  /// Colours the pixels that a piece of the rim passes through.
  private func addSkirt(from: Vertex, to: Vertex) {
    let along = (to.point - from.point) * (0.75 / (to.point - from.point).norm)
    let first = vertices.count
    vertices += [
      Vertex(point: from.point - along + along.normal, color: from.color),
      Vertex(point: to.point + along + along.normal, color: to.color),
      Vertex(point: to.point + along - along.normal, color: to.color),
      Vertex(point: from.point - along - along.normal, color: from.color),
    ]
    addQuad(first, first + 1, first + 2, first + 3)
  }

  /// How many steps to take across each patch, given the points that lie `gap` after a neighbour.
  private static func steps(_ points: [Point], pairs: [Int], gap: Int, patches: Int) -> Int {
    let longest = Int(saturating: pairs.reduce(0) { max($0, (points[$1] - points[$1 - gap]).norm) })
    return max(1, min((longest / 20).clamped(to: 24...96), longest / 2, 512 / patches))
  }

  /// A Catmull-Rom spline that leaves its ends straight, so that evenly spaced points give even steps.
  private static func spline(through knots: [SIMD8<Double>], steps: Int) -> [SIMD8<Double>] {
    func slope(_ index: Int) -> SIMD8<Double> {
      let (before, after) = (max(index - 1, 0), min(index + 1, knots.count - 1))
      return (knots[after] - knots[before]) / Double(after - before)
    }
    var samples: [SIMD8<Double>] = []
    for index in 0..<knots.count - 1 {
      let (leaving, arriving, rise) = (slope(index), slope(index + 1), knots[index + 1] - knots[index])
      let cubic = leaving + arriving - rise * 2
      let square = rise - leaving - cubic
      for step in 0..<steps {
        let t = Double(step) / Double(steps)
        let bend = square + cubic * t
        samples.append(knots[index] + (leaving + bend * t) * t)
      }
    }
    return samples + knots.suffix(1)
  }
}
