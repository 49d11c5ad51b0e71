import FlipbookCore

package enum ColorScheme: String, CaseIterable, Sendable {
  case light, dark
}

extension Color {
  private typealias Entry = (name: String, light: Int, dark: Int, alpha: (light: Double, dark: Double))

  /// SwiftUI's colours on iOS 18.
  private static let hues: [(name: String, light: Int, dark: Int)] = [
    ("red", 0xFF3B30, 0xFF453A), ("orange", 0xFF9500, 0xFF9F0A), ("yellow", 0xFFCC00, 0xFFD60A),
    ("green", 0x34C759, 0x30D158), ("mint", 0x00C7BE, 0x63E6E2), ("teal", 0x30B0C7, 0x40C8E0),
    ("cyan", 0x32ADE6, 0x64D2FF), ("blue", 0x007AFF, 0x0A84FF), ("indigo", 0x5856D6, 0x5E5CE6),
    ("purple", 0xAF52DE, 0xBF5AF2), ("pink", 0xFF2D55, 0xFF375F), ("brown", 0xA2845E, 0xAC8E68),
    ("gray", 0x8E8E93, 0x8E8E93),
  ]

  /// UIKit's, and the rest of SwiftUI's.
  private static let opaque: [(name: String, light: Int, dark: Int)] = [
    ("black", 0, 0), ("white", 0xFFFFFF, 0xFFFFFF), ("primary", 0, 0xFFFFFF), ("accentColor", 0x007AFF, 0x0A84FF),
    ("systemGray2", 0xAEAEB2, 0x636366), ("systemGray3", 0xC7C7CC, 0x48484A), ("systemGray4", 0xD1D1D6, 0x3A3A3C),
    ("systemGray5", 0xE5E5EA, 0x2C2C2E), ("systemGray6", 0xF2F2F7, 0x1C1C1E), ("label", 0, 0xFFFFFF),
    ("systemBackground", 0xFFFFFF, 0), ("secondarySystemBackground", 0xF2F2F7, 0x1C1C1E),
    ("tertiarySystemBackground", 0xFFFFFF, 0x2C2C2E), ("systemGroupedBackground", 0xF2F2F7, 0),
    ("secondarySystemGroupedBackground", 0xFFFFFF, 0x1C1C1E), ("tertiarySystemGroupedBackground", 0xF2F2F7, 0x2C2C2E),
    ("opaqueSeparator", 0xC6C6C8, 0x38383A), ("link", 0x007AFF, 0x0984FF),
  ]

  private static let translucent: [Entry] = [
    ("clear", 0, 0, (0, 0)), ("secondary", 0x3C3C43, 0xEBEBF5, (0.6, 0.6)),
    ("secondaryLabel", 0x3C3C43, 0xEBEBF5, (0.6, 0.6)), ("tertiaryLabel", 0x3C3C43, 0xEBEBF5, (0.3, 0.3)),
    ("quaternaryLabel", 0x3C3C43, 0xEBEBF5, (0.18, 0.16)), ("placeholderText", 0x3C3C43, 0xEBEBF5, (0.3, 0.3)),
    ("separator", 0x3C3C43, 0x545458, (0.29, 0.6)), ("systemFill", 0x787880, 0x787880, (0.2, 0.36)),
    ("secondarySystemFill", 0x787880, 0x787880, (0.16, 0.32)), ("tertiarySystemFill", 0x767680, 0x767680, (0.12, 0.24)),
    ("quaternarySystemFill", 0x747480, 0x767680, (0.08, 0.18)),
  ]

  private static let system: [Entry] =
    (hues + opaque + hues.map { ("system" + $0.prefix(1).uppercased() + $0.dropFirst(), $1, $2) }).map {
      ($0, $1, $2, (1, 1))
    } + translucent

  package static let names: [String] = system.map(\.name)

  package init?(named name: String, in scheme: ColorScheme) {
    guard let entry = Self.system.first(where: { $0.name == name }) else { return nil }
    self.init(
      hex: scheme == .light ? entry.light : entry.dark, alpha: scheme == .light ? entry.alpha.light : entry.alpha.dark)
  }

  /// The hue is in turns.
  init(hue: Double, saturation: Double, brightness: Double, alpha: Double) {
    func channel(_ phase: Double) -> Double {
      let sector = (phase + (hue - hue.rounded(.down)) * 6).truncatingRemainder(dividingBy: 6)
      return brightness * (1 - saturation * min(sector, 4 - sector).clamped(to: 0...1))
    }
    self.init(red: channel(5), green: channel(3), blue: channel(1), alpha: alpha)
  }

  /// The colour that a literal spelling stands for: a name, hex digits, or a colour function of plain numbers.
  init?(literal text: String, in scheme: ColorScheme) {
    guard let color = Color(named: text, in: scheme) ?? Self.literal(try? Parser.parse(text), in: scheme) else {
      return nil
    }
    self = color
  }

  private static func literal(_ expression: Expression?, in scheme: ColorScheme) -> Color? {
    switch expression?.kind {
    case .color(let color): return color
    case .name(let name), .choice(let name): return Color(named: name, in: scheme)
    case .call(let name, let arguments):
      let numbers = arguments.compactMap(\.plainNumber)
      if name == "opacity", arguments.count == 2, let amount = arguments[1].plainNumber {
        return literal(arguments[0], in: scheme)?.opacity(amount)
      }
      guard numbers.count == arguments.count, (3...4).contains(numbers.count), numbers.allSatisfy((0...1).contains)
      else { return nil }
      return name == "rgb" ? rgb(numbers) : name == "hsb" ? hsb(numbers) : nil
    default: return nil
    }
  }

  /// Three channels and an optional alpha, each clamped to 0...1.
  static func rgb(_ numbers: [Double]) -> Color {
    let unit = (numbers + [1]).map { $0.clamped(to: 0...1) }
    return Color(red: unit[0], green: unit[1], blue: unit[2], alpha: unit[3])
  }

  static func hsb(_ numbers: [Double]) -> Color {
    let unit = (numbers + [1]).map { $0.clamped(to: 0...1) }
    return Color(hue: numbers[0], saturation: unit[1], brightness: unit[2], alpha: unit[3])
  }
}
