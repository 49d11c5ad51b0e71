import FlipbookCore
import FlipbookRaster
import FlipbookShaderIR

/// Assembles vertices into triangles, clips them to Metal's view volume, snaps them and culls them.
struct TriangleSetup {
  private typealias Corner = SIMD4<Double>

  private(set) var triangles: [ScreenTriangle] = []
  private(set) var records: [UInt32] = []
  private let pass: PipelinePass
  private let size: SIMD2<Double>
  private let isClockwiseFront: Bool
  private let culls: (front: Bool, back: Bool)

  init(_ pass: PipelinePass, bounds: PixelRect) {
    self.pass = pass
    size = SIMD2(Double(bounds.width), Double(bounds.height))
    isClockwiseFront = pass.winding == .clockwise
    culls = (pass.cull == .front, pass.cull == .back)
  }

  /// Each vertex has `words` outputs, of which the first four are its position.
  mutating func addAll(vertices: UnsafeRawBufferPointer, words: Int) {
    let count = pass.triangleCount
    let isStrip = pass.primitive == .triangleStrip
    let indices = pass.indices ?? []
    triangles.reserveCapacity(count * pass.instanceCount)
    records.reserveCapacity(count * pass.instanceCount * TriangleRecord.words)
    for instance in 0..<pass.instanceCount {
      let first = instance * pass.vertexCount
      @inline(__always) func start(_ place: Int) -> Int {
        (first + (indices.isEmpty ? place : Int(indices[place]))) * words
      }
      @inline(__always) func corner(_ start: Int) -> Corner {
        Corner(vertices.loadUnaligned(fromByteOffset: 4 * start, as: SIMD4<Float>.self))
      }
      for index in 0..<count {
        // Every other triangle of a strip is turned over, so that all go round the same way.
        let (place, flip) = isStrip ? (index, index & 1) : (3 * index, 0)
        let starts = SIMD3(start(place), start(place + 1 + flip), start(place + 2 - flip))
        add(corner(starts.x), corner(starts.y), corner(starts.z), starts: starts)
      }
    }
  }

  private mutating func add(_ a: Corner, _ b: Corner, _ c: Corner, starts: SIMD3<Int>) {
    let sides = (Self.outside(a), Self.outside(b), Self.outside(c))
    guard sides.0 & sides.1 & sides.2 == 0, (a + b + c).sum().isFinite else { return }
    // With the corners as the columns of a matrix, the rows of its inverse are the planes of their shares.
    let p = homogeneous(a)
    let q = homogeneous(b)
    let r = homogeneous(c)
    let scale = 1 / (p * cross(q, r)).sum()
    guard scale.isFinite else { return }
    let planes = (cross(q, r) * scale, cross(r, p) * scale, cross(p, q) * scale)
    let depth = planes.0 * a.z + planes.1 * b.z + planes.2 * c.z
    let crossed = sides.0 | sides.1 | sides.2
    guard crossed != 0 else { return add(snapped(a), snapped(b), snapped(c), planes, depth, starts) }
    let polygon = (0..<6).reduce([a, b, c]) { crossed >> $1 & 1 == 0 ? $0 : Self.clipped($0, to: $1) }.map(snapped)
    for index in polygon.indices.dropFirst(2) {
      add(polygon[0], polygon[index - 1], polygon[index], planes, depth, starts)
    }
  }

  private mutating func add(
    _ a: SIMD2<Int64>, _ b: SIMD2<Int64>, _ c: SIMD2<Int64>, _ planes: (SIMD3<Double>, SIMD3<Double>, SIMD3<Double>),
    _ depth: SIMD3<Double>, _ starts: SIMD3<Int>
  ) {
    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    let isFront = (area > 0) == isClockwiseFront
    guard area != 0, !(isFront ? culls.front : culls.back) else { return }
    let triangle = area > 0 ? ScreenTriangle(a, b, c, depth: depth) : ScreenTriangle(a, c, b, depth: depth)
    triangles.append(triangle)
    let origin = SIMD3(Double(triangle.box.x), Double(triangle.box.y), 1)
    @inline(__always) func words(_ plane: SIMD3<Double>) -> SIMD3<UInt32> {
      SIMD3(Float((plane * origin).sum()).bitPattern, Float(plane.x).bitPattern, Float(plane.y).bitPattern)
    }
    let p = words(planes.0)
    let q = words(planes.1)
    let r = words(planes.2)
    let corners = SIMD3<UInt32>(truncatingIfNeeded: starts)
    let record = SIMD16(
      Float(origin.x).bitPattern, Float(origin.y).bitPattern, p.x, p.y, p.z, q.x, q.y, q.z, r.x, r.y, r.z, corners.x,
      corners.y, corners.z, isFront ? 1 : 0, 0)
    withUnsafeBytes(of: record) { records += $0.assumingMemoryBound(to: UInt32.self).prefix(TriangleRecord.words) }
  }

  /// In pixels, times w.
  @inline(__always) private func homogeneous(_ corner: Corner) -> SIMD3<Double> {
    SIMD3((corner.w + corner.x) * size.x / 2, (corner.w - corner.y) * size.y / 2, corner.w)
  }

  @inline(__always) private func snapped(_ corner: Corner) -> SIMD2<Int64> {
    let point = homogeneous(corner)
    // NaN gives 0.
    @inline(__always) func whole(_ place: Double, _ end: Double) -> Int64 {
      Int64((place > 0 ? min(place, end) : 0) * 256 + 0.5)
    }
    return SIMD2(whole(point.x / point.z, size.x), whole(point.y / point.z, size.y))
  }

  /// Negative beyond that side of the volume.
  @inline(__always) private static func distance(_ corner: Corner, _ side: Int) -> Double {
    switch side {
    case 0: corner.z
    case 1: corner.w - corner.z
    case 2: corner.w + corner.x
    case 3: corner.w - corner.x
    case 4: corner.w + corner.y
    default: corner.w - corner.y
    }
  }

  /// A bit for each side.
  @inline(__always) private static func outside(_ corner: Corner) -> Int {
    var bits = 0
    for side in 0..<6 where distance(corner, side) < 0 { bits |= 1 &<< side }
    return bits
  }

  private static func clipped(_ polygon: [Corner], to side: Int) -> [Corner] {
    var kept: [Corner] = []
    for (from, to) in zip(polygon, polygon.dropFirst() + polygon.prefix(1)) {
      let isInside = distance(from, side) >= 0
      if isInside { kept.append(from) }
      guard isInside != (distance(to, side) >= 0) else { continue }
      // Always from the inside out, so that both triangles of an edge cut it at the very same point.
      let (inner, outer) = isInside ? (from, to) : (to, from)
      kept.append(inner + (outer - inner) * (distance(inner, side) / (distance(inner, side) - distance(outer, side))))
    }
    return kept
  }
}
