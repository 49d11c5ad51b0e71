import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// A mesh gradient as triangles in pixels, small enough that shading each one linearly leaves no facets.
/// Colours blend in sRGB: a blend in Oklab leaves the gamut between vivid colours, and creases where it does.
package final class MeshTriangles: Cacheable {
  /// A position, then a premultiplied colour.
  private typealias Knot = SIMD8<Double>

  package struct Vertex {
    package var point: Vector
    /// Premultiplied, where 16,384 is 1.
    package var color: SIMD4<Float>
  }

  /// Two triangles, which share the diagonal from the first corner to the third.
  package struct Quad {
    package var corners: SIMD4<Int32>
    /// Left, top, right and bottom.
    package var bounds: SIMD4<Float>
  }

  package private(set) var vertices: [Vertex] = []
  /// Later ones hide earlier ones.
  package private(set) var quads: [Quad] = []
  /// The rim, in the mesh's own space. The quads reach a little beyond it, so that it can be anti-aliased.
  private(set) var rim: [Vector] = []
  let digest: Digest

  var byteCount: Int {
    vertices.count * MemoryLayout<Vertex>.stride + quads.count * MemoryLayout<Quad>.stride + rim.count * 16
  }

  /// `digest` stands for the other arguments.
  init?(_ mesh: MeshGradient, view: Viewport, digest: Digest) {
    self.digest = digest
    let (count, overflowed) = mesh.columns.multipliedReportingOverflow(by: mesh.rows)
    guard mesh.columns >= 2, mesh.rows >= 2, !overflowed, mesh.points.count == count, mesh.colors.count == count
    else { return nil }
    let seen = mesh.points.map { view.toPixels.move(Vector($0)) }
    let across = Self.steps(
      seen, pairs: (0..<count).filter { $0 % mesh.columns > 0 }, gap: 1, patches: mesh.columns - 1)
    let down = Self.steps(seen, pairs: Array(mesh.columns..<count), gap: mesh.columns, patches: mesh.rows - 1)
    let controls = zip(mesh.points, mesh.colors).map {
      Knot(lowHalf: [$0.x, $0.y, 0, 0], highHalf: SIMD4($1.premultiplied))
    }
    let slopes = (0..<mesh.rows).flatMap {
      Self.slopes(of: Array(controls[$0 * mesh.columns..<($0 + 1) * mesh.columns]))
    }
    func downEachColumn(_ grid: [Knot]) -> [[Knot]] {
      (0..<mesh.columns).map { column in
        let knots = (0..<mesh.rows).map { grid[$0 * mesh.columns + column] }
        return Self.spline(through: knots, slopes: Self.slopes(of: knots), steps: down)
      }
    }
    let lines = downEachColumn(controls)
    let lineSlopes = downEachColumn(slopes)
    let width = (mesh.columns - 1) * across + 1
    let height = lines[0].count
    var points: [Vector] = []
    for row in 0..<height {
      for sample in Self.spline(through: lines.map { $0[row] }, slopes: lineSlopes.map { $0[row] }, steps: across) {
        let point = Vector(sample[0], sample[1])
        points.append(point)
        vertices.append(
          Vertex(
            point: view.isInFront(point) ? view.toPixels.move(point) : Vector(.nan, .nan),
            color: SIMD4(sample.highHalf)))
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
    let p = vertices[a].point
    let q = vertices[b].point
    let r = vertices[c].point
    let s = vertices[d].point
    let columns = SIMD4(p.x, q.x, r.x, s.x)
    let rows = SIMD4(p.y, q.y, r.y, s.y)
    guard rows.sum().isFinite else { return }
    let bounds = SIMD4(columns.min(), rows.min(), columns.max(), rows.max())
    quads.append(Quad(corners: SIMD4(truncatingIfNeeded: SIMD4(a, b, c, d)), bounds: SIMD4(bounds)))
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
  private static func steps(_ points: [Vector], pairs: [Int], gap: Int, patches: Int) -> Int {
    let longest = Int(saturating: pairs.reduce(0) { max($0, (points[$1] - points[$1 - gap]).norm) })
    return max(1, min((longest / 32).clamped(to: 24...64), longest / 2, 512 / patches))
  }

  /// Catmull-Rom slopes, straight at the ends, so that evenly spaced points give even steps. A colour's slope is zero
  /// where it peaks: overshooting the gamut would leave a crease where it is clamped.
  private static func slopes(of knots: [Knot]) -> [Knot] {
    knots.indices.map { index in
      guard index > 0, index < knots.count - 1 else {
        return index == 0 ? knots[1] - knots[0] : knots[index] - knots[index - 1]
      }
      let before = knots[index] - knots[index - 1]
      let after = knots[index + 1] - knots[index]
      var slope = (before + after) / 2
      let product = before.highHalf * after.highHalf
      slope.highHalf = (product / slope.highHalf).replacing(with: 0, where: product .<= 0)
      return slope
    }
  }

  private static func spline(through knots: [Knot], slopes: [Knot], steps: Int) -> [Knot] {
    var samples: [Knot] = []
    for index in 0..<knots.count - 1 {
      let leaving = slopes[index]
      let arriving = slopes[index + 1]
      let rise = knots[index + 1] - knots[index]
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
