import FlipbookShaderIR

/// In the order of the usual arithmetic conversions: of two, the later one wins.
enum Scalar: Int, Comparable, CaseIterable {
  case bool, char, uchar, short, ushort, int, uint, half, float

  static func < (a: Scalar, b: Scalar) -> Bool { a.rawValue < b.rawValue }

  var name: String { ["bool", "char", "uchar", "short", "ushort", "int", "uint", "half", "float"][rawValue] }
  var bytes: Int { [1, 1, 1, 2, 2, 4, 4, 2, 4][rawValue] }
  var isReal: Bool { self >= .half }
  var isUnsigned: Bool { self == .uchar || self == .ushort || self == .uint }
  /// A `half` is computed as a float, and a narrow integer is kept extended to 32 bits.
  var stored: ScalarType { isReal ? .float : self == .bool ? .bool : .int }
  var promoted: Scalar { max(self, .int) }

  /// Ranks an implicit conversion for overload resolution: the lower the better.
  func cost(to target: Scalar) -> Int {
    if self == target { return 0 }
    if target == promoted || (self == .half && target == .float) { return 2 }
    return isReal == target.isReal && target != .bool ? 4 : target == .float ? 5 : 6
  }
}

/// A scalar, a vector or a matrix.
struct Numeric: Equatable {
  var scalar: Scalar
  var rows: Int
  var columns: Int
  /// Matters only to the layout of data.
  var isPacked: Bool = false

  init(_ scalar: Scalar, _ rows: Int = 1, columns: Int = 1) {
    self.scalar = scalar
    self.rows = rows
    self.columns = columns
  }

  static func == (a: Numeric, b: Numeric) -> Bool { a.scalar == b.scalar && a.hasShape(of: b) }

  var count: Int { rows * columns }
  var isScalar: Bool { count == 1 }
  var isMatrix: Bool { columns > 1 }
  var isVector: Bool { rows > 1 && columns == 1 }
  /// A matrix's column, or a vector's component.
  var element: Numeric { Numeric(scalar, isMatrix ? rows : 1) }
  /// The rows that a column takes up in memory.
  var paddedRows: Int { rows == 3 && !isPacked ? 4 : rows }

  func hasShape(of other: Numeric) -> Bool { rows == other.rows && columns == other.columns }

  func of(_ scalar: Scalar) -> Numeric { Numeric(scalar, rows, columns: columns) }

  func name(in dialect: Dialect) -> String {
    if isScalar { return scalar.name }
    if dialect == .metal { return scalar.name + (isMatrix ? "\(columns)x\(rows)" : "\(rows)") }
    if isMatrix { return columns == rows ? "mat\(rows)" : "mat\(columns)x\(rows)" }
    return (scalar.isReal ? "" : scalar.name.prefix(1)) + "vec\(rows)"
  }

  /// The rank of an implicit conversion, or `nil` if there is none. GLSL only widens integers; Metal converts
  /// scalars freely and spreads them, but never changes a vector.
  func cost(to target: Numeric, in dialect: Dialect) -> Int? {
    if self == target { return 0 }
    let cost = scalar.cost(to: target.scalar)
    if dialect == .glsl { return hasShape(of: target) && scalar != .bool && scalar < target.scalar ? cost : nil }
    return isScalar && !target.isMatrix ? cost + (target.isScalar ? 0 : 8) : nil
  }

  /// The type that the operands of a componentwise operation meet in, or `nil` if they cannot.
  static func common(_ types: [Numeric], in dialect: Dialect) -> Numeric? {
    guard let widest = types.map(\.scalar).max() else { return nil }
    guard let shaped = types.first(where: { !$0.isScalar }) else { return Numeric(widest) }
    let agree = types.allSatisfy { $0.isScalar || (dialect == .metal ? $0 == shaped : $0.hasShape(of: shaped)) }
    return agree ? shaped.of(dialect == .metal ? shaped.scalar : widest) : nil
  }
}
