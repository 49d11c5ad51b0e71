import FlipbookCore

/// Finds the icon that a name means. A name in both sets is SF Symbols' if it has a dot, else Bootstrap's.
struct SymbolNames {
  let icons: Set<String>

  func icon(for name: String) -> String? {
    let dotted = String(name.map { $0 == "-" ? "." : $0 })
    let dashed = String(name.map { $0 == "." ? "-" : $0 })
    let meanings = name.contains(".") ? [alias(dotted), dashed] : [dashed, alias(dotted)]
    return meanings.compactMap { $0 }.first(where: icons.contains)
  }

  func hint(for name: String) -> String {
    let aliases = symbolAliases.keys.flatMap { $0.hasSuffix(".fill") ? [$0] : [$0, $0 + ".fill"] }
    let own = name.contains("-") ? Array(icons) : icons.map { String($0.map { $0 == "-" ? "." : $0 }) }
    // A long SF Symbols name is a plain one with badges added, which makes a fair stand-in.
    let parts = name.split(separator: ".").prefix(8)
    let shorter = parts.indices.dropFirst().reversed().map { parts[..<$0].joined(separator: ".") }
    let near = nearestSpelling(to: name, in: aliases + own) ?? shorter.first { icon(for: $0) != nil }
    return near.map { "did you mean `\($0)`?" } ?? "use a name from Bootstrap Icons, or a common one from SF Symbols"
  }

  /// A `.fill` name follows its plain one, to the filled icon if there is one.
  private func alias(_ name: String) -> String? {
    if let icon = symbolAliases[name] { return icon }
    guard name.hasSuffix(".fill"), let plain = symbolAliases[String(name.dropLast(5))] else { return nil }
    return icons.contains(plain + "-fill") ? plain + "-fill" : plain
  }
}
