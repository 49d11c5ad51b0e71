import FlipbookCore
import FlipbookExpression
import FlipbookNotation

/// The colours of code. Each has a contrast of 4.5:1 or more on its window, and on white or black.
struct CodeTheme: Hashable, Sendable {
  enum Name: String, CaseIterable, Sendable {
    case `default`, warm, cool, mono
  }

  private static let roles: [String] = [
    "text", "background", "keyword", "string", "comment", "number", "function", "type", "property", "punctuation",
    "inserted", "deleted",
  ]

  /// In the order of `roles`.
  private var colors: [Color]

  init(_ name: Name, in scheme: ColorScheme) {
    let own: [Int] =
      switch (name, scheme) {
      case (.default, .light):
        [0x1F2430, 0xF6F7F9, 0xB01A7E, 0x1A7032, 0x656D7A, 0xA84A00, 0x1D56D1, 0x086C80, 0x6B3FC9, 0x545B68]
      case (.default, .dark):
        [0xE6E9F0, 0x171A21, 0xFF82C1, 0x8FDC8A, 0x8B94A5, 0xFFB46B, 0x7DB7FF, 0x62D8E0, 0xC3A6FF, 0xA9B1C0]
      case (.warm, .light):
        [0x362B24, 0xFBF6EE, 0xB5341C, 0x4F6A00, 0x75685C, 0x9B2C6E, 0x8F5500, 0x14695F, 0x7A4AA0, 0x64574C]
      case (.warm, .dark):
        [0xF2E6D6, 0x211B17, 0xFF8F6B, 0xBFD46E, 0x9F9184, 0xF59BC8, 0xFFCB6B, 0x7FD4BE, 0xD2B0F0, 0xBFB0A0]
      case (.cool, .light):
        [0x1B2A3A, 0xF2F7FB, 0x2A49C9, 0x0A6E5C, 0x5C6E80, 0x8A3BB0, 0x00669A, 0x5B45C4, 0xA03466, 0x4B5D70]
      case (.cool, .dark):
        [0xDDEAF7, 0x101B29, 0x8AB0FF, 0x74E0BE, 0x8196AB, 0xDFA8FF, 0x6FD3FF, 0xB5ABFF, 0xFF9FC4, 0x9FB3C8]
      case (.mono, .light):
        [0x3A3A3E, 0xF5F5F5, 0x000000, 0x55555A, 0x6C6C72, 0x1C1C1E, 0x1C1C1E, 0x1C1C1E, 0x3A3A3E, 0x66666B]
      case (.mono, .dark):
        [0xC9C9CF, 0x1A1A1C, 0xFFFFFF, 0xAEAEB4, 0x8E8E94, 0xEBEBF0, 0xEBEBF0, 0xEBEBF0, 0xC9C9CF, 0x9A9AA0]
      }
    colors = (own + (scheme == .light ? [0x1A7032, 0xC2202B] : [0x8FDC8A, 0xFF8A8A])).map { Color(hex: $0) }
  }

  var background: Color { colors[1] }

  subscript(kind: SyntaxKind) -> Color { colors[Self.roles.firstIndex(of: kind.rawValue) ?? 0] }

  mutating func override(with record: Record, in scheme: ColorScheme) throws(Diagnostic) {
    for (name, value) in zip(record.names, record.values) {
      guard let place = Self.roles.firstIndex(of: name) else {
        throw Diagnostic(
          rule: "unknown-key", "`colors` has no `\(name.prefix(40))`",
          hint: spellingHint(for: name, in: Self.roles, otherwise: "it takes " + Self.roles.joined(separator: ", ")))
      }
      colors[place] = try value.converted(to: .color, in: scheme).color ?? .clear
    }
  }
}
