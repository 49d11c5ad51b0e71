import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

extension Brush {
  func fill(_ spans: UnsafeBufferPointer<Span>, with ink: GradientInk, dither: Dither<L>) {
    if let lines = ink.lines {
      return fill(spans, with: LineShading(lines: lines, line: lines.line(forRow: spans[0].y), dither: dither))
    }
    ink.ramp.pixels.withUnsafeBufferPointer { pixels in
      ink.ramp.hardEdges.withUnsafeBufferPointer { edges in
        guard let table = pixels.baseAddress else { return }
        let shading = GradientShading<L>(
          form: ink.form, spread: ink.spread, pixelStep: ink.pixelStep, table: table, last: Float(pixels.count - 1),
          hardEdges: edges,
          map: PixelMap(ink.fromPixels), dither: dither)
        if ink.hasLevelRows {
          fill(spans, with: LevelShading(exact: shading))
        } else if edges.isEmpty {
          fill(spans, with: SmoothShading(exact: shading, longestStretch: min(ink.closestStops, 0.25)))
        } else {
          fill(spans, with: shading)
        }
      }
    }
  }
}

private struct LineShading<L: Lanes>: Shading {
  let lines: GradientLines
  var line: (row: Surface.Row, shift: Int)
  var dither: Dither<L>

  @inline(__always) mutating func start(_ span: Span) {
    line = lines.line(forRow: span.y)
    dither.start(row: span.y)
  }

  @inline(__always) func block(at x: Int) -> Block<L> { dither.apply(to: line.row.load(x &+ line.shift)) }
}

/// All blocks of a row are alike, dither and all.
private struct LevelShading<L: Lanes>: Shading {
  var exact: GradientShading<L>
  var row: Int = .min
  var color: Block<L> = .clear

  @inline(__always) mutating func start(_ span: Span) {
    guard span.y != row else { return }
    exact.start(span)
    row = span.y
    color = exact.block(at: 0)
  }

  @inline(__always) func block(at x: Int) -> Block<L> { color }
}

/// Looks up a block's two ends and its middle. Where the three colours lie on a line, so do those between them.
private struct SmoothShading<L: Lanes>: Shading {
  /// How far twice the middle's colour may be from the sum of the ends': a quarter of a level for the middle itself.
  private static var tolerance: Int16 { 32 }

  var exact: GradientShading<L>
  /// How much of the gradient a block may span. It then holds one stop at most, which the middle gives away.
  let longestStretch: Float
  /// The row and the first column of the eight blocks that the indices are for.
  var group: (y: Int, x: Int) = (.min, .min)
  var firsts: Ints = .zero
  /// Negative for a block that must be looked up pixel by pixel.
  var middles: Ints = .zero
  var lasts: Ints = .zero

  @inline(__always) mutating func start(_ span: Span) {
    guard span.y != group.y else { return }
    exact.start(span)
    group = (span.y, .min)
  }

  @inline(__always) mutating func block(at x: Int) -> Block<L> {
    if x & -128 != group.x { locate(from: x & -128) }
    let lane = x >> 4 & 7
    guard middles[lane] >= 0 else { return exact.block(at: x) }
    let first = exact.table[Int(firsts[lane])]
    let last = exact.table[Int(lasts[lane])]
    let middle = exact.table[Int(middles[lane])]
    let bend = (first &- middle) &+ (last &- middle) &+ Self.tolerance
    guard unsafeBitCast(bend & ~(2 * Self.tolerance - 1), to: Int64.self) == 0 else { return exact.block(at: x) }
    return exact.dither.apply(to: Block(repeating: first) + Block(repeating: last &- first).product(.ramp &* 2184))
  }

  @inline(__always) private mutating func locate(from x: Int) {
    group.x = x
    let first = exact.place(of: exact.map.pointsOfBlocks(from: Double(x)))
    let middle = exact.place(of: exact.map.pointsOfBlocks(from: Double(x) + 7.5))
    let last = exact.place(of: exact.map.pointsOfBlocks(from: Double(x) + 15))
    let stretch = L.magnitude(middle.position - first.position) + L.magnitude(last.position - middle.position)
    var isShort = L.less(stretch, Floats(repeating: longestStretch))
    // A curve in the position and a bend in the colours could otherwise cancel in the middle.
    let curve = L.magnitude(first.position + last.position - 2 * middle.position)
    isShort &= L.less(curve, Floats(repeating: longestStretch / 32))
    if case .angular = exact.form {
      isShort &= L.less(stretch + 2 * middle.width, L.magnitude(exact.aroundSeam(middle).position))
    }
    firsts = exact.index(first) &>> 1
    middles = exact.index(middle) &>> 1 | ~isShort
    lasts = exact.index(last) &>> 1
  }
}

