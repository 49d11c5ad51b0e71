import FlipbookCore

/// Converts wide-gamut and HDR colours to 8-bit sRGB. Not every ffmpeg has a filter for that, and ours gives the same
/// bytes with all of them.
final class ColorConverter: Sendable {
  /// How a signal stands for light.
  enum Transfer: Sendable {
    /// That of SDR video, which is kept on the way out, as a BT.709 clip's is.
    case video
    case sRGB, linear, pq, hlg

    var isHDR: Bool { self == .pq || self == .hlg }
  }

  /// In nits: the white of a page in HDR (BT.2408), and the brightest light that is told from brighter light.
  private static let referenceWhite: Double = 203
  private static let peak: Double = 1000
  /// The share of reference white up to which HDR light is left as it is.
  private static let knee: Float = 0.75
  private static let steps: Int = 4096

  private let transfer: Transfer
  private let columns: [SIMD4<Float>]
  /// By signal, in units of reference white. For HLG it is the scene's light, from 0 to 1.
  private let lights: [Float]
  /// These two go by the square root of light, which keeps the shadows exact.
  private let displayGains: [Float]
  private let levels: [UInt8]

  init(from primaries: Primaries, _ transfer: Transfer) {
    let matrix = primaries.conversionToSRGB
    let signals = (0..<Self.steps).map { Double($0) / Double(Self.steps - 1) }
    self.transfer = transfer
    columns = [matrix.x, matrix.y, matrix.z].map { SIMD4(SIMD3<Float>($0), 0) }
    lights = signals.map { Float(Self.light(of: $0, transfer)) }
    // HLG's system gamma, which is 1.2 on a display of 1,000 nits.
    displayGains = signals.map { Float(pow($0 * $0, 0.2) * Self.peak / Self.referenceWhite) }
    levels = signals.map { root in
      let light = root * root
      let sRGB = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055
      return UInt8(((transfer == .video ? pow(light, 1 / 2.4) : sRGB) * 255).rounded())
    }
  }

  /// Replaces the colour of each pixel by that of its signal: red, green and blue from 0 to 1. Alpha stays.
  @inline(__always) func convert(_ pixels: UnsafeMutableBufferPointer<UInt32>, signal: (Int) -> SIMD4<Float>) {
    let lights = lights
    let gains = displayGains
    let levels = levels
    let red = columns[0]
    let green = columns[1]
    let blue = columns[2]
    let isHDR = transfer.isHDR
    let isHLG = transfer == .hlg
    let top = Float(Self.steps - 1)
    // The curve has a slope of 1 at the knee, and reaches white at the peak.
    let bend = 1 / (1 - Self.knee) - 1 / (Float(Self.peak / Self.referenceWhite) - Self.knee)
    @inline(__always) func index(_ share: Float) -> Int {
      Int(Int32(share > 0 ? (share < 1 ? share * top + 0.5 : top) : 0))
    }
    @inline(__always) func level(_ light: Float) -> UInt32 { UInt32(levels[index(max(light, 0).squareRoot())]) }
    for x in pixels.indices {
      let coded = signal(x)
      let r = lights[index(coded.x)]
      let g = lights[index(coded.y)]
      let b = lights[index(coded.z)]
      var light: SIMD4<Float> = red * r + green * g
      light += blue * b
      if isHLG {
        let luminance: Float = 0.2627 * r + 0.678 * g + 0.0593 * b
        light *= gains[index(luminance.squareRoot())]
      }
      // One factor for all three channels keeps the hue.
      let greatest = max(light.x, light.y, light.z)
      if isHDR, case let excess = greatest - Self.knee, excess > 0 {
        light *= min(1, Self.knee + excess / (1 + bend * excess)) / greatest
      }
      pixels[x] = pixels[x] & 0xFF00_0000 | level(light.x) | level(light.y) &<< 8 | level(light.z) &<< 16
    }
  }

  /// The curves of BT.1886, IEC 61966-2-1 and BT.2100.
  private static func light(of signal: Double, _ transfer: Transfer) -> Double {
    switch transfer {
    case .video: return pow(signal, 2.4)
    case .sRGB: return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4)
    case .linear: return signal
    case .hlg: return signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    case .pq:
      let root = pow(signal, 1 / 78.84375)
      let ratio = max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
      return pow(ratio, 1 / 0.1593017578125) * 10_000 / referenceWhite
    }
  }
}
