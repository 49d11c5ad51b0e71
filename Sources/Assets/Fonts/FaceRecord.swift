import CText
import FlipbookCore
import FlipbookPlatform

/// What fontconfig knows of one face of a font file. Immutable, and so is the character set that it retains.
final class FaceRecord: @unchecked Sendable {
  let path: String
  /// The face within the file.
  let index: Int
  /// A named instance of a variable font, such as its italic, counted from 1; else 0.
  let instance: Int
  /// The family first, then its other names.
  let families: [String]
  /// On the scale where 400 is regular. One value, unless the font is variable.
  let weights: ClosedRange<Double>
  /// In percent of normal.
  let widths: ClosedRange<Double>
  let isItalic: Bool
  let isColor: Bool
  private let characters: OpaquePointer

  /// `nil` for formats that HarfBuzz cannot shape, such as Type 1 and X11's bitmap fonts.
  private init?(pattern: OpaquePointer, path: String?) {
    let pattern = Pattern(pointer: pattern)
    var characters: OpaquePointer?
    FcPatternGetCharSet(pattern.pointer, FC_CHARSET, 0, &characters)
    families = pattern.strings(FC_FAMILY)
    guard let characters, let path = path ?? pattern.strings(FC_FILE).first, !families.isEmpty,
      ["TrueType", "CFF"].contains(pattern.strings(FC_FONTFORMAT).first)
    else { return nil }
    self.path = path
    self.characters = FcCharSetCopy(characters)
    (instance, index) = Int(pattern.range(FC_INDEX)?.lowerBound ?? 0).quotientAndRemainder(dividingBy: 1 << 16)
    let weights = pattern.range(FC_WEIGHT) ?? Double(FC_WEIGHT_REGULAR)...Double(FC_WEIGHT_REGULAR)
    self.weights = FcWeightToOpenTypeDouble(weights.lowerBound)...FcWeightToOpenTypeDouble(weights.upperBound)
    widths = pattern.range(FC_WIDTH) ?? 100...100
    isItalic = pattern.range(FC_SLANT)?.contains(Double(FC_SLANT_ROMAN)) == false
    var color: FcBool = 0
    FcPatternGetBool(pattern.pointer, FC_COLOR, 0, &color)
    isColor = color != 0
  }

  deinit { FcCharSetDestroy(characters) }

  var isVariable: Bool { instance > 0 || weights.lowerBound < weights.upperBound }

  func has(_ scalar: Unicode.Scalar) -> Bool { FcCharSetHasChar(characters, scalar.value) != 0 }

  static func all(inFile path: String) throws(Diagnostic) -> [FaceRecord] {
    // FreeType would wait for ever on a pipe, and would not say why a file cannot be opened.
    let file = try OpenFile(reading: path)
    let set = FcFontSetCreate()
    defer { FcFontSetDestroy(set) }
    // For a file that it does not know, it would also try such neighbours as `._NAME`, wherever they lead.
    _ = file.withLonePath { FcFreeTypeQueryAll($0, UInt32.max, nil, nil, set) }
    let records = all(in: set, path: path)
    guard !records.isEmpty else {
      throw Diagnostic(
        rule: "unreadable-font", "`\(path)` is not a font, or is damaged",
        hint: "use a TrueType or OpenType file: .ttf, .otf, .ttc, .woff or .woff2")
    }
    if records.contains(where: \.isColor) { _ = try LoadedLibrary(.cairo) }
    return records
  }

  /// The fonts in the usual folders. The machine's fontconfig rules are not read, since they would change the picture.
  static func installed() -> [FaceRecord] {
    let settings = """
      <fontconfig>
        <dir>/usr/share/fonts</dir> <dir>/usr/local/share/fonts</dir> <dir prefix="xdg">fonts</dir> <dir>~/.fonts</dir>
        <cachedir>/var/cache/fontconfig</cachedir> <cachedir prefix="xdg">fontconfig</cachedir>
      </fontconfig>
      """
    let config = FcConfigCreate()
    defer { FcConfigDestroy(config) }
    FcConfigParseAndLoadFromMemory(config, settings, FcTrue)
    FcConfigBuildFonts(config)
    return all(in: FcConfigGetFonts(config, FcSetSystem))
      .sorted { ($0.path, $0.index, $0.instance) < ($1.path, $1.index, $1.instance) }
  }

  private static func all(in set: UnsafeMutablePointer<FcFontSet>?, path: String? = nil) -> [FaceRecord] {
    guard let set = set?.pointee else { return [] }
    return (0..<Int(set.nfont)).compactMap { set.fonts[$0].flatMap { FaceRecord(pattern: $0, path: path) } }
  }
}

private struct Pattern {
  let pointer: OpaquePointer

  func strings(_ property: String) -> [String] {
    var values: [String] = []
    var value: UnsafeMutablePointer<FcChar8>?
    while FcPatternGetString(pointer, property, Int32(values.count), &value) == FcResultMatch, let value {
      values.append(String(cString: value))
    }
    return values
  }

  /// A single number counts as a range.
  func range(_ property: String) -> ClosedRange<Double>? {
    var low = 0.0
    var high = 0.0
    if FcPatternGetDouble(pointer, property, 0, &low) == FcResultMatch { return low...low }
    var range: OpaquePointer?
    guard FcPatternGetRange(pointer, property, 0, &range) == FcResultMatch else { return nil }
    FcRangeGetDouble(range, &low, &high)
    return low <= high ? low...high : nil
  }
}
