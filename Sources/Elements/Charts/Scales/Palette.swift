import FlipbookCore
import FlipbookExpression

/// The colours of series. The default is Okabe and Ito's set, which colour-blind viewers can tell apart.
struct Palette: Sendable {
  private static let light: [Int] = [0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x5C5C66, 0xB8AC1E]
  private static let dark: [Int] = [0x56B4E9, 0xE69F00, 0x1FBF92, 0xEE6F1F, 0xCC79A7, 0xF0E442, 0x2A7FC9, 0xB4B4BE]

  private let colors: [Color]
  private let isGiven: Bool
  let scheme: ColorScheme

  init(_ given: [Color]?, in scheme: ColorScheme) {
    isGiven = given?.isEmpty == false
    colors = isGiven ? given ?? [] : (scheme == .light ? Self.light : Self.dark).map { Color(hex: $0) }
    self.scheme = scheme
  }

  /// Once the default colours run out, they come again lighter, and then darker.
  subscript(place: Int) -> Color {
    let (color, round) = (colors[place % colors.count], isGiven ? 0 : place / colors.count % 3)
    return round == 0 ? color : color.mixed(with: round == 1 ? .white : .black, by: round == 1 ? 0.4 : 0.18)
  }

  /// Values on both sides of zero get two hues, with zero between them.
  func ramp(over range: ClosedRange<Double>, isLog: Bool = false) -> ColorRamp {
    let diverges = !isGiven && range.lowerBound < 0 && range.upperBound > 0
    let hexes =
      diverges
      ? [0x1F5FA8, 0x86B6DB, scheme == .light ? 0xF1EEEA : 0xD9D6D2, 0xEE9D66, 0xB03A10]
      : scheme == .light
        ? [0xEDF4C8, 0x9AD3BA, 0x3AA5C2, 0x2361A8, 0x14286B] : [0x26336E, 0x2668AC, 0x35A7BE, 0x92D6B0, 0xF3F5A8]
    let reach = max(-range.lowerBound, range.upperBound)
    let stops =
      !isGiven ? hexes.map { Color(hex: $0) } : colors.count > 1 ? colors : [colors[0].opacity(0.12), colors[0]]
    return ColorRamp(stops: stops, range: diverges ? -reach...reach : range, isLog: isLog)
  }
}

/// Colours that stand for numbers.
struct ColorRamp: Sendable {
  static let levels: Int = 128

  let stops: [Color]
  let range: ClosedRange<Double>
  let isLog: Bool

  /// One for each level.
  var colors: [Color] {
    (0..<Self.levels).map { level in
      let place = Double(level * (stops.count - 1)) / Double(Self.levels - 1)
      let first = min(Int(place), stops.count - 2)
      return stops[first].mixed(with: stops[first + 1], by: place - Double(first))
    }
  }

  func share(of value: Double) -> Double {
    let (low, high) = (range.lowerBound, range.upperBound)
    return high <= low
      ? 1 : (isLog ? log(value / low) / log(high / low) : (value - low) / (high - low)).clamped(to: 0...1)
  }

  func level(of value: Double) -> Int { Int(saturating: (share(of: value) * Double(Self.levels - 1)).rounded()) }
}
