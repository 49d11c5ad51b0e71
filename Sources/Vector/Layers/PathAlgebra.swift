import CImages
import FlipbookCore
import FlipbookPlatform
import FlipbookRenderTree

/// Unions, differences and offsets of outlines, by GEOS. Curves become short lines.
final class PathAlgebra {
  enum Operation: String {
    case union = "GEOSUnion_r"
    case difference = "GEOSDifference_r"
    case intersection = "GEOSIntersection_r"
    case exclusion = "GEOSSymDifference_r"
  }

  private typealias Geometry = OpaquePointer
  private static let results: LRUCache<Digest, Path> = LRUCache(budget: 500_000)

  private let library: LoadedLibrary
  private let context: OpaquePointer?
  private let (finish, destroy): (GEOSFinish, GEOSDestroy)
  private var made: [Geometry] = []

  private init() throws {
    library = try LoadedLibrary(.geometry)
    (finish, destroy) = (try library.function("GEOS_finish_r"), try library.function("GEOSGeom_destroy_r"))
    context = (try library.function("GEOS_init_r") as GEOSStart)()
  }

  deinit {
    for geometry in made { destroy(context, geometry) }
    finish(context)
  }

  /// The first with each of the others in turn.
  static func combine(_ paths: [Path], by operation: Operation) throws -> Path {
    guard paths.count > 1 else { return paths.first ?? Path() }
    return try results.value(
      for: paths.reduce(Digest().adding(operation.rawValue)) { $0.adding($1.digest) }, cost: \.segments.count
    ) {
      let algebra = try PathAlgebra()
      let areas = try paths.map(algebra.area)
      return try algebra.path(of: areas.dropFirst().reduce(areas[0]) { try algebra.apply(operation, $0, $1) })
    }
  }

  /// A closed path grows by `distance`, and an open one becomes the outline of a band.
  static func offset(_ path: Path, by distance: Double, join: StrokeStyle.Join, miterLimit: Double) throws -> Path {
    guard distance != 0 else { return path }
    let key = path.digest.adding(distance).adding(join.rawValue).adding(miterLimit)
    return try results.value(for: key, cost: \.segments.count) {
      let algebra = try PathAlgebra()
      let isClosed = path.segments.last == .close
      let lines = isClosed ? [] : path.contours.map(\.polyline).filter { $0.count > 1 }
      let source =
        try isClosed
        ? algebra.area(of: path)
        : algebra.read([1] + word(5) + word(lines.count) + lines.flatMap { [1] + word(2) + bytes(of: $0) })
      let buffer: GEOSBuffer = try algebra.library.function("GEOSBufferWithStyle_r")
      let (cap, corner): (Int32, Int32) = (join == .round ? 1 : 2, join == .round ? 1 : join == .miter ? 2 : 3)
      return try algebra.path(
        of: algebra.keep(
          buffer(algebra.context, source, isClosed ? distance : abs(distance), 24, cap, corner, max(1, miterLimit))))
    }
  }

  private func keep(_ geometry: Geometry?) throws -> Geometry {
    guard let geometry else {
      throw Diagnostic(
        rule: "undrawn-feature", "some of its paths cannot be merged or offset", hint: "expand them before exporting")
    }
    made.append(geometry)
    return geometry
  }

  private func apply(_ operation: Operation, _ first: Geometry, _ second: Geometry) throws -> Geometry {
    try keep((library.function(operation.rawValue) as GEOSCombine)(context, first, second))
  }

  /// From the largest ring inward. Those that turn against it are holes.
  private func area(of path: Path) throws -> Geometry {
    let rings = path.contours.map(\.polyline).filter { $0.count > 2 }.map { ring -> (points: [Point], area: Double) in
      let closed = ring + [ring[0]]
      let slices: [Double] = zip(closed, closed.dropFirst()).map { (a: Point, b: Point) in a.x * b.y - a.y * b.x }
      return (closed, slices.reduce(0, +))
    }.sorted { abs($0.area) > abs($1.area) }
    let (repair, buffer): (GEOSChange, GEOSBuffer) = (
      try library.function("GEOSMakeValid_r"), try library.function("GEOSBufferWithStyle_r")
    )
    return try rings.reduce(read([1] + word(3) + word(0))) { sum, ring in
      let valid = try keep(repair(context, read([1] + word(3) + word(1) + bytes(of: ring.points))))
      // A repair may leave lines beside the areas, which this drops.
      let own = try keep(buffer(context, valid, 0, 1, 1, 1, 1))
      return try apply(ring.area * rings[0].area < 0 ? .difference : .union, sum, own)
    }
  }

  private func read(_ wellKnownBinary: [UInt8]) throws -> Geometry {
    try keep((library.function("GEOSGeomFromWKB_buf_r") as GEOSRead)(context, wellKnownBinary, wellKnownBinary.count))
  }

  private func path(of geometry: Geometry) throws -> Path {
    let (write, release): (GEOSWrite, GEOSRelease) = (
      try library.function("GEOSGeomToWKB_buf_r"), try library.function("GEOSFree_r")
    )
    var count = 0
    let start = write(context, geometry, &count)
    defer { release(context, start) }
    var (rest, path) = (UnsafeRawBufferPointer(start: start, count: count)[...], Path())
    func next<Number: BitwiseCopyable>(_ type: Number.Type) -> Number {
      defer { rest = rest.dropFirst(MemoryLayout<Number>.size) }
      return rest.loadUnaligned(as: type)
    }
    func points() -> [Point] { (0..<next(UInt32.self)).map { _ in Point(x: next(Double.self), y: next(Double.self)) } }
    // Collections only announce their members, so those can be read one after another.
    while !rest.isEmpty {
      _ = next(UInt8.self)
      switch next(UInt32.self) {
      case 1: rest = rest.dropFirst(16)
      case 2: _ = points()
      case 3:
        for ring in (0..<next(UInt32.self)).map({ _ in points() }) where ring.count > 3 {
          path.segments += [.move(ring[0])] + ring.dropFirst().dropLast().map(Path.Segment.line) + [.close]
        }
      default: _ = next(UInt32.self)
      }
    }
    return path
  }
}

private func word(_ number: Int) -> [UInt8] { withUnsafeBytes(of: UInt32(number), Array.init) }
private func bytes(of points: [Point]) -> [UInt8] { word(points.count) + points.withUnsafeBytes(Array.init) }
