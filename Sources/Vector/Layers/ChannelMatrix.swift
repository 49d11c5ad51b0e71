import FlipbookCore
import FlipbookRenderTree

/// Four rows of five, each of which gives a channel from the straight red, green, blue, alpha and 1.
package struct ChannelMatrix: Sendable {
  let values: [Double]

  static let luminance: ChannelMatrix = ChannelMatrix(
    values: [Double](repeating: 0, count: 15) + [0.2126, 0.7152, 0.0722, 0, 0])

  /// The same as a change of colour and an opacity, which need no shader.
  var parts: (colors: ColorMatrix, opacity: Double)? {
    guard [3, 8, 13, 15, 16, 17, 19].allSatisfy({ values[$0] == 0 }), values[18] <= 1 else { return nil }
    func row(_ at: Int) -> SIMD4<Double> { SIMD4(values[at], values[at + 1], values[at + 2], values[at + 4]) }
    return (ColorMatrix(red: row(0), green: row(5), blue: row(10)), values[18])
  }
}

extension VectorEffect {
  static func colors(_ matrix: ColorMatrix) -> VectorEffect {
    let rows: [Double] = [matrix.red, matrix.green, matrix.blue].flatMap { [$0.x, $0.y, $0.z, 0, $0.w] }
    return .channels(ChannelMatrix(values: rows + [0, 0, 0, 1, 0]), .zero)
  }
}

extension ColorMatrix {
  /// Goes from one colour to the other as the mean of the channels rises.
  init(from dark: Color, to light: Color) {
    func row(_ channel: KeyPath<Color, Double>) -> SIMD4<Double> {
      let gain = (light[keyPath: channel] - dark[keyPath: channel]) / 3
      return SIMD4(gain, gain, gain, dark[keyPath: channel])
    }
    self.init(red: row(\.red), green: row(\.green), blue: row(\.blue))
  }

  /// At 0 it changes nothing.
  func applied(by amount: Double) -> ColorMatrix {
    func row(_ channel: KeyPath<ColorMatrix, SIMD4<Double>>) -> SIMD4<Double> {
      self[keyPath: channel] * amount + Self.identity[keyPath: channel] * (1 - amount)
    }
    return ColorMatrix(red: row(\.red), green: row(\.green), blue: row(\.blue))
  }
}
