/// Gamma-encoded sRGB with straight alpha, each channel in 0...1.
package struct Color: Hashable, Sendable {
  package var red: Double
  package var green: Double
  package var blue: Double
  package var alpha: Double

  package init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
  }

  package init(hex: Int, alpha: Double = 1) {
    self.init(
      red: Double(hex >> 16 & 255) / 255, green: Double(hex >> 8 & 255) / 255, blue: Double(hex & 255) / 255,
      alpha: alpha)
  }

  package static var clear: Color { Color(hex: 0, alpha: 0) }
  package static var black: Color { Color(hex: 0) }
  package static var white: Color { Color(hex: 0xFFFFFF) }

  package init(channels: SIMD4<Double>) {
    self.init(red: channels.x, green: channels.y, blue: channels.z, alpha: channels.w)
  }

  package var channels: SIMD4<Double> { SIMD4(red, green, blue, alpha) }

  package func opacity(_ factor: Double) -> Color {
    Color(red: red, green: green, blue: blue, alpha: (alpha * factor).clamped(to: 0...1))
  }

  /// Lightness, a and b of Oklab, each times alpha, then alpha: the space in which colours blend and animate.
  package var oklab: SIMD4<Double> {
    let r = Self.decode(red)
    let g = Self.decode(green)
    let b = Self.decode(blue)
    let long = cbrt(0.412_221_470_8 * r + 0.536_332_536_3 * g + 0.051_445_992_9 * b)
    let medium = cbrt(0.211_903_498_2 * r + 0.680_699_545_1 * g + 0.107_396_956_6 * b)
    let short = cbrt(0.088_302_461_9 * r + 0.281_718_837_6 * g + 0.629_978_700_5 * b)
    let lightness = 0.210_454_255_3 * long + 0.793_617_785_0 * medium - 0.004_072_046_8 * short
    let greenToRed = 1.977_998_495_1 * long - 2.428_592_205_0 * medium + 0.450_593_709_9 * short
    let blueToYellow = 0.025_904_037_1 * long + 0.782_771_766_2 * medium - 0.808_675_766_0 * short
    return SIMD4(lightness, greenToRed, blueToYellow, 1) * alpha
  }

  /// The inverse of `oklab`, clamped to the sRGB gamut.
  package init(oklab: SIMD4<Double>) {
    guard oklab.w > 1e-9 else {
      self = .clear
      return
    }
    let lab = oklab / oklab.w
    let longRoot = lab.x + 0.396_337_777_4 * lab.y + 0.215_803_757_3 * lab.z
    let mediumRoot = lab.x - 0.105_561_345_8 * lab.y - 0.063_854_172_8 * lab.z
    let shortRoot = lab.x - 0.089_484_177_5 * lab.y - 1.291_485_548_0 * lab.z
    let long = longRoot * longRoot * longRoot
    let medium = mediumRoot * mediumRoot * mediumRoot
    let short = shortRoot * shortRoot * shortRoot
    self.init(
      red: Self.encode(4.076_741_662_1 * long - 3.307_711_591_3 * medium + 0.230_969_929_2 * short),
      green: Self.encode(-1.268_438_004_6 * long + 2.609_757_401_1 * medium - 0.341_319_396_5 * short),
      blue: Self.encode(-0.004_196_086_3 * long - 0.703_418_614_7 * medium + 1.707_614_701_0 * short),
      alpha: min(oklab.w, 1))
  }

  package func mixed(with other: Color, by amount: Double) -> Color {
    if amount == 0 || self == other { return self }
    return amount == 1 ? other : Color(oklab: oklab * (1 - amount) + other.oklab * amount)
  }

  /// From a gamma-encoded channel to light.
  package static func decode(_ channel: Double) -> Double {
    channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4)
  }

  package static func encode(_ light: Double) -> Double {
    light >= 1 ? 1 : light > 0.003_130_8 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : light > 0 ? light * 12.92 : 0
  }
}

extension Color {
  /// `rgb`, `rgba`, `rrggbb` or `rrggbbaa`.
  package init?(hexDigits text: String) {
    var digits: [Int] = text.compactMap { $0.isASCII ? $0.hexDigitValue : nil }
    guard digits.count == text.count, [3, 4, 6, 8].contains(digits.count) else { return nil }
    if digits.count < 6 { digits = digits.flatMap { [$0, $0] } }
    func channel(_ place: Int) -> Double { Double(digits[place] << 4 | digits[place + 1]) / 255 }
    self.init(red: channel(0), green: channel(2), blue: channel(4), alpha: digits.count > 6 ? channel(6) : 1)
  }
}
