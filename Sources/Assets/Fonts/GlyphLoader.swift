import CText
import FlipbookCore

/// Reads the outlines and colour bitmaps of one face through FreeType. Not thread-safe.
final class GlyphLoader {
  let face: FT_Face
  /// Where a variable font stands on each of its axes.
  private(set) var axisValues: [Float] = []
  private let library: FT_Library?
  private let style: Face.Style
  private lazy var colorGlyphs: ColorGlyphReader? = ColorGlyphReader(colr: table("COLR"), cpal: table("CPAL"))

  init?(_ record: FaceRecord, style: Face.Style) {
    var (library, face): (FT_Library?, FT_Face?)
    guard FT_Init_FreeType(&library) == 0, FT_New_Face(library, record.path, record.index, &face) == 0, let face else {
      FT_Done_FreeType(library)
      return nil
    }
    self.library = library
    self.face = face
    self.style = style
    if let weight = style.weight { setAxes(instance: record.instance, weight: weight) }
    let strikes = UnsafeBufferPointer(start: face.pointee.available_sizes, count: Int(face.pointee.num_fixed_sizes))
    if record.isColor, let largest = strikes.indices.max(by: { strikes[$0].y_ppem < strikes[$1].y_ppem }) {
      FT_Select_Size(face, FT_Int(largest))
    } else {
      // At a pixel a font unit, outlines are exact. Layered colour glyphs are drawn to bitmaps at this size.
      FT_Set_Pixel_Sizes(face, 0, record.isColor ? 256 : FT_UInt(face.pointee.units_per_EM))
    }
  }

  deinit { FT_Done_FreeType(library) }

  var isFixedWidth: Bool { face.pointee.face_flags & FT_FACE_FLAG_FIXED_WIDTH != 0 }

  /// The glyph one em high at the origin; `nil` if it has no ink.
  func load(_ glyph: UInt32) -> ShapedText.Glyph? {
    guard let slot = face.pointee.glyph, let ppem = face.pointee.size?.pointee.metrics.y_ppem, ppem > 0 else {
      return nil
    }
    if let paint = colorGlyphs?.paint(of: glyph, outline: plainOutline) {
      // A scene's own font has been checked for cairo. For an installed one, `doctor` says what is missing.
      return try? ColorGlyphPainter().bitmap(of: paint, unitsPerEm: Double(face.pointee.units_per_EM))
    }
    if face.pointee.face_flags & FT_FACE_FLAG_COLOR != 0,
      FT_Load_Glyph(face, glyph, FT_Int32(FT_LOAD_NO_HINTING | FT_LOAD_COLOR | FT_LOAD_RENDER)) == 0,
      slot.pointee.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA.rawValue
    {
      return bitmap(in: slot.pointee, em: Double(ppem))
    }
    guard FT_Load_Glyph(face, glyph, FT_Int32(FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)) == 0,
      slot.pointee.format == FT_GLYPH_FORMAT_OUTLINE, slot.pointee.outline.n_points > 0
    else { return nil }
    return outline(&slot.pointee.outline, em: Double(ppem) * 64)
  }

  /// Empty if the font has none of that name.
  private func table(_ name: String) -> [UInt8] {
    let tag = FT_ULong(hb_tag_from_string(name, -1))
    var length: FT_ULong = 0
    guard FT_Load_Sfnt_Table(face, tag, 0, nil, &length) == 0 else { return [] }
    var bytes = [UInt8](repeating: 0, count: Int(length))
    return FT_Load_Sfnt_Table(face, tag, 0, &bytes, &length) == 0 ? bytes : []
  }

