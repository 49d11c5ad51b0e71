/// Finds the icon that a name means. A name in both sets is SF Symbols' if it has a dot, else Bootstrap's.
struct SymbolNames {
  /// An installed icon, and the shape to draw around it where Bootstrap has no icon with that shape.
  struct Match: Equatable {
    let icon: String
    var enclosure: SymbolEnclosure?
  }

  let icons: Set<String>

  func match(for name: String) -> Match? {
    if icons.contains(name) { return Match(icon: name) }
    let parts = name.split(omittingEmptySubsequences: false) { $0 == "." || $0 == "-" }.map(String.init)
    let words = Self.withoutRenames(parts)
    if let icon = aliased(words) ?? namesake(words) { return Match(icon: icon) }
    return enclosed(words) ?? filledNamesake(words).map { Match(icon: $0) }
  }

  /// Replaces the words that SF Symbols renamed throughout, and the directions that follow the script.
  private static func withoutRenames(_ words: [String]) -> [String] {
    if symbolAliases[words.filter { $0 != "fill" }.joined(separator: ".")] != nil { return words }
    // Elsewhere, `forward` and `backward` are a player's buttons.
    let points = ["arrow", "arrowshape", "arrowtriangle", "chevron", "sidebar", "signpost"].contains(words[0])
    let renamed = words.map { word in
      switch word {
      case "document": "doc"
      case "microphone": "mic"
      case "forward" where points, "trailing" where points: "right"
      case "backward" where points, "leading" where points: "left"
      default: word
      }
    }
    return renamed.starts(with: ["text", "doc"]) ? ["doc", "text"] + renamed.dropFirst(2) : renamed
  }

  /// A name with `fill` anywhere after its first word follows its plain one.
  private func aliased(_ words: [String]) -> String? {
    let exact = symbolAliases[words.joined(separator: ".")]
    let icon = exact ?? Self.withoutFill(words).flatMap { symbolAliases[$0.joined(separator: ".")] }.map(filled)
    return icon.flatMap { icons.contains($0) ? $0 : nil }
  }

  private func namesake(_ words: [String]) -> String? {
    let icon = words.joined(separator: "-")
    return icons.contains(icon) ? icon : nil
  }

  /// Finds `hammer` for `hammer.fill`, and `person-fill-slash` for `person.slash.fill`.
  private func filledNamesake(_ words: [String]) -> String? { Self.withoutFill(words).flatMap(sameThing).map(filled) }

  /// Reads a name that ends in `circle` or `square`, with or without `fill`. As in SF Symbols, the inside is solid.
  private func enclosed(_ words: [String]) -> Match? {
    let isFilled = words.last == "fill"
    let plain = isFilled ? words.dropLast() : words[...]
    guard let shape = plain.last.flatMap(SymbolEnclosure.Shape.init) else { return nil }
    let inner = Array(plain.dropLast())
    guard let icon = aliased(inner) ?? sameThing(inner) else { return nil }
    return Match(icon: filled(icon), enclosure: SymbolEnclosure(shape: shape, isFilled: isFilled))
  }

  /// The namesake, unless Bootstrap means something else by the word: its `capsule` is a pill.
  private func sameThing(_ words: [String]) -> String? {
    namesake(words).flatMap { ["capsule", "cone", "grid"].contains($0) ? nil : $0 }
  }

  /// The filled form of an icon if it has one, else the icon itself.
  private func filled(_ icon: String) -> String {
    let subject = icon.prefix { $0 != "-" }
    return [icon + "-fill", "\(subject)-fill\(icon.dropFirst(subject.count))"].first(where: icons.contains) ?? icon
  }

  /// Returns `nil` if there is no `fill` to remove.
  private static func withoutFill(_ words: [String]) -> [String]? {
    words.contains("fill") && words.first != "fill" ? words.filter { $0 != "fill" } : nil
  }
}
