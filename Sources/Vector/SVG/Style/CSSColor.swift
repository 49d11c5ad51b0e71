import CText
import FlipbookCore

extension Color {
  /// `nil` for `currentColor` too.
  init?(css: String) {
    let text = css.trimmed.lowercased()
    if text.hasPrefix("#") {
      self.init(hexDigits: String(text.dropFirst()))
    } else if let calls = text.calls, calls.count == 1 {
      guard let color = Self.color(calling: calls[0].name, calls[0].arguments.pieces(separatedBy: " ,/")) else {
        return nil
      }
      self = color
    } else if text == "transparent" {
      self = .clear
    } else {
      // Pango knows the names of CSS.
      var named = PangoColor()
      guard text.allSatisfy(\.isLetter), pango_color_parse(&named, text) != 0 else { return nil }
      self.init(red: Double(named.red) / 65535, green: Double(named.green) / 65535, blue: Double(named.blue) / 65535)
    }
  }

  private static func color(calling name: String, _ arguments: [String]) -> Color? {
    let space = name == "color" ? arguments.first : name
    let given = arguments.dropFirst(name == "color" ? 1 : 0).map { ($0 == "none" ? "0" : $0).quantity }
    guard (3...4).contains(given.count), case let parts = given.compactMap(\.self), parts.count == given.count,
      let alpha = parts.count == 4 ? parts[3].share() : 1
    else { return nil }
    func share(_ index: Int, of whole: Double = 1) -> Double { parts[index].share(of: whole) ?? 0 }
    func percent(_ index: Int) -> Double { (share(index, of: 100) / 100).clamped(to: 0...1) }
    func all(of whole: Double) -> SIMD3<Double> { SIMD3((0..<3).map { share($0, of: whole) / whole }) }
    func opponents(of whole: Double) -> Point {
      guard name.hasSuffix("ch") else { return Point(x: share(1, of: whole), y: share(2, of: whole)) }
      return Affine.rotation(degrees: parts[2].degrees ?? 0).apply(to: Point(x: share(1, of: whole), y: 0))
    }
    let rgb: SIMD3<Double>
    switch space {
    case "rgb", "rgba": rgb = all(of: 255)
    case "srgb": rgb = all(of: 1)
    case "srgb-linear": rgb = encoded(all(of: 1))
    case "display-p3":
      let light = SIMD3((0..<3).map { decode(share($0)) })
      let rows: [SIMD3<Double>] = [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09828]]
      rgb = encoded(SIMD3(rows.map { ($0 * light).sum() }))
    case "hsl", "hsla":
      let chroma = (1 - abs(2 * percent(2) - 1)) * percent(1)
      rgb = (hue(parts[0].degrees ?? 0) - 0.5) * chroma + percent(2)
    case "hwb":
      let sum = max(1, percent(1) + percent(2))
      rgb = hue(parts[0].degrees ?? 0) * (1 - (percent(1) + percent(2)) / sum) + percent(1) / sum
    case "oklab", "oklch":
      let axes = opponents(of: 0.4)
      return Color(oklab: SIMD4(share(0), axes.x, axes.y, 1)).opacity(alpha)
    case "lab", "lch":
      let (axes, middle) = (opponents(of: name == "lab" ? 125 : 150), (share(0, of: 100) + 16) / 116)
      let roots: [Double] = [middle + axes.x / 500, middle, middle - axes.y / 200]
      let light = SIMD3(roots.map { (root: Double) in root > 6 / 29 ? pow(root, 3) : (root - 4 / 29) * 108 / 841 })
      // From shares of the white of D50.
      let rows: [SIMD3<Double>] = [
        [3.02223, -1.61739, -0.40484], [-0.94385, 1.91625, 0.0276], [0.06939, -0.22898, 1.15959],
      ]
      rgb = encoded(SIMD3(rows.map { ($0 * light).sum() }))
    default: return nil
    }
    let kept = rgb.clamped(lowerBound: .zero, upperBound: .one)
    return Color(red: kept.x, green: kept.y, blue: kept.z).opacity(alpha)
  }

  private static func encoded(_ light: SIMD3<Double>) -> SIMD3<Double> { SIMD3((0..<3).map { encode(light[$0]) }) }

  private static func hue(_ degrees: Double) -> SIMD3<Double> {
    SIMD3((0..<3).map { (2 - abs((degrees / 60 - 2 * Double($0)).remainder(dividingBy: 6))).clamped(to: 0...1) })
  }

  /// As it is read back.
  var css: String { "rgba(\(red * 100)%, \(green * 100)%, \(blue * 100)%, \(alpha))" }
}
