import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// The modifiers that are a matrix on colours.
struct ColorFilter: InPlaceBehavior {
  private static let amount: Parameter<Double> = Parameter("amount", .number, "How strong it is.")
  private static let angle: Parameter<Double> = Parameter("angle", .angle, "How far around the colour wheel.")
  private static let color: Parameter<Color> = Parameter("color", .color, "Its alpha fades the view.")

  static let hueRotation: ColorFilter = ColorFilter("hueRotation", "Turns every hue.", example: "120deg", angle) {
    .hueRotation($0[angle])
  }

  static let saturation: ColorFilter = ColorFilter(
    "saturation", "0 is grey, 1 unchanged, and more is more vivid.", example: "0.3", amount
  ) {
    .saturation($0[amount])
  }

  static let grayscale: ColorFilter = ColorFilter("grayscale", "0 is unchanged, and 1 is grey.", example: "1", amount) {
    .saturation(1 - $0[amount].clamped(to: 0...1))
  }

  static let brightness: ColorFilter = ColorFilter(
    "brightness", "Adds to every channel: −1 is black, 1 white.", example: "0.2", amount
  ) {
    .linear(gain: SIMD3(repeating: 1), bias: $0[amount])
  }

  static let contrast: ColorFilter = ColorFilter(
    "contrast", "Scales colours about mid-grey; 1 is unchanged.", example: "1.8", amount
  ) {
    .linear(gain: SIMD3(repeating: $0[amount]), bias: (1 - $0[amount]) / 2)
  }

  static let invert: ColorFilter = ColorFilter(
    declaration: Declaration(.modifier, "colorInvert", "Makes a negative.", example: "colorInvert")
  ) { _ in .linear(gain: SIMD3(repeating: -1), bias: 1) }

  static let multiply: ColorFilter = ColorFilter("colorMultiply", "Multiplies by a colour.", example: "yellow", color) {
    .linear(gain: SIMD3($0[color].red, $0[color].green, $0[color].blue), bias: 0)
  }

  let declaration: Declaration
  let matrix: @Sendable (Arguments) -> ColorMatrix

  func opacity(_ arguments: Arguments) -> Double { arguments.values.first?.color?.alpha ?? 1 }

  func draw(_ view: ShownView, children: [RenderNode]) -> RenderNode {
    let matrix = matrix(view.arguments)
    return matrix == .identity ? children[0] : .colorMatrix(matrix, children[0])
  }

}

extension ColorFilter {
  private init(
    _ name: String, _ summary: String, example: String, _ parameter: any AnyParameter,
    matrix: @escaping @Sendable (Arguments) -> ColorMatrix
  ) {
    self.init(
      declaration: Declaration(.modifier, name, summary, example: "\(name): \(example)", parameters: [parameter]),
      matrix: matrix)
  }
}