private struct GradientShading<L: Lanes>: Shading {
  /// Where eight pixels lie along the gradient, and how much of it each one spans.
  typealias Place = (position: Floats, width: Floats)

  let form: GradientInk.Form
  let spread: Gradient.Spread
  let pixelStep: Float
  let table: UnsafePointer<SIMD4<Int16>>
  let last: Float
  let hardEdges: UnsafeBufferPointer<ColorRamp.HardEdge>
  var map: PixelMap<L>
  var dither: Dither<L>

  @inline(__always) mutating func start(_ span: Span) {
    map.start(row: span.y)
    dither.start(row: span.y)
  }

  @inline(__always) func block(at x: Int) -> Block<L> {
    let first = place(of: map.points(at: x))
    let second = place(of: map.points(at: x &+ 8))
    let (red, green, blue, alpha) = L.gather(from: table, at: index(first), index(second))
    var block = Block<L>(red, green, blue, alpha)
    for edge in hardEdges { smooth(edge, slack: 1 / last, in: &block, first, second) }
    if case .angular = form {
      let seam = ColorRamp.HardEdge(position: 0, before: table[Int(last)], after: table[0])
      smooth(seam, slack: 0, in: &block, aroundSeam(first), aroundSeam(second))
    }
    return dither.apply(to: block)
  }

  @inline(__always) func index(_ place: Place) -> Ints { L.rounded(L.clamp(place.position, 0, 1) * last) &<< 1 }

  @inline(__always) func place(of points: (x: Floats, y: Floats)) -> Place {
    let (position, width) = unspreadPlace(of: points)
    switch spread {
    case .pad: return (position, width)
    case .repeat: return (position - L.floor(position), width)
    case .reflect: return (L.magnitude(position - 2 * L.floor(position * 0.5 + 0.5)), width)
    }
  }

  @inline(__always) private func unspreadPlace(of points: (x: Floats, y: Floats)) -> Place {
    let (u, v) = points
    switch form {
    case .focal(let shift, let radius):
      let (a, b) = (1 - shift * shift, u * shift + radius)
      let square: Floats = b * b + (u * u + v * v - radius * radius) * a
      return ((L.squareRoot(L.max(square, .zero)) - b) / a, Floats(repeating: pixelStep))
    case .linear: return (u, Floats(repeating: pixelStep))
    case .radial(let scale, let offset):
      return (L.squareRoot(u * u + v * v) * scale + offset, Floats(repeating: pixelStep))
    case .angular: return (Self.turns(u, v), pixelStep / L.squareRoot(u * u + v * v))
    }
  }

  @inline(__always) func aroundSeam(_ place: Place) -> Place {
    (place.position - L.floor(place.position + 0.5), place.width)
  }

  /// Pixels on a hard edge get the colours on both sides, by the share that lies on each. So do those within
  /// `slack` of it, for which the table may hold the colour of the wrong side.
  @inline(__always) private func smooth(
    _ edge: ColorRamp.HardEdge, slack: Float, in block: inout Block<L>, _ first: Place, _ second: Place
  ) {
    @inline(__always) func isNear(_ place: Place) -> Ints {
      L.less(L.magnitude(place.position - edge.position), place.width * 0.5 + slack)
    }
    @inline(__always) func share(_ place: Place) -> Floats {
      L.clamp((place.position - edge.position) / place.width + 0.5, 0, 1) * 16384
    }
    let near = L.narrow(isNear(first), isNear(second))
    if L.isZero(near) { return }
    let mixed = Block<L>(repeating: edge.before).mixed(
      with: Block(repeating: edge.after), by: L.words(share(first), share(second)))
    block = block.replaced(with: mixed, where: near)
  }

  /// The angle of (x, y), from 0 to 1, by a polynomial for the arctangent over an eighth of a turn.
  @inline(__always) private static func turns(_ x: Floats, _ y: Floats) -> Floats {
    let across = L.magnitude(x)
    let down = L.magnitude(y)
    let slope = L.min(across, down) / L.max(L.max(across, down), Floats(repeating: 1e-30))
    let square = slope * slope
    var series: Floats = square * 0.003_316_01 - 0.013_549_34
    series = series * square + 0.028_670_33
    series = series * square - 0.052_568_80
    series = series * square + 0.159_133_62
    var angle = series * slope
    angle = L.select(L.less(across, down), 0.25 - angle, else: angle)
    angle = L.select(L.less(x, .zero), 0.5 - angle, else: angle)
    return L.select(L.less(y, .zero), 1 - angle, else: angle)
  }
}
