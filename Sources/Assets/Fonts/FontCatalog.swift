import FlipbookCore

/// The faces of one family, the scene's own first.
struct FontFamily {
  let name: String
  var faces: [FaceRecord] = []

  /// Matches as CSS does: by width, then slant, then weight.
  func face(weight: Int, isItalic: Bool) -> FaceRecord? {
    let wanted = Double(weight)
    func rank(_ face: FaceRecord) -> (Double, Int, Int, Double) {
      let nearest = wanted.clamped(to: face.weights)
      let isOnPreferredSide = wanted > 500 ? nearest >= wanted : nearest <= (wanted < 400 ? wanted : 500)
      return (
        abs(100.clamped(to: face.widths) - 100), face.isItalic == isItalic ? 0 : 1, isOnPreferredSide ? 0 : 1,
        abs(nearest - wanted)
      )
    }
    return faces.min { rank($0) < rank($1) }
  }
}

/// Every family that text can be set in.
struct FontCatalog {
  private var families: [String: FontFamily] = [:]

  /// Of two faces that match equally well, the earlier is used.
  init(faces: [FaceRecord]) {
    let weightWords: Set<Substring> = [
      "Thin", "ExtraLight", "Light", "Medium", "SemiBold", "Bold", "ExtraBold", "Black",
    ]
    for face in faces {
      var names = face.families
      // Some fonts, Quicksand among them, make a family of each weight.
      if let space = names[0].lastIndex(of: " "), weightWords.contains(names[0][space...].dropFirst()),
        !face.weights.contains(400)
      {
        names.append(String(names[0][..<space]))
      }
      for name in names { families[Self.key(name), default: FontFamily(name: name)].faces.append(face) }
    }
  }

  /// Case and spaces do not count.
  subscript(name: String) -> FontFamily? { families[Self.key(name)] }

  func check(_ font: Font) throws(Diagnostic) {
    guard self[font.familyName] == nil else { return }
    let hint: String
    if let design = Font.Design.allCases.first(where: { Self.key($0.family.name) == Self.key(font.familyName) }) {
      hint = "install the Debian package `\(design.family.package)`"
    } else if let near = nearestSpelling(to: font.familyName, in: names) {
      hint = "did you mean `\(near)`?"
    } else {
      let nearest = nearestFamily(to: font.familyName).map { "; the nearest installed family is `\($0)`" }
      hint = "install it, or list its file under `fonts`" + (nearest ?? "")
    }
    throw Diagnostic(rule: "missing-font", "the font family `\(font.familyName)` is not installed", hint: hint)
  }

  /// Every family, in the order in which to try them for a character that the font's own family lacks.
  func fallbacks(for design: Font.Design, hanRegion: HanRegion) -> [FontFamily] {
    let sansHan = "Noto Sans CJK \(hanRegion.rawValue)"
    let serifHan = "Noto Serif CJK \(hanRegion.rawValue)"
    let common = ["Inter", "Noto Sans", "Noto Sans Symbols", "Noto Sans Symbols2", sansHan, "Noto Sans Arabic"]
    let leading = design == .serif ? ["Noto Serif", serifHan, "Noto Naskh Arabic"] : [design.family.name]
    let prefixes = design == .serif ? ["Noto Serif ", "Noto Sans ", "Noto "] : ["Noto Sans ", "Noto Serif ", "Noto "]
    let rest = names.map { name in (prefixes.firstIndex(where: name.hasPrefix) ?? prefixes.count, name) }.sorted(by: <)
    return ([Self.emojiFamily] + leading + common + rest.map(\.1)).compactMap { self[$0] }
  }

  private static let emojiFamily: String = "Noto Color Emoji"

  private var names: [String] { families.values.map(\.name) }

  private static func key(_ name: String) -> String { name.lowercased().filter { $0 != " " } }

  private func nearestFamily(to name: String) -> String? {
    let wanted = Array(Self.key(name).utf8.prefix(64))
    return families.map { (editDistance(wanted, Array($0.key.utf8)), $0.value.name) }.min(by: <)?.1
  }
}

/// Whose forms the Chinese characters take, named as in Noto's families.
enum HanRegion: String {
  case china = "SC"
  case taiwan = "TC"
  case hongKong = "HK"
  case japan = "JP"
  case korea = "KR"
}

extension Font {
  var familyName: String { family ?? design.family.name }
}

extension Font.Design {
  fileprivate var family: (name: String, package: String) {
    switch self {
    case .default: ("Inter", "fonts-inter")
    case .rounded: ("Quicksand", "fonts-quicksand")
    case .monospaced: ("JetBrains Mono", "fonts-jetbrains-mono")
    case .serif: ("Noto Serif", "fonts-noto-core")
    }
  }
}