  private func setAxes(instance: Int, weight: Int) {
    var description: UnsafeMutablePointer<FT_MM_Var>?
    guard FT_Get_MM_Var(face, &description) == 0, let description else { return }
    defer { FT_Done_MM_Var(library, description) }
    let axes = UnsafeBufferPointer(start: description.pointee.axis, count: Int(description.pointee.num_axis))
    var values = axes.map(\.def)
    if instance > 0, instance <= description.pointee.num_namedstyles {
      // FreeType 2.12 loses the sign of these, and slants are negative.
      values = UnsafeBufferPointer(start: description.pointee.namedstyle[instance - 1].coords, count: axes.count)
        .map { Int(Int32(truncatingIfNeeded: $0)) }
    }
    for (index, axis) in axes.enumerated() where axis.tag == hb_tag_from_string("wght", -1) {
      values[index] = min(max(weight << 16, axis.minimum), axis.maximum)
    }
    FT_Set_Var_Design_Coordinates(face, FT_UInt(axes.count), &values)
    axisValues = values.map { Float($0) / 65536 }
  }

  private func bitmap(in slot: FT_GlyphSlotRec, em: Double) -> ShapedText.Glyph? {
    let width = Int(slot.bitmap.width)
    let height = Int(slot.bitmap.rows)
    guard width > 0, height > 0, slot.bitmap.pitch == width * 4 else { return nil }
    var pixels = Array(UnsafeBufferPointer(start: slot.bitmap.buffer, count: width * height * 4))
    for blue in stride(from: 0, to: pixels.count, by: 4) { pixels.swapAt(blue, blue + 2) }
    let box = Rect(
      x: Double(slot.bitmap_left) / em, y: Double(-slot.bitmap_top) / em, width: Double(width) / em,
      height: Double(height) / em)
    return .bitmap(Bitmap(width: width, height: height, pixels: pixels), box)
  }

  private func outline(_ outline: inout FT_Outline, em: Double) -> ShapedText.Glyph {
    // FreeType thickens upward and to the right. Half of the growth goes back down, and sideways if the cell is fixed.
    if style.thickening > 0 {
      let growth = FT_Pos(style.thickening * em)
      FT_Outline_EmboldenXY(&outline, growth, growth / 2)
      FT_Outline_Translate(&outline, isFixedWidth ? -growth / 2 : 0, -growth / 4)
    }
    var path = Self.path(of: &outline)
    // An underline shares a path with its letters, and would cancel those that run the other way round.
    if FT_Outline_Get_Orientation(&outline) == FT_ORIENTATION_POSTSCRIPT { path = path.reversedOutline }
    let toEms = Affine(a: 1 / em, b: 0, c: style.slant / em, d: -1 / em, tx: 0, ty: 0)
    return .outline(Outline(path.transformed(by: toEms)), origin: .zero, size: 1)
  }

  /// In the font's units, with y upward.
  private func plainOutline(of glyph: UInt32) -> Path {
    guard FT_Load_Glyph(face, glyph, FT_Int32(FT_LOAD_NO_SCALE)) == 0, let slot = face.pointee.glyph,
      slot.pointee.format == FT_GLYPH_FORMAT_OUTLINE
    else { return Path() }
    return Self.path(of: &slot.pointee.outline)
  }

  private static func path(of outline: inout FT_Outline) -> Path {
    var callbacks = FT_Outline_Funcs(
      move_to: { end, list in append([.close, .move(point(end))], to: list) },
      line_to: { end, list in append([.line(point(end))], to: list) },
      conic_to: { control, end, list in append([.quadratic(point(control), point(end))], to: list) },
      cubic_to: { first, second, end, list in append([.cubic(point(first), point(second), point(end))], to: list) },
      shift: 0, delta: 0)
    var segments: [Path.Segment] = []
    withUnsafeMutablePointer(to: &segments) { _ = FT_Outline_Decompose(&outline, &callbacks, $0) }
    return Path(segments.dropFirst() + [.close])
  }
}

private func point(_ vector: UnsafePointer<FT_Vector>?) -> Point {
  vector.map { Point(x: Double($0.pointee.x), y: Double($0.pointee.y)) } ?? .zero
}

private func append(_ segments: [Path.Segment], to list: UnsafeMutableRawPointer?) -> Int32 {
  list?.assumingMemoryBound(to: [Path.Segment].self).pointee += segments
  return 0
}
