import FlipbookCore

/// The chromaticities of a colour space's red, green, blue and white.
struct Primaries: Equatable, Sendable {
  static let sRGB: Primaries = Primaries([0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329])
  static let displayP3: Primaries = Primaries([0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329])
  static let cinemaP3: Primaries = Primaries([0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351])
  static let bt2020: Primaries = Primaries([0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329])

  /// The x and y of red, green, blue and white.
  let coordinates: [Double]

  init(_ coordinates: [Double]) { self.coordinates = coordinates }

  /// From its linear light to that of sRGB. Its white becomes sRGB's, by Bradford's adaptation.
  var conversionToSRGB: Matrix3 {
    let cones = Matrix3([0.8951, -0.7502, 0.0389], [0.2664, 1.7135, -0.0685], [-0.1614, 0.0367, 1.0296])
    let gains = (cones * Self.sRGB.tristimulus(3)) / (cones * tristimulus(3))
    return Self.sRGB.conversionToXYZ.inverse * cones.inverse * Matrix3(diagonal: gains) * cones * conversionToXYZ
  }

  private var conversionToXYZ: Matrix3 {
    let unscaled = Matrix3(tristimulus(0), tristimulus(1), tristimulus(2))
    return unscaled * Matrix3(diagonal: unscaled.inverse * tristimulus(3))
  }

  private func tristimulus(_ index: Int) -> SIMD3<Double> {
    let x = coordinates[2 * index]
    let y = coordinates[2 * index + 1]
    return [x / y, 1, (1 - x - y) / y]
  }
}

/// A 3 × 3 matrix, by its columns.
struct Matrix3: Sendable {
  let x: SIMD3<Double>
  let y: SIMD3<Double>
  let z: SIMD3<Double>

  init(_ x: SIMD3<Double>, _ y: SIMD3<Double>, _ z: SIMD3<Double>) {
    self.x = x
    self.y = y
    self.z = z
  }

  init(diagonal: SIMD3<Double>) { self.init([diagonal.x, 0, 0], [0, diagonal.y, 0], [0, 0, diagonal.z]) }

  var inverse: Matrix3 {
    let determinant = (x * cross(y, z)).sum()
    let a = cross(y, z) / determinant
    let b = cross(z, x) / determinant
    let c = cross(x, y) / determinant
    return Matrix3([a.x, b.x, c.x], [a.y, b.y, c.y], [a.z, b.z, c.z])
  }

  static func * (matrix: Matrix3, vector: SIMD3<Double>) -> SIMD3<Double> {
    let partial: SIMD3<Double> = matrix.x * vector.x + matrix.y * vector.y
    return partial + matrix.z * vector.z
  }

  static func * (a: Matrix3, b: Matrix3) -> Matrix3 { Matrix3(a * b.x, a * b.y, a * b.z) }
}
