import FlipbookCore

/// Small polygons and a map that takes them to pixels, laid out to be read eight corners at a time. Copies share their
/// points, so a glyph costs no memory wherever it is put.
package struct Corners {
  /// The x of every corner and then the y. Each polygon ends where it began and is followed by NaN.
  private let values: [Float]
  let edgeCount: Int
  private var linear: SIMD4<Float> = SIMD4(1, 0, 0, 1)
  private var shift: SIMD2<Float> = .zero

  /// A multiple of eight, with at least eight after the last edge's start.
  var paddedCount: Int { values.count >> 1 }
  package var byteCount: Int { values.count * 4 }

  package init(_ polygons: Polygons, origin: Vector = .zero) {
    let used = polygons.count + polygons.ends.count * 2
    let length = (used + 15) & ~7
    edgeCount = max(used - 2, 0)
    values = Array(unsafeUninitializedCapacity: length * 2) { values, total in
      guard let xs = values.baseAddress else { return }
      let ys = xs + length
      var next = 0
      polygons.forEachPolygon { points in
        let start = next
        let end = next &+ points.count
        for index in points.indices {
          let point = points[index] - origin
          xs[start &+ index] = Float(point.x)
          ys[start &+ index] = Float(point.y)
        }
        xs[end] = xs[start]
        ys[end] = ys[start]
        xs[end &+ 1] = .nan
        ys[end &+ 1] = .nan
        next = end &+ 2
      }
      for index in next..<length {
        xs[index] = .nan
        ys[index] = .nan
      }
      total = length * 2
    }
  }

  /// The same points under `map` instead.
  @inline(__always) func placed(by map: Affine) -> Corners {
    var placed = self
    placed.linear = SIMD4(Float(map.a), Float(map.b), Float(map.c), Float(map.d))
    placed.shift = SIMD2(Float(map.tx), Float(map.ty))
    return placed
  }

  @inline(__always) func forEachEight(_ body: (_ first: Int, _ x: Floats, _ y: Floats) -> Void) {
    let raw = values.span.bytes
    let length = paddedCount
    var first = 0
    while first < length {
      let x = raw.unsafeLoadUnaligned(fromUncheckedByteOffset: first &* 4, as: Floats.self)
      let y = raw.unsafeLoadUnaligned(fromUncheckedByteOffset: (length &+ first) &* 4, as: Floats.self)
      body(first, x * linear[0] + y * linear[2] + shift.x, x * linear[1] + y * linear[3] + shift.y)
      first &+= 8
    }
  }

  /// The least and greatest of each coordinate.
  @inline(__always) var extent: (low: Vector, high: Vector) {
    typealias L = NativeLanes
    let far = Floats(repeating: .infinity)
    var left = far
    var top = far
    var right = -far
    var bottom = -far
    forEachEight { _, x, y in
      left = L.min(x, left)
      top = L.min(y, top)
      right = L.max(x, right)
      bottom = L.max(y, bottom)
    }
    @inline(__always) func least(_ a: Floats) -> Double {
      let fours = L.min(a, Floats(a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]))
      let twos = L.min(fours, Floats(fours[2], fours[3], fours[0], fours[1], fours[6], fours[7], fours[4], fours[5]))
      return Double(L.min(twos, Floats(repeating: twos[1]))[0])
    }
    return (Vector(least(left), least(top)), -Vector(least(-right), least(-bottom)))
  }
}

extension Shape {
  /// `nil` unless the corners make a small shape under the map, and all of it is visible.
  package convenience init?(_ corners: Corners, under map: Affine, rule: FillRule, visible: PixelRect, digest: Digest) {
    var moved = map
    moved.tx = 0
    moved.ty = 0
    let extent = corners.placed(by: moved).extent
    let window = visible.blockAligned
    let low = extent.low + Vector(map.tx, map.ty)
    let high = extent.high + Vector(map.tx, map.ty)
    guard low.x >= Double(window.minX), low.y >= Double(window.minY), high.x <= Double(window.maxX),
      high.y <= Double(window.maxY), low.x < high.x, low.y < high.y,
      case let bounds = PixelRect(from: low, to: high).blockAligned, ShortSteps<NativeLanes>.suit(bounds)
    else { return nil }
    moved.tx = map.tx - Double(bounds.minX)
    moved.ty = map.ty - Double(bounds.minY)
    self.init(digest: digest, bounds: bounds, interior: .empty, rule: rule, corners: corners.placed(by: moved))
  }
}
