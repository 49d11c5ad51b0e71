import FlipbookCore

// The matrices of SVG's `feColorMatrix`.
extension ColorMatrix {
  private static let luma: SIMD4<Double> = [0.213, 0.715, 0.072, 0]

  package static func saturation(_ amount: Double) -> ColorMatrix {
    let grey = luma * (1 - amount)
    return ColorMatrix(
      red: identity.red * amount + grey, green: identity.green * amount + grey, blue: identity.blue * amount + grey)
  }

  package static func hueRotation(_ degrees: Double) -> ColorMatrix {
    let turn = Affine.rotation(degrees: degrees)
    var matrix = saturation(turn.a)
    matrix.red += SIMD4(-0.213, -0.715, 0.928, 0) * turn.b
    matrix.green += SIMD4(0.143, 0.140, -0.283, 0) * turn.b
    matrix.blue += SIMD4(-0.787, 0.715, 0.072, 0) * turn.b
    return matrix
  }

  package static func linear(gain: SIMD3<Double>, bias: Double) -> ColorMatrix {
    ColorMatrix(red: [gain.x, 0, 0, bias], green: [0, gain.y, 0, bias], blue: [0, 0, gain.z, bias])
  }
}
