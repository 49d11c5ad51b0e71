import CText
import FlipbookAssets
import FlipbookCore
import Foundation

let fontFolder: String = "/usr/share/fonts/"

extension Font {
  init(_ size: Double, weight: Int = 400, isItalic: Bool = false, design: Design = .default, family: String? = nil) {
    self.init(size: size)
    (self.weight, self.isItalic, self.design, self.family) = (weight, isItalic, design, family)
  }
}

extension FontLibrary {
  func shape(_ text: String, _ font: Font = Font(20), tracking: Double = 0, width: Double? = nil, lineLimit: Int? = nil)
    -> ShapedText
  {
    var request = TextRequest(spans: [.init(text: text, font: font)])
    (request.tracking, request.width, request.lineLimit) = (tracking, width, lineLimit)
    return shape(request)
  }
}

extension ShapedText {
  var clusters: [Cluster] { lines.flatMap(\.clusters) }
  var width: Double { lines.map(\.width).max() ?? 0 }

  func glyphs(of clusters: [Cluster]) -> [Glyph] {
    var glyphs: [Glyph] = []
    for cluster in clusters { forEachGlyph(of: cluster) { glyphs.append($0) } }
    return glyphs
  }

  var allGlyphs: [Glyph] { glyphs(of: clusters) }

  var outlines: [Outline] {
    allGlyphs.compactMap { if case .outline(let outline, _, _) = $0 { outline } else { nil } }
  }

  /// For each line, a digest of all that is drawn and where.
  var drawing: [Digest] {
    lines.map { line in
      glyphs(of: line.clusters).reduce(Digest().adding(line.width)) { digest, glyph in
        switch glyph {
        case .outline(let outline, let origin, let size): digest.adding(outline.digest).adding(origin).adding(size)
        case .bitmap(let bitmap, let box): digest.adding(bitmap.digest).adding(box.origin).adding(box.width)
        }
      }
    }
  }
}

/// The ink boxes and total advance, in ems, that HarfBuzz alone gives for one run in one font file.
func harfBuzz(_ text: String, file: String, index: UInt32 = 0) -> (boxes: [Rect], width: Double) {
  let blob = hb_blob_create_from_file(fontFolder + file)
  let face = hb_face_create(blob, index)
  let (font, buffer) = (hb_font_create(face), hb_buffer_create())
  defer {
    hb_buffer_destroy(buffer)
    hb_font_destroy(font)
    hb_face_destroy(face)
    hb_blob_destroy(blob)
  }
  hb_buffer_add_utf8(buffer, text, -1, 0, -1)
  hb_buffer_set_language(buffer, hb_language_from_string("und", -1))
  hb_buffer_guess_segment_properties(buffer)
  hb_shape(font, buffer, nil, 0)
  let em = Double(hb_face_get_upem(face))
  var (boxes, pen): ([Rect], Int32) = ([], 0)
  for index in 0..<Int(hb_buffer_get_length(buffer)) {
    let position = hb_buffer_get_glyph_positions(buffer, nil)[index]
    var ink = hb_glyph_extents_t()
    hb_font_get_glyph_extents(font, hb_buffer_get_glyph_infos(buffer, nil)[index].codepoint, &ink)
    let box = Rect(
      x: Double(pen + position.x_offset + ink.x_bearing) / em, y: Double(-position.y_offset - ink.y_bearing) / em,
      width: Double(ink.width) / em, height: Double(-ink.height) / em)
    if !box.isEmpty { boxes.append(box) }
    pen += position.x_advance
  }
  return (boxes, Double(pen) / em)
}

func isClose(_ a: Rect, _ b: Rect, within tolerance: Double) -> Bool {
  zip(a.corners, b.corners).allSatisfy { ($0 - $1).length <= tolerance }
}

func withFile<Value>(_ bytes: [UInt8], _ body: (String) throws -> Value) throws -> Value {
  let file = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  try Data(bytes).write(to: file)
  defer { try? FileManager.default.removeItem(at: file) }
  return try body(file.path)
}

/// Each value in `size` bytes, high byte first.
func bigEndian(_ values: [Int], size: Int) -> [UInt8] {
  values.flatMap { value in (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
}
