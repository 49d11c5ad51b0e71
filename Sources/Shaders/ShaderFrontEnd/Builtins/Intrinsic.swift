import FlipbookShaderIR

/// A function of the library that works on any size of vector.
struct Intrinsic {
  enum Domain {
    /// Whole scalars are converted.
    case real
    case number, integer, boolean, any, matrix, square
  }

  typealias Body = @Sendable (Emitter, Numeric, [[Register]]) -> Operand
  typealias Component = @Sendable (Emitter, [Register], Scalar) -> Register

  /// The arguments that are brought to one type.
  let arity: Int
  let domain: Domain
  /// Further arguments, which have that shape but a scalar of their own.
  var extras: [Scalar] = []
  /// The only size of vector that it takes, if there is one.
  var rows: Int?
  /// Gives what is stored in a last argument.
  var output: Body?
  let body: Body

  static func all(in dialect: Dialect) -> [String: [Intrinsic]] { dialect == .metal ? metal : glsl }

  private static let metal: [String: [Intrinsic]] = table(realFunctions, metalFunctions, integerFunctions, geometry)
  private static let glsl: [String: [Intrinsic]] = table(realFunctions, glslFunctions, geometry)

  /// An entry gives all its names, with spaces between.
  private static func table(_ groups: KeyValuePairs<String, Intrinsic>...) -> [String: [Intrinsic]] {
    var table: [String: [Intrinsic]] = [:]
    for (names, intrinsic) in groups.joined() {
      for name in names.split(separator: " ") { table[String(name), default: []].append(intrinsic) }
    }
    return table
  }

  /// One that treats each component alike.
  static func each(
    _ arity: Int, _ domain: Domain = .real, extras: [Scalar] = [], gives result: Scalar? = nil,
    _ component: @escaping Component
  ) -> Intrinsic {
    Intrinsic(arity: arity, domain: domain, extras: extras) { ir, type, arguments in
      let results = (0..<type.count).map { place in component(ir, arguments.map { $0[place] }, type.scalar) }
      return Operand(
        type.of(result ?? type.scalar), results.map { result == nil ? ir.wrapped($0, to: type.scalar) : $0 })
    }
  }

  static func each(_ operation: Unary) -> Intrinsic { each(1) { ir, x, _ in ir.apply(operation, x[0]) } }

  static func each(_ operation: Binary) -> Intrinsic { each(2) { ir, x, _ in ir.apply(operation, x[0], x[1]) } }

  static func real(gives result: Scalar? = nil, _ function: @escaping @Sendable (Emitter, Register) -> Register)
    -> Intrinsic
  {
    each(1, gives: result) { ir, x, _ in function(ir, x[0]) }
  }

  func storing(_ other: Intrinsic) -> Intrinsic {
    var copy = self
    copy.output = other.body
    return copy
  }

  var argumentCount: Int { arity + extras.count + (output == nil ? 0 : 1) }
}
