import CImages
import FlipbookCore
import FlipbookPlatform

/// Draws a COLRv1 glyph to a bitmap with cairo, which has all of the format's gradients and compositing modes.
struct ColorGlyphPainter {
  private static let pixelsPerEm: Double = 512
  /// In the order of the font's composite modes.
  private static let operators: [cairo_operator_t] = [
    CAIRO_OPERATOR_CLEAR, CAIRO_OPERATOR_SOURCE, CAIRO_OPERATOR_DEST, CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_DEST_OVER,
    CAIRO_OPERATOR_IN, CAIRO_OPERATOR_DEST_IN, CAIRO_OPERATOR_OUT, CAIRO_OPERATOR_DEST_OUT, CAIRO_OPERATOR_ATOP,
    CAIRO_OPERATOR_DEST_ATOP, CAIRO_OPERATOR_XOR, CAIRO_OPERATOR_ADD, CAIRO_OPERATOR_SCREEN, CAIRO_OPERATOR_OVERLAY,
    CAIRO_OPERATOR_DARKEN, CAIRO_OPERATOR_LIGHTEN, CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
    CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE, CAIRO_OPERATOR_EXCLUSION,
    CAIRO_OPERATOR_MULTIPLY, CAIRO_OPERATOR_HSL_HUE, CAIRO_OPERATOR_HSL_SATURATION, CAIRO_OPERATOR_HSL_COLOR,
    CAIRO_OPERATOR_HSL_LUMINOSITY,
  ]

  private let library: LoadedLibrary
  private var context: OpaquePointer?

  init() throws(Diagnostic) { library = try LoadedLibrary(.cairo) }

  /// One em high at the origin; `nil` if it has no ink.
  func bitmap(of glyph: ColorGlyph, unitsPerEm: Double) throws(Diagnostic) -> ShapedText.Glyph? {
    let em = Self.pixelsPerEm
    let scale = Self.pixelsPerEm / unitsPerEm
    let toPixels = Affine.scale(x: scale, y: -scale)
    let ink = toPixels.bounds(of: glyph.bounds).intersection(
      Rect(x: -2 * em, y: -3 * em, width: 8 * em, height: 5 * em))
    guard !ink.isEmpty else { return nil }
    let box = Rect(
      minX: ink.minX.rounded(.down) - 1, minY: ink.minY.rounded(.down) - 1, maxX: ink.maxX.rounded(.up) + 1,
      maxY: ink.maxY.rounded(.up) + 1)
    let width = Int32(box.width)
    let height = Int32(box.height)
    let createSurface: CairoCreateSurface = try function("image_surface_create_for_data")
    let create: CairoCreate = try function("create")
    let destroySurface: CairoDestroySurface = try function("surface_destroy")
    var grid = PixelGrid(width: Int(width), height: Int(height))
    try grid.bytes.withUnsafeMutableBufferPointer { bytes throws(Diagnostic) in
      let surface = createSurface(bytes.baseAddress, CAIRO_FORMAT_ARGB32, width, height, 4 * width)
      defer { destroySurface(surface) }
      var painter = self
      painter.context = create(surface)
      try painter.paint(.transform(toPixels.then(.translation(-box.origin)), glyph))
      try painter.call("destroy")
    }
    grid.swapRedAndBlue()
    return .bitmap(grid.bitmap(turned: Orientation()), Affine.scale(x: 1 / em, y: 1 / em).bounds(of: box))
  }

  private func function<Function>(_ name: String) throws(Diagnostic) -> Function {
    try library.function("cairo_" + name)
  }

  /// Functions that take nothing but the context.
  private func call(_ names: String...) throws(Diagnostic) {
    for name in names { (try function(name) as CairoDestroy)(context) }
  }

  private func paint(_ glyph: ColorGlyph) throws(Diagnostic) {
    try call("save")
    switch glyph {
    case .layers(let layers): for layer in layers { try paint(layer) }
    case .solid(let color):
      try use(color)
      try call("paint")
    case .linear(let ramp, let from, let to):
      let ends = [ramp.range.lowerBound, ramp.range.upperBound].map { from + (to - from) * $0 }
      try paint(
        (try function("pattern_create_linear") as CairoCreateLinear)(ends[0].x, ends[0].y, ends[1].x, ends[1].y), ramp)
    case .radial(let ramp, let from, let to):
      let centers = [ramp.range.lowerBound, ramp.range.upperBound].map { from.center + (to.center - from.center) * $0 }
      let radii = [ramp.range.lowerBound, ramp.range.upperBound].map { max(0, mix(from.radius, to.radius, $0)) }
      let create: CairoCreateRadial = try function("pattern_create_radial")
      try paint(create(centers[0].x, centers[0].y, radii[0], centers[1].x, centers[1].y, radii[1]), ramp)
    case .sweep(let ramp, let center, let from, let to): try paintSweep(ramp, around: center, from: from, to: to)
    case .clip(let path, let content):
      try trace(path)
      try call("clip")
      try paint(content)
    case .transform(let map, let content):
      // A singular transform would stop all further drawing.
      guard map.inverse != nil else { break }
      var matrix = cairo_matrix_t(xx: map.a, yx: map.b, xy: map.c, yy: map.d, x0: map.tx, y0: map.ty)
      (try function("transform") as CairoTransform)(context, &matrix)
      try paint(content)
    case .composite(let source, let mode, let backdrop):
      try call("push_group")
      try paint(backdrop)
      try call("push_group")
      try paint(source)
      try call("pop_group_to_source")
      (try function("set_operator") as CairoSetOperator)(
        context, Self.operators.dropFirst(mode).first ?? CAIRO_OPERATOR_OVER)
      try call("paint", "pop_group_to_source", "paint")
    }
    try call("restore")
  }

