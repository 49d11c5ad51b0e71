/// Explains names that are not declared but that their author had reason to expect.
enum MissingFeatures {
  static func feature(named name: NameSyntax) -> String? {
    if let first = name.qualifiers.first?.text,
      let framework = ["coreimage": "Core Image kernels", "realitykit": "RealityKit shaders"][first]
    {
      return framework
    }
    if isAcrossThreads(name.text) { return "functions that work across threads" }
    if name.text == "discard" || name.text == "discard_fragment" {
      return "discarding a pixel outside a `fragment` function"
    }
    if name.text.hasPrefix("atomic_") { return "atomics" }
    return BuiltInTypes.missingFeature(named: name.text)
  }

  static func isAcrossThreads(_ name: String) -> Bool {
    ["quad_", "threadgroup_", "simdgroup_", "simd_shuffle", "simd_broadcast", "simd_prefix", "simd_sum", "simd_max"]
      .contains(where: name.hasPrefix) || ["simd_min", "simd_all", "simd_any"].contains(name)
  }

  /// A hint for a name that belongs to another shading language.
  static func counterpart(of name: String, in dialect: Dialect) -> String? {
    let other: Dialect = dialect == .metal ? .glsl : .metal
    let language = dialect == .metal ? "Metal" : "GLSL"
    if let type = BuiltInTypes.type(named: name, in: other)?.numeric {
      return "in \(language), write `\(type.name(in: dialect))`"
    }
    let metal = [
      "mod": "x - y * floor(x / y)", "radians": "x * M_PI_F / 180", "degrees": "x * 180 / M_PI_F", "M_PI": "M_PI_F",
      "inversesqrt": "rsqrt", "dFdx": "dfdx", "dFdy": "dfdy", "lerp": "mix", "frac": "fract",
    ]
    let glsl = [
      "fmod": "mod", "atan2": "atan", "rsqrt": "inversesqrt", "saturate": "clamp(x, 0.0, 1.0)", "lerp": "mix",
    ]
    return (dialect == .metal ? metal : glsl)[name].map { "in \(language), write `\($0)`" }
  }
}
