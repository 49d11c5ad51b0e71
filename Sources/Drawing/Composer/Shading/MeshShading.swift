import FlipbookCore
import FlipbookRaster

/// A mesh gradient's triangles are drawn apart first, and that is the paint.
struct MeshShading<L: Lanes>: Shading {
  private let drawn: Surface
  private var row: Surface.Row
  private var dither: Dither<L>

  init(drawn: Surface, dither: Dither<L>) { (self.drawn, row, self.dither) = (drawn, drawn[drawn.bounds.minY], dither) }

  @inline(__always) mutating func start(_ span: Span) {
    row = drawn[span.y]
    dither.start(row: span.y)
  }

  @inline(__always) func block(at x: Int) -> Block<L> { dither.apply(to: row.load(x)) }

  static func draw(_ mesh: MeshTriangles, onto target: Surface) {
    let (top, bottom, vertices) = (Float(target.bounds.minY), Float(target.bounds.maxY), mesh.vertices)
    for quad in mesh.quads where quad.top < bottom && quad.bottom > top {
      let (first, third) = (vertices[Int(quad.corners.x)], vertices[Int(quad.corners.z)])
      draw(first, vertices[Int(quad.corners.y)], third, onto: target)
      draw(first, third, vertices[Int(quad.corners.w)], onto: target)
    }
  }

  /// Fills the pixels whose centres are inside. Neighbours compute a shared edge alike, so they leave no gap.
  private static func draw(
    _ p: MeshTriangles.Vertex, _ q: MeshTriangles.Vertex, _ r: MeshTriangles.Vertex, onto target: Surface
  ) {
    var (a, b, c) = (p.point, q.point, r.point)
    if b.y < a.y { swap(&a, &b) }
    if c.y < b.y { swap(&b, &c) }
    if b.y < a.y { swap(&a, &b) }
    let (toQ, toR, bounds) = (q.point - p.point, r.point - p.point, target.bounds)
    let factor = 1 / toQ.cross(toR)
    guard factor.isFinite else { return }
    let (riseQ, riseR) = (q.color - p.color, r.color - p.color)
    let perColumn = riseQ * Float(toR.y * factor) - riseR * Float(toQ.y * factor)
    let perRow = riseR * Float(toQ.x * factor) - riseQ * Float(toR.x * factor)
    let (upper, lower, long) = ((b.x - a.x) / (b.y - a.y), (c.x - b.x) / (c.y - b.y), (c.x - a.x) / (c.y - a.y))
    @inline(__always) func firstPixel(after edge: Double, _ low: Int, _ high: Int) -> Int {
      let pixel = Float((edge - 0.5).rounded(.up))
      return Int(L.truncated(pixel > Float(low) ? (pixel < Float(high) ? pixel : Float(high)) : Float(low)))
    }

    for y in firstPixel(after: a.y, bounds.minY, bounds.maxY)..<firstPixel(after: c.y, bounds.minY, bounds.maxY) {
      let center = Double(y) + 0.5
      let short = center < b.y ? a.x + (center - a.y) * upper : b.x + (center - b.y) * lower
      let one = firstPixel(after: short, bounds.minX, bounds.maxX)
      let other = firstPixel(after: a.x + (center - a.y) * long, bounds.minX, bounds.maxX)
      let (start, end, row) = (min(one, other), max(one, other), target[y])
      let base = p.color + perRow * Float(center - p.point.y)
      for x in stride(from: start & ~15, to: end, by: 16) {
        let near = Floats.ramp + Float(Double(x) + 0.5 - p.point.x)
        let far = near + 8
        @inline(__always) func channel(_ index: Int) -> Words {
          L.clamp(L.words(near * perColumn[index] + base[index], far * perColumn[index] + base[index]), .zero, .unit)
        }
        let column = Words.ramp &+ Int16(truncatingIfNeeded: x &- start)
        let inside = ((column &- Int16(truncatingIfNeeded: end &- start)) & ~column) &>> 15
        let below: Block<L> = row.load(x)
        row.store(below.replaced(with: Block(channel(0), channel(1), channel(2), channel(3)), where: inside), at: x)
      }
    }
  }
}
