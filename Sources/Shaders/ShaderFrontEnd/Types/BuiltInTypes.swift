/// The names of the types that each dialect starts with.
enum BuiltInTypes {
  /// These are types only with their arguments; without, they are free to name variables.
  static let templates: Set<String> = [
    "array", "vec", "packed_vec", "matrix", "texture2d", "texture1d", "texture3d", "texturecube", "texture2d_array",
    "depth2d", "atomic", "enable_if_t", "conditional_t", "make_scalar_t",
  ]

  /// Every name of the library that takes `<arguments>`.
  static let templateNames: Set<String> = templates.union(["numeric_limits", "enable_if", "conditional", "make_scalar"])
    .union(
      ["same", "floating_point", "integral", "arithmetic", "signed", "unsigned", "scalar", "vector"].flatMap {
        ["is_\($0)", "is_\($0)_v"]
      })

  /// Types of the language that a shader here cannot have, and the feature that each belongs to.
  static func missingFeature(named name: String) -> String? {
    let stem = name.hasPrefix("u") ? name.dropFirst() : name[...]
    if ["long", "long2", "long3", "long4", "int64_t"].contains(stem) { return "64-bit integers" }
    if ["atomic", "atomic_int", "atomic_uint", "atomic_bool", "atomic_float"].contains(name) { return "atomics" }
    let textures = ["texture1d", "texture3d", "texturecube", "texture2d_array", "depth2d", "samplerCube", "sampler3D"]
    return textures.contains(name) ? "`\(name)` textures" : nil
  }

  static func type(named name: String, in dialect: Dialect) -> ShaderType? { named(in: dialect)[name]?.type }

  static func names(in dialect: Dialect) -> [String] { Array(named(in: dialect).keys) }

  private enum Entry {
    case numeric(Numeric)
    case void, sampler, layer, texture

    var type: ShaderType {
      switch self {
      case .numeric(let type): .numeric(type)
      case .void: .void
      case .sampler: .sampler
      case .layer: .layer
      case .texture: .texture(.float)
      }
    }
  }

  private static func named(in dialect: Dialect) -> [String: Entry] { dialect == .metal ? metal : glsl }

  private static func shapes(of scalar: Scalar) -> [Numeric] {
    let columns = scalar.isReal ? 1...4 : 1...1
    return [Numeric(scalar)] + columns.flatMap { columns in (2...4).map { Numeric(scalar, $0, columns: columns) } }
  }

  private static let metal: [String: Entry] = {
    var table: [String: Entry] = ["void": .void, "sampler": .sampler, "Layer": .layer]
    for var type in Scalar.allCases.flatMap(shapes) {
      let name = type.name(in: .metal)
      for prefix in type.isScalar ? [""] : ["", "simd_", type.isMatrix ? "matrix_" : "vector_"] {
        table[prefix + name] = .numeric(type)
      }
      type.isPacked = true
      if type.isVector { table["packed_" + name] = .numeric(type) }
    }
    let aliases: [String: Scalar] = [
      "int8_t": .char, "uint8_t": .uchar, "int16_t": .short, "uint16_t": .ushort, "int32_t": .int, "uint32_t": .uint,
      "size_t": .uint, "ptrdiff_t": .int, "double": .float, "bfloat": .half,
    ]
    return table.merging(aliases.mapValues { .numeric(Numeric($0)) }) { first, _ in first }
  }()

  private static let glsl: [String: Entry] = {
    var table: [String: Entry] = ["void": .void, "sampler2D": .texture]
    for type in [Scalar.bool, .int, .uint, .float].flatMap(shapes) {
      table[type.name(in: .glsl)] = .numeric(type)
      if type.isMatrix { table["mat\(type.columns)x\(type.rows)"] = .numeric(type) }
    }
    return table
  }()
}
