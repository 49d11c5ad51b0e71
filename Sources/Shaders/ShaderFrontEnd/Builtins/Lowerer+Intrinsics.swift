import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  struct IntrinsicMatch {
    let intrinsic: Intrinsic
    let type: Numeric
    let cost: Int
  }

  func intrinsics(named name: String) -> [Intrinsic] {
    let isPrefixed = name.hasPrefix("simd_") && !MissingFeatures.isAcrossThreads(name)
    return Intrinsic.all(in: dialect)[isPrefixed ? String(name.dropFirst(5)) : name] ?? []
  }

  func match(intrinsic name: String, _ arguments: [Operand]) -> IntrinsicMatch? {
    // Braces take the type of the vector beside them.
    let vector = arguments.lazy.compactMap(\.type.numeric).first(where: \.isVector)
    let types = arguments.compactMap {
      $0.type == .list ? vector ?? Numeric(.float, $0.items.count.clamped(to: 1...4)) : $0.type.numeric
    }
    guard types.count == arguments.count else { return nil }
    return intrinsics(named: name).lazy.compactMap { self.match($0, types) }.first
  }

  private func match(_ intrinsic: Intrinsic, _ types: [Numeric]) -> IntrinsicMatch? {
    guard types.count == intrinsic.argumentCount, case let alike = Array(types.prefix(intrinsic.arity)),
      var type = Numeric.common(alike, in: dialect)
    else { return nil }
    for extra in types.dropFirst(intrinsic.arity) where !extra.isScalar {
      guard type.isScalar || extra.hasShape(of: type), extra.isVector else { return nil }
      type.rows = extra.rows
    }
    switch intrinsic.domain {
    case .real where !type.scalar.isReal:
      guard type.isScalar || dialect == .glsl else { return nil }
      type.scalar = .float
    case .number where type.scalar == .bool: type.scalar = .int
    case .integer where type.scalar.stored != .int: return nil
    case .boolean: type.scalar = .bool
    case .square where type.rows != type.columns: return nil
    default: break
    }
    guard type.isMatrix == (intrinsic.domain == .matrix || intrinsic.domain == .square),
      intrinsic.rows ?? type.rows == type.rows
    else { return nil }
    let cost = alike.reduce(0) { $0 + $1.scalar.cost(to: type.scalar) + ($1.hasShape(of: type) ? 0 : 8) }
    return IntrinsicMatch(intrinsic: intrinsic, type: type, cost: cost)
  }

  func apply(_ match: IntrinsicMatch, _ arguments: [Operand]) throws -> Operand {
    let scalars = repeatElement(match.type.scalar, count: match.intrinsic.arity) + match.intrinsic.extras
    let inputs = try zip(arguments, scalars.map(match.type.of)).map { argument, type in
      spread(argument.type == .list ? try convert(argument, to: .numeric(type)) : argument, to: type)
    }
    if let output = match.intrinsic.output, let place = arguments.last {
      try store(output(ir, match.type, inputs), into: place)
    }
    return match.intrinsic.body(ir, match.type, inputs)
  }

  func callIntrinsic(_ name: String, _ arguments: [Operand]) throws -> Operand {
    if let match = match(intrinsic: name, arguments) { return try apply(match, arguments) }
    let forms = intrinsics(named: name)
    var hint =
      "it takes " + forms.map { counted($0.argumentCount, "argument") }.withoutRepeats.joined(separator: " or ")
    if let form = forms.first(where: { $0.argumentCount == arguments.count }) {
      hint =
        switch form.domain {
        case .matrix, .square: "it takes a \(form.domain == .square ? "square " : "")matrix"
        case .integer: "it takes whole numbers of one type"
        default:
          "it takes " + (form.rows.map { "vectors of \($0) components" } ?? "scalars, or vectors of one type")
            + (form.domain == .real ? ", in floating point" : "") + "; vectors never convert on their own"
        }
    } else if name == "atan", arguments.count == 2 {
      hint = "in Metal, write `atan2(y, x)`"
    }
    throw typeError("`\(name)` cannot be called with `\(listed(arguments.map(\.type)))`", hint: hint)
  }

  /// The functions of the library that are not intrinsics, and the error for an intrinsic that nothing matched.
  func libraryFunction(_ name: NameSyntax, _ arguments: [Operand]) throws -> Operand? {
    if let limits = ownQualifiers(of: name).first {
      guard limits.text == "numeric_limits", let argument = limits.arguments?.first,
        case .type(.numeric(let type)) = try templateArgument(argument), type.isScalar,
        let bits = LibraryConstants.limit(name.text, of: type.scalar)
      else { return nil }
      return Operand(type.scalar, ir.constant(type.scalar.stored, bits))
    }
    if !intrinsics(named: name.text).isEmpty { return try callIntrinsic(name.text, arguments) }
    if dialect == .glsl { return try transitionFunction(name.text, arguments) }
    if name.text == "discard_fragment", let stage, stage.kind == .fragment {
      stage.discard()
      return .void
    }
    if name.text == "is_null_texture", arguments.count == 1 { return Operand(.bool, ir.boolean(false)) }
    if name.text == "swap", arguments.count == 2 {
      let first = ir.load(arguments[0])
      try store(arguments[1], into: arguments[0])
      try store(first, into: arguments[1])
      return .void
    }
    let isOption = ["level", "bias", "gradient2d", "min_lod_clamp", "lod_clamp", "max_anisotropy"].contains(name.text)
    return isOption ? Operand(.option(name.text, ""), cells: []) : nil
  }

  func libraryConstant(_ name: NameSyntax) throws -> Operand? {
    if dialect == .glsl { return name.isPlain ? transitionInput(name.text) : nil }
    if let holds = try traitValue(name) { return Operand(.bool, ir.boolean(holds)) }
    if let group = ownQualifiers(of: name).last?.text {
      return Self.samplerOptions[group]?.contains(name.text) == true
        ? Operand(.option(group, name.text), cells: []) : nil
    }
    if name.text == "nullptr" { return ir.zeros(.pointer(.void)) }
    return LibraryConstants.values[name.text].map { Operand($0.type, ir.constant($0.type.stored, $0.bits)) }
  }
}
