import FlipbookPlatform

/// Colour and weight, where they are wanted.
struct Styling {
  enum Style: String {
    case bold = "1"
    case faint = "2"
    case red = "1;31"
    case green = "1;32"
    case yellow = "1;33"
    case cyan = "1;36"
  }

  let isEnabled: Bool

  func callAsFunction(_ text: String, _ style: Style) -> String {
    isEnabled ? "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m" : text
  }
}

extension Styling {
  init(isTerminal: Bool, environment: (String) -> String? = environmentVariable) {
    self.init(isEnabled: isTerminal && environment("TERM") != "dumb" && (environment("NO_COLOR") ?? "").isEmpty)
  }
}

func spaces(_ count: Int) -> String { String(repeating: " ", count: max(count, 0)) }

/// Text from a file, made safe to show: a terminal would obey control characters and direction overrides.
func printable(_ scalars: some Sequence<Unicode.Scalar>) -> String {
  var text = ""
  for scalar in scalars {
    switch scalar.value {
    case 0x09: text += "    "
    case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: text += "\u{FFFD}"
    default: text.unicodeScalars.append(scalar)
    }
  }
  return text
}

/// The cells that printable text takes in a terminal. `wcwidth` would need a UTF-8 locale to be set.
func displayWidth(of text: String) -> Int {
  if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.utf8.count }
  return text.reduce(0) { total, character in
    let scalars = character.unicodeScalars
    let isEmoji = scalars.contains { $0 == "\u{FE0F}" || $0.properties.isEmojiPresentation }
    return total + (isEmoji ? 2 : scalars.reduce(0) { $0 + displayWidth(of: $1) })
  }
}

private func displayWidth(of scalar: Unicode.Scalar) -> Int {
  if [.nonspacingMark, .enclosingMark, .format].contains(scalar.properties.generalCategory) { return 0 }
  switch scalar.value {
  // Hangul vowels and finals join the syllable before them.
  case 0x1160...0x11FF: return 0
  // East Asian Wide and Fullwidth.
  case 0x1100...0x115F, 0x2E80...0x303E, 0x3041...0xA4CF, 0xA960...0xA97F, 0xAC00...0xD7A3, 0xF900...0xFAFF,
    0xFE10...0xFE19, 0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x16FE0...0x1B2FF, 0x20000...0x3FFFD:
    return 2
  default: return 1
  }
}
