import FlipbookCore

enum LibraryConstants {
  /// Metal's are macros, so that `#ifndef M_PI_F` finds them. Each stands for itself, and is then looked up by name.
  static var macros: [String] { values.keys.sorted().map { "\($0) \($0)" } }

  static func names(in dialect: Dialect) -> [String] { dialect == .metal ? Array(values.keys) : ["progress", "ratio"] }

  static let values: [String: (type: Scalar, bits: UInt32)] = {
    let mathematical: [String: Double] = [
      "E": exp(1), "LOG2E": 1 / log(2), "LOG10E": 1 / log(10), "LN2": log(2), "LN10": log(10), "PI": .pi,
      "PI_2": .pi / 2, "PI_4": .pi / 4, "1_PI": 1 / .pi, "2_PI": 2 / .pi, "2_SQRTPI": 2 / sqrt(.pi), "SQRT2": sqrt(2),
      "SQRT1_2": sqrt(0.5),
    ]
    var table: [String: (type: Scalar, bits: UInt32)] = [:]
    for (name, value) in mathematical {
      table["M_\(name)_F"] = (.float, Float(value).bitPattern)
      table["M_\(name)_H"] = (.half, Float(value).bitPattern)
    }
    func add(_ name: String, _ property: String, _ type: Scalar) {
      table[name] = limit(property, of: type).map { (type, $0) }
    }
    let prefixes: [String: Scalar] = [
      "FLT": .float, "HALF": .half, "INT": .int, "UINT": .uint, "SHRT": .short, "USHRT": .ushort, "CHAR": .char,
      "SCHAR": .char, "UCHAR": .uchar, "INT32": .int, "UINT32": .uint, "INT16": .short, "UINT16": .ushort,
      "INT8": .char, "UINT8": .uchar,
    ]
    for (prefix, type) in prefixes {
      for property in ["max", "min", "epsilon"] { add("\(prefix)_\(property.uppercased())", property, type) }
    }
    add("MAXFLOAT", "max", .float)
    add("MAXHALF", "max", .half)
    add("INFINITY", "infinity", .float)
    add("HUGE_VALF", "infinity", .float)
    add("HUGE_VALH", "infinity", .half)
    add("NAN", "quiet_NaN", .float)
    return table
  }()

  /// The bits of a member of `numeric_limits`.
  static func limit(_ name: String, of type: Scalar) -> UInt32? {
    guard type.isReal else {
      let span = 1 << (type == .bool ? 1 : 8 * type.bytes)
      let lowest = type.isUnsigned || type == .bool ? 0 : -span / 2
      return ["min": lowest, "lowest": lowest, "max": lowest + span - 1][name].map(UInt32.init(truncatingIfNeeded:))
    }
    let (largest, smallest, step): (Float, Float, Float) =
      type == .half ? (65504, 0x1p-14, 0x1p-10) : (.greatestFiniteMagnitude, .leastNormalMagnitude, .ulpOfOne)
    let members: [String: Float] = [
      "max": largest, "lowest": -largest, "min": smallest, "epsilon": step, "infinity": .infinity, "quiet_NaN": .nan,
    ]
    return members[name]?.bitPattern
  }
}
