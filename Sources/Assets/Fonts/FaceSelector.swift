import FlipbookCore

/// Chooses the face for each character, and keeps the faces that it has opened. Not thread-safe.
final class FaceSelector {
  private struct FaceKey: Hashable {
    let record: ObjectIdentifier
    let style: Face.Style
  }

  private struct FallbackKey: Hashable {
    let design: Font.Design
    let weight: Int
    let isItalic: Bool
    let hanRegion: HanRegion
  }

  let catalog: FontCatalog
  private var faces: [FaceKey: Face?] = [:]
  private var fallbacks: [FallbackKey: [FaceRecord]] = [:]

  init(catalog: FontCatalog) { self.catalog = catalog }

  var openedPaths: [String] { faces.values.compactMap { $0?.record.path } }

  /// The face of the font's own family, or of a stand-in if that is missing; `nil` on a machine with no fonts.
  func primary(for font: Font) -> Face? {
    let own = catalog[font.familyName]?.face(weight: font.weight, isItalic: font.isItalic)
    return own.flatMap { open($0, for: font) }
      ?? fallbackRecords(for: font, hanRegion: .china).lazy.filter { !$0.isColor }
      .compactMap { self.open($0, for: font) }.first
  }

  /// One face for the whole of a character with its marks. `neighbour` is tried before the general fallbacks, so that
  /// punctuation comes from the font of the script around it.
  func face(
    for character: ArraySlice<Unicode.Scalar>, in font: Font, primary: Face, neighbour: Face?, hanRegion: HanRegion
  ) -> Face {
    if character.count == 1, let only = character.first, only.isASCII, primary.record.has(only) { return primary }
    let needed = character.filter(\.needsGlyph)
    let wantsColor = Self.isEmoji(character)
    func fits(_ record: FaceRecord) -> Bool { needed.allSatisfy(record.has) }
    if fits(primary.record), primary.record.isColor || !wantsColor { return primary }
    if let neighbour, neighbour.record.isColor == wantsColor, fits(neighbour.record) { return neighbour }

    let records = fallbackRecords(for: font, hanRegion: hanRegion)
    let record =
      records.first { $0.isColor == wantsColor && fits($0) } ?? records.first(where: fits)
      ?? ([primary.record] + records).first { needed.prefix(1).allSatisfy($0.has) }
    return record.flatMap { open($0, for: font) } ?? primary
  }

  /// Whether Unicode asks for a picture rather than a text symbol.
  private static func isEmoji(_ character: ArraySlice<Unicode.Scalar>) -> Bool {
    guard let base = character.first?.properties, base.isEmoji, !character.contains("\u{FE0E}") else { return false }
    return base.isEmojiPresentation
      || character.dropFirst().contains { $0 == "\u{FE0F}" || $0 == "\u{20E3}" || $0.properties.isEmoji }
  }

  private func fallbackRecords(for font: Font, hanRegion: HanRegion) -> [FaceRecord] {
    let key = FallbackKey(design: font.design, weight: font.weight, isItalic: font.isItalic, hanRegion: hanRegion)
    if let known = fallbacks[key] { return known }
    let records = catalog.fallbacks(for: font.design, hanRegion: hanRegion)
      .compactMap { $0.face(weight: font.weight, isItalic: font.isItalic) }
    fallbacks[key] = records
    return records
  }

  private func open(_ record: FaceRecord, for font: Font) -> Face? {
    let key = FaceKey(record: ObjectIdentifier(record), style: Face.Style(of: record, for: font))
    if let known = faces[key] { return known }
    let face = Face(record, style: key.style)
    faces[key] = .some(face)
    return face
  }
}

extension Unicode.Scalar {
  /// HarfBuzz makes up spaces that a font lacks, and hides joiners and selectors.
  var needsGlyph: Bool { !properties.isWhitespace && !properties.isDefaultIgnorableCodePoint }
}