  private func use(_ color: Color) throws(Diagnostic) {
    (try function("set_source_rgba") as CairoSetColor)(context, color.red, color.green, color.blue, color.alpha)
  }

  private func paint(_ pattern: OpaquePointer?, _ ramp: ColorGlyph.Ramp) throws(Diagnostic) {
    let addStop: CairoAddStop = try function("pattern_add_color_stop_rgba")
    for (offset, color) in ramp.stops {
      addStop(pattern, ramp.share(at: offset), color.red, color.green, color.blue, color.alpha)
    }
    let extend =
      ramp.extend == .pad ? CAIRO_EXTEND_PAD : ramp.extend == .repeat ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_REFLECT
    (try function("pattern_set_extend") as CairoSetExtend)(pattern, extend)
    (try function("set_source") as CairoSetSource)(context, pattern)
    try call("paint")
    (try function("pattern_destroy") as CairoDestroyPattern)(pattern)
  }

  /// Cairo has no such gradient, so it is painted in wedges of one degree, whose edges must not be smoothed.
  private func paintSweep(_ ramp: ColorGlyph.Ramp, around center: Point, from: Double, to: Double) throws(Diagnostic) {
    // The format gives no colour to a ramp that repeats with no length.
    guard ramp.extend == .pad || (from != to && ramp.stops.first?.offset != ramp.stops.last?.offset) else { return }
    (try function("set_antialias") as CairoSetAntialias)(context, CAIRO_ANTIALIAS_NONE)
    for degree in 0..<360 {
      let corners = [degree, degree + 1].map {
        center + Point(x: cos(Double($0) * .pi / 180), y: sin(Double($0) * .pi / 180)) * 20_000
      }
      try use(ramp.color(at: ((Double(degree) + 0.5) / 180 - from) / (to == from ? 1e-9 : to - from)))
      try trace(Path([.move(center), .line(corners[0]), .line(corners[1]), .close]))
      try call("fill")
    }
  }

  private func trace(_ path: Path) throws(Diagnostic) {
    let move: CairoAddPoint = try function("move_to")
    let line: CairoAddPoint = try function("line_to")
    let curve: CairoAddCurve = try function("curve_to")
    var pen = Point.zero
    for segment in path.segments {
      switch segment {
      case .move(let end), .line(let end):
        (segment == .move(end) ? move : line)(context, end.x, end.y)
        pen = end
      case .quadratic(let control, let end):
        let first = pen + (control - pen) * (2 / 3)
        let second = end + (control - end) * (2 / 3)
        curve(context, first.x, first.y, second.x, second.y, end.x, end.y)
        pen = end
      case .cubic(let first, let second, let end):
        curve(context, first.x, first.y, second.x, second.y, end.x, end.y)
        pen = end
      case .close: try call("close_path")
      }
    }
  }
}

extension ColorGlyph.Ramp {
  /// From its first stop to its last, which is the stretch that repeats.
  fileprivate var range: Range<Double> {
    let first = stops.first?.offset ?? 0
    return first..<max(stops.last?.offset ?? 1, first + 1e-4)
  }

  fileprivate func share(at offset: Double) -> Double {
    (offset - range.lowerBound) / (range.upperBound - range.lowerBound)
  }

  fileprivate func color(at offset: Double) -> Color {
    var place = share(at: offset)
    if extend == .repeat { place -= place.rounded(.down) }
    if extend == .reflect { place = abs(place.remainder(dividingBy: 2)) }
    guard let next = stops.firstIndex(where: { share(at: $0.offset) > place }) else {
      return stops.last?.color ?? .clear
    }
    guard next > 0 else { return stops[0].color }
    let a = stops[next - 1]
    let b = stops[next]
    let amount = (place - share(at: a.offset)) / (share(at: b.offset) - share(at: a.offset))
    return Color(
      red: mix(a.color.red, b.color.red, amount), green: mix(a.color.green, b.color.green, amount),
      blue: mix(a.color.blue, b.color.blue, amount), alpha: mix(a.color.alpha, b.color.alpha, amount))
  }
}
