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

// The matrices of SVG's `feColorMatrix`.
extension ColorMatrix {
  private static let luma: SIMD4<Double> = [0.213, 0.715, 0.072, 0]

  static func saturation(_ amount: Double) -> ColorMatrix {
    let grey = luma * (1 - amount)
    return ColorMatrix(
      red: identity.red * amount + grey, green: identity.green * amount + grey, blue: identity.blue * amount + grey)
  }

  fileprivate static func hueRotation(_ degrees: Double) -> ColorMatrix {
    let turn = Affine.rotation(degrees: degrees)
    var matrix = saturation(turn.a)
    matrix.red += SIMD4(-0.213, -0.715, 0.928, 0) * turn.b
    matrix.green += SIMD4(0.143, 0.140, -0.283, 0) * turn.b
    matrix.blue += SIMD4(-0.787, 0.715, 0.072, 0) * turn.b
    return matrix
  }

  fileprivate static func linear(gain: SIMD3<Double>, bias: Double) -> ColorMatrix {
    ColorMatrix(red: [gain.x, 0, 0, bias], green: [0, gain.y, 0, bias], blue: [0, 0, gain.z, bias])
  }
}
