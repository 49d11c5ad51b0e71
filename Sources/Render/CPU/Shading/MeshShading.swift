import FlipbookCore
import FlipbookRaster

/// A mesh gradient's triangles are drawn apart first, and that is the paint.
struct MeshShading<L: Lanes>: Shading {
  private let drawn: Surface
  private var row: Surface.Row
  private var dither: Dither<L>

  init(drawn: Surface, dither: Dither<L>) {
    self.drawn = drawn
    row = drawn[drawn.bounds.minY]
    self.dither = dither
  }

  @inline(__always) mutating func start(_ span: Span) {
    row = drawn[span.y]
    dither.start(row: span.y)
  }

  @inline(__always) func block(at x: Int) -> Block<L> { dither.apply(to: row.load(x)) }

  /// The target has a block to spare on the left of `region`.
  static func draw(_ mesh: MeshTriangles, onto target: Surface, in region: PixelRect) {
    let left = Float(region.minX)
    let top = Float(region.minY)
    let right = Float(region.maxX)
    let bottom = Float(region.maxY)
    mesh.vertices.withUnsafeBufferPointer { vertices in
      for quad in mesh.quads where quad.bounds.y < bottom && quad.bounds.w > top {
        if quad.bounds.x > right + 1 || quad.bounds.z < left - 1 { continue }
        let first = vertices[Int(quad.corners.x)]
        let third = vertices[Int(quad.corners.z)]
        draw(first, vertices[Int(quad.corners.y)], third, onto: target, in: region)
        draw(first, third, vertices[Int(quad.corners.w)], onto: target, in: region)
      }
    }
  }

  /// Fills the pixels whose centres are inside. Neighbours compute a shared edge alike, so they leave no gap.
  private static func draw(
    _ p: MeshTriangles.Vertex, _ q: MeshTriangles.Vertex, _ r: MeshTriangles.Vertex, onto target: Surface,
    in bounds: PixelRect
  ) {
    var a = p.point
    var b = q.point
    var c = r.point
    if b.y < a.y { swap(&a, &b) }
    if c.y < b.y { swap(&b, &c) }
    if b.y < a.y { swap(&a, &b) }
    let toQ = q.point - p.point
    let toR = r.point - p.point
    let factor = 1 / toQ.cross(toR)
    guard factor.isFinite else { return }
    let riseQ = q.color - p.color
    let riseR = r.color - p.color
    let perColumn = riseQ * Float(toR.y * factor) - riseR * Float(toQ.y * factor)
    let perRow = riseR * Float(toQ.x * factor) - riseQ * Float(toR.x * factor)
    let upper = (b.x - a.x) / (b.y - a.y)
    let lower = (c.x - b.x) / (c.y - b.y)
    let long = (c.x - a.x) / (c.y - a.y)
    @inline(__always) func firstPixels(after edges: Floats) -> Ints {
      L.rounded(L.clamp(-L.floor(0.5 - edges), -1e7, 1e7))
    }
    @inline(__always) func rise(_ channel: Int) -> Words {
      L.words(Floats.ramp * perColumn[channel], (Floats.ramp + 8) * perColumn[channel])
    }
    let rises = Block<L>(rise(0), rise(1), rise(2), rise(3))
    let limits = firstPixels(after: Floats(Float(a.y), Float(c.y), 0, 0, 0, 0, 0, 0))
    let top = max(Int(limits[0]), bounds.minY)
    let bottom = min(Int(limits[1]), bounds.maxY)
    let origin = SIMD2<Float>(p.point)
    let right = Int32(truncatingIfNeeded: bounds.maxX)

    // The ends of eight rows at a time. A row's colours count from its own start, wherever the region cuts it.
    for first in stride(from: top, to: bottom, by: 8) {
      let centers = Floats.ramp + (Float(first) + 0.5)
      @inline(__always) func edge(from start: Vector, slope: Double) -> Floats {
        (centers - Float(start.y)) * Float(slope) + Float(start.x)
      }
      let isUpper = L.less(centers, Floats(repeating: Float(b.y)))
      let short = L.select(isUpper, edge(from: a, slope: upper), else: edge(from: b, slope: lower))
      let whole = edge(from: a, slope: long)
      let starts = firstPixels(after: L.min(short, whole))
      let ends = firstPixels(after: L.max(short, whole))
      for lane in 0..<min(8, bottom &- first) {
        let start = Int(starts[lane])
        let end = Int(min(ends[lane], right))
        let row = target[first &+ lane]
        let base = p.color + perRow * (centers[lane] - origin.y)
        var x = start &+ max(bounds.minX &- start, 0) & ~15
        while x < end {
          let color = base + perColumn * (Float(x) + 0.5 - origin.x)
          let pixel = L.words(Floats(lowHalf: color, highHalf: color), .zero)
          @inline(__always) func channel(_ index: Int, _ rise: Words) -> Words {
            L.clamp(L.saturatingSum(Words(repeating: pixel[index]), rise), .zero, .unit)
          }
          let shaded = Block<L>(
            channel(0, rises.red), channel(1, rises.green), channel(2, rises.blue), channel(3, rises.alpha))
          let inside = (Words.ramp &- Int16(truncatingIfNeeded: min(end &- x, 16))) &>> 15
          row.store((row.load(x) as Block<L>).replaced(with: shaded, where: inside), at: x)
          x &+= 16
        }
      }
    }
  }
}
