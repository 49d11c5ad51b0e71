import CText
import FlipbookCore

/// An open face at one weight and slant. All its lengths are in ems, unhinted. Not thread-safe.
final class Face {
  /// What is done to a face to bring it nearer to the font that was asked for.
  struct Style: Hashable {
    /// For the weight axis of a variable font.
    let weight: Int?
    /// How much wider a synthetic bold makes each stem.
    let thickening: Double
    /// How far a synthetic italic leans, per unit of height.
    let slant: Double

    init(of record: FaceRecord, for font: Font) {
      weight = record.isVariable ? font.weight : nil
      let hasBold = record.weights.upperBound >= 550 || record.instance > 0
      thickening = font.weight >= 600 && !hasBold && !record.isColor ? 0.03 : 0
      slant = font.isItalic && !record.isItalic && !record.isColor ? tan(12 * .pi / 180) : 0
    }
  }

  /// A glyph from HarfBuzz, with y downward.
  struct Placement {
    let glyph: UInt32
    /// The position in the text of the first character that it shows.
    let source: Int
    let advance: Double
    let offset: Point
  }

  /// An OpenType feature turned on or off, everywhere or in a range of the text.
  struct Feature {
    let tag: String
    let isOn: Bool
    var range: Range<Int> = 0..<Int(UInt32.max)
  }

  let record: FaceRecord
  private let style: Style
  private let loader: GlyphLoader
  private let font: OpaquePointer
  /// HarfBuzz's units in an em: a multiple of the font's own, so that nothing is rounded.
  private let scale: Double
  private var pictures: [UInt32: ShapedText.Glyph?] = [:]
  private var wordCaches: [WordCache.Style: WordCache] = [:]

  init?(_ record: FaceRecord, style: Style) {
    guard let loader = GlyphLoader(record, style: style) else { return nil }
    self.record = record
    self.style = style
    self.loader = loader
    let tables = hb_ft_face_create(loader.face, nil)
    defer { hb_face_destroy(tables) }
    font = hb_font_create(tables)
    scale = Double(hb_face_get_upem(tables)) * 16
    hb_font_set_scale(font, Int32(scale), Int32(scale))
    if record.isVariable { hb_font_set_var_coords_design(font, loader.axisValues, UInt32(loader.axisValues.count)) }
  }

  deinit { hb_font_destroy(font) }

  var metrics: FontMetrics {
    var extents = hb_font_extents_t()
    hb_font_get_h_extents(font, &extents)
    return FontMetrics(
      ascent: Double(extents.ascender) / scale, descent: Double(-extents.descender) / scale,
      lineGap: Double(extents.line_gap) / scale)
  }

  /// The advance of the widest digit, in its tabular form if it has one.
  private(set) lazy var digitAdvance: Double = widestAdvance(
    in: "0123456789", features: [Feature(tag: "tnum", isOn: true)])
  private(set) lazy var spaceAdvance: Double = widestAdvance(in: " ", features: [])

  /// The advance before kerning.
  func advance(of glyph: UInt32) -> Double { widened(Double(hb_font_get_glyph_h_advance(font, glyph)) / scale) }

  /// The glyph one em high at the origin; `nil` if it has no ink.
  func picture(of glyph: UInt32) -> ShapedText.Glyph? {
    if let known = pictures[glyph] { return known }
    let picture = loader.load(glyph)
    pictures[glyph] = .some(picture)
    return picture
  }

  func words(in style: WordCache.Style) -> WordCache {
    let cache = wordCaches[style] ?? WordCache()
    wordCaches[style] = cache
    return cache
  }

  /// The glyphs of `range`, from left to right. The text around it decides how its first and last letters join.
  func shape(
    _ text: [Unicode.Scalar], in range: Range<Int>, script: hb_script_t, language: Language? = nil, isRightToLeft: Bool,
    features: [Feature]
  ) -> [Placement] {
    let buffer = hb_buffer_create()
    defer { hb_buffer_destroy(buffer) }
    text.withUnsafeBytes { bytes in
      let codes = bytes.assumingMemoryBound(to: UInt32.self).baseAddress
      hb_buffer_add_utf32(buffer, codes, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
    }
    // HarfBuzz is not left to guess, since its guess would come from the user's locale.
    if let language { hb_buffer_set_language(buffer, hb_language_from_string(language.tag, -1)) }
    hb_buffer_set_script(buffer, script)
    hb_buffer_set_direction(buffer, isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
    let settings = features.map {
      hb_feature_t(
        tag: hb_tag_from_string($0.tag, -1), value: $0.isOn ? 1 : 0, start: UInt32($0.range.lowerBound),
        end: UInt32($0.range.upperBound))
    }
    hb_shape(font, buffer, settings, UInt32(settings.count))

    let count = Int(hb_buffer_get_length(buffer))
    let glyphs = UnsafeBufferPointer(start: hb_buffer_get_glyph_infos(buffer, nil), count: count)
    let positions = UnsafeBufferPointer(start: hb_buffer_get_glyph_positions(buffer, nil), count: count)
    return zip(glyphs, positions).map { glyph, position in
      let x = Double(position.x_offset) / scale
      let rise = Double(position.y_offset) / scale
      return Placement(
        glyph: glyph.codepoint, source: Int(glyph.cluster), advance: widened(Double(position.x_advance) / scale),
        offset: Point(x: x + rise * style.slant, y: -rise))
    }
  }

  private func widestAdvance(in sample: String, features: [Feature]) -> Double {
    let text = Array(sample.unicodeScalars)
    let placements = shape(text, in: text.indices, script: HB_SCRIPT_LATIN, isRightToLeft: false, features: features)
    return placements.map { advance(of: $0.glyph) }.max() ?? 0
  }

  private func widened(_ advance: Double) -> Double {
    advance > 0 && !loader.isFixedWidth ? advance + style.thickening : advance
  }
}
