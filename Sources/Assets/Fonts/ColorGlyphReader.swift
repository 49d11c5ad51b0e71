import FlipbookCore

/// Reads the graphs of paints in a font's COLR table, as OpenType 1.9 lays them out. Debian builds FreeType without
/// its own reader of them. A variable paint is read at its default.
struct ColorGlyphReader {
  /// The fields of a table, one after another.
  private struct Fields {
    let table: ArraySlice<UInt8>
    var position: Int = 0

    mutating func unsigned(_ size: Int) -> Int {
      position += size
      return table.bigEndian(at: position - size, size: size)
    }

    mutating func length() -> Double { Double(Int16(truncatingIfNeeded: unsigned(2))) }
    mutating func fraction() -> Double { length() / 16_384 }
    mutating func fixed() -> Double { Double(Int32(truncatingIfNeeded: unsigned(4))) / 65_536 }
    mutating func point() -> Point { Point(x: length(), y: length()) }

    /// The table at an offset from this one. Zero means none.
    mutating func link(_ size: Int = 3) -> Fields {
      let offset = unsigned(size)
      return Fields(table: offset == 0 ? [] : table.part(at: offset))
    }
  }

  private var roots: [UInt32: Fields] = [:]
  private var layers: [Fields] = []
  private var clips: [(first: Int, last: Int, box: Fields)] = []
  private var palette: [Color] = []
  /// A graph may share its parts, or lead in a circle.
  private var partsLeft: Int = 20_000

  /// `nil` unless the first table is of version 1.
  init?(colr: [UInt8], cpal: [UInt8]) {
    guard colr[...].bigEndian(at: 0, size: 2) == 1 else { return nil }
    var header = Fields(table: colr[...], position: 14)
    var bases = header.link(4)
    var list = header.link(4)
    var boxes = header.link(4)
    for _ in 0..<min(bases.unsigned(4), colr.count / 6) {
      let glyph = UInt32(bases.unsigned(2))
      roots[glyph] = bases.link(4)
    }
    layers = (0..<min(list.unsigned(4), colr.count / 4)).map { _ in list.link(4) }
    boxes.position = 1
    clips = (0..<min(boxes.unsigned(4), colr.count / 7)).map { _ in (boxes.unsigned(2), boxes.unsigned(2), boxes.link())
    }
    let table = cpal[...]
    var colors = Fields(table: table, position: table.bigEndian(at: 8, size: 4) + 4 * table.bigEndian(at: 12, size: 2))
    palette = (0..<table.bigEndian(at: 2, size: 2)).map { _ in
      let blue = colors.unsigned(1)
      let green = colors.unsigned(1)
      let red = colors.unsigned(1)
      return Color(hex: red << 16 | green << 8 | blue, alpha: Double(colors.unsigned(1)) / 255)
    }
  }

  /// `nil` if the glyph has no graph. `outline` gives a glyph's own outline.
  func paint(of glyph: UInt32, outline: (UInt32) -> Path) -> ColorGlyph? {
    var reader = self
    return reader.read(glyph: glyph, depth: 0, outline)
  }

  private mutating func read(glyph: UInt32, depth: Int, _ outline: (UInt32) -> Path) -> ColorGlyph? {
    guard let root = roots[glyph] else { return nil }
    let content = read(root, depth: depth, outline)
    guard var box = clips.first(where: { $0.first <= glyph && glyph <= $0.last })?.box else { return content }
    box.position = 1
    return .clip(Path(Rect(minX: box.length(), minY: box.length(), maxX: box.length(), maxY: box.length())), content)
  }

  private mutating func read(_ start: Fields, depth: Int, _ outline: (UInt32) -> Path) -> ColorGlyph {
    var paint = start
    let format = paint.unsigned(1)
    partsLeft -= 1
    guard depth < 64, partsLeft > 0 else { return .layers([]) }
    func inner(_ paint: Fields) -> ColorGlyph { read(paint, depth: depth + 1, outline) }
    // From 2 on, most formats are followed by their variable twin.
    switch format {
    case 1:
      let count = paint.unsigned(1)
      return .layers(layers.dropFirst(paint.unsigned(4)).prefix(count).map(inner))
    case 2, 3: return .solid(color(&paint))
    case 4, 5:
      let ramp = ramp(paint.link(), isVariable: format == 5)
      // Colours stay the same along the line from the first point to the third.
      let from = paint.point()
      let step = paint.point() - from
      let level = paint.point() - from
      let share = level == .zero ? 0 : (step.x * level.x + step.y * level.y) / (level.length * level.length)
      return .linear(ramp, from: from, to: from + step - level * share)
    case 6, 7:
      return .radial(
        ramp(paint.link(), isVariable: format == 7), from: (paint.point(), Double(paint.unsigned(2))),
        to: (paint.point(), Double(paint.unsigned(2))))
    case 8, 9:
      // The font stores both angles less half a turn.
      return .sweep(
        ramp(paint.link(), isVariable: format == 9), center: paint.point(), from: paint.fraction() + 1,
        to: paint.fraction() + 1)
    case 10:
      let content = inner(paint.link())
      return .clip(outline(UInt32(paint.unsigned(2))), content)
    case 11: return read(glyph: UInt32(paint.unsigned(2)), depth: depth + 1, outline) ?? .layers([])
    case 12...31:
      let content = inner(paint.link())
      return .transform(Self.transform(&paint, format: format & ~1), content)
    case 32: return .composite(inner(paint.link()), mode: paint.unsigned(1), onto: inner(paint.link()))
    default: return .layers([])
    }
  }

  private static func transform(_ paint: inout Fields, format: Int) -> Affine {
    let map: Affine
    switch format {
    case 12:
      var matrix = paint.link()
      return Affine(
        a: matrix.fixed(), b: matrix.fixed(), c: matrix.fixed(), d: matrix.fixed(), tx: matrix.fixed(),
        ty: matrix.fixed())
    case 14: return .translation(paint.point())
    case 16, 18: map = .scale(x: paint.fraction(), y: paint.fraction())
    case 20, 22:
      let factor = paint.fraction()
      map = .scale(x: factor, y: factor)
    case 24, 26: map = .rotation(degrees: 180 * paint.fraction())
    default:
      let across = tan(.pi * paint.fraction())
      let up = tan(.pi * paint.fraction())
      map = Affine(a: 1, b: up, c: -across, d: 1, tx: 0, ty: 0)
    }
    return format % 4 == 2 ? map.about(paint.point()) : map
  }

  private mutating func ramp(_ start: Fields, isVariable: Bool) -> ColorGlyph.Ramp {
    var line = start
    let extend = ColorGlyph.Ramp.Extend(rawValue: line.unsigned(1)) ?? .pad
    let stops = (0..<min(line.unsigned(2), partsLeft)).map { _ in
      defer { line.position += isVariable ? 4 : 0 }
      return (offset: line.fraction(), color: color(&line))
    }
    partsLeft -= stops.count
    return ColorGlyph.Ramp(stops: stops.sorted { $0.offset < $1.offset }, extend: extend)
  }

  /// An index beyond the palette means the text's colour, which a bitmap cannot follow.
  private func color(_ fields: inout Fields) -> Color {
    (palette.dropFirst(fields.unsigned(2)).first ?? .black).opacity(fields.fraction().clamped(to: 0...1))
  }
}
