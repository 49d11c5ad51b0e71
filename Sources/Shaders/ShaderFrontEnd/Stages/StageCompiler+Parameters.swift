import FlipbookCore
import FlipbookShaderIR

extension StageCompiler {
  /// A fragment program reads what linking will supply from uniforms: its position, its facing, then its varyings.
  static let facingWord: Int = 4

  func argument(_ parameter: VariableSyntax, _ type: ShaderType, at place: Int) throws -> Operand {
    let name = parameter.name.text.isEmpty ? "argument\(place)" : parameter.name.text
    let attribute = parameter.attributes.first { $0 != "maybe_unused" }
    func whole(_ input: Input) -> Register { ir.apply(.floatToInt, ir.fixed(.input(input))) }
    let isDeep = type.numeric?.rows == 3
    switch (kind, attribute) {
    case (.vertex, "vertex_id"): return try builtIn([whole(.x)], as: type, "uint")
    case (.vertex, "instance_id"): return try builtIn([whole(.y)], as: type, "uint")
    case (.vertex, "base_vertex"), (.vertex, "base_instance"): return try builtIn([.zero], as: type, "uint")
    case (.vertex, "stage_in"):
      let first = try data(name, type, StageParameter.Content.vertices, suffix: "[]")
      return Operand(type, in: first.memory, index: ir.scaled(whole(.x), by: 4 * type.scalarCount), access: .constant)
    case (.fragment, "stage_in"): return try interpolated(type)
    case (.fragment, "position"): return position
    case (.fragment, "front_facing"): return Operand(.bool, ir.fixed(.uniform(.bool, index: Self.facingWord)))
    case (.kernel, "thread_position_in_grid"):
      return try builtIn([whole(.x), whole(.y)] + (isDeep ? [.zero] : []), as: type, "uint2")
    case (.kernel, "threads_per_grid"), (.kernel, "grid_size"):
      return try builtIn(lowerer.size(of: .destination) + (isDeep ? [ir.integer(1)] : []), as: type, "uint2")
    case (_, nil), (_, "buffer"), (_, "texture"), (_, "sampler"): return try resource(name, type, parameter.qualifiers)
    case (_, let other?):
      let known: [ShaderKind: String] = [
        .vertex: "`vertex_id`, `instance_id`, `stage_in`", .fragment: "`stage_in`, `position`, `front_facing`",
        .kernel: "`thread_position_in_grid`, `threads_per_grid`",
      ]
      throw Diagnostic.unsupported(
        "`[[\(other)]]` on a parameter of a \(kind.rawValue) function",
        hint: "it may take \(known[kind] ?? ""), buffers, textures and samplers", at: lowerer.span)
    }
  }

  private var position: Operand { Operand(Numeric(.float, 4), (0..<4).map { ir.fixed(.uniform(.float, index: $0)) }) }

  private func builtIn(_ values: [Register], as type: ShaderType, _ spelling: String) throws -> Operand {
    guard let type = type.numeric, type.scalar.stored == .int, type.count == values.count else {
      throw lowerer.typeError("this parameter cannot be \(lowerer.quoted(type))", hint: "make it a `\(spelling)`")
    }
    return Operand(type, values.map { ir.wrapped($0, to: type.scalar) })
  }

  private func resource(_ name: String, _ type: ShaderType, _ qualifiers: Qualifiers) throws -> Operand {
    switch type {
    case .texture:
      textures.append(parameters.count)
      parameters.append(StageParameter(name: name, typeName: "texture", content: .texture))
      return Operand(type, .texture(.image(textures.count - 1)))
    case .sampler:
      let index = parameters.count { if case .sampler = $0.content { true } else { false } }
      parameters.append(StageParameter(name: name, typeName: "sampler", content: .sampler))
      return Operand(type, .samplerParameter(index))
    case .pointer(let item): return Operand(pointingAt: try data(name, item, StageParameter.Content.list, suffix: "[]"))
    case _ where qualifiers.contains(.reference): return try data(name, type, StageParameter.Content.value)
    default:
      throw lowerer.typeError(
        "nothing supplies `\(name)`",
        hint: "give it an attribute such as `[[stage_in]]`, or write `constant \(type.name(in: .metal)) &\(name)`")
    }
  }

  /// Adds a parameter with a buffer of its own, and gives the first item in that.
  private func data(
    _ name: String, _ type: ShaderType, _ content: (DataShape) -> StageParameter.Content, suffix: String = ""
  ) throws -> Operand {
    guard let shape = DataShape(type) else {
      throw Diagnostic.unsupported(
        "\(lowerer.quoted(type)) in a buffer", hint: "use numbers, vectors, matrices, and arrays and structs of them",
        at: lowerer.span)
    }
    let buffer = parameters.count(where: \.holdsData)
    parameters.append(StageParameter(name: name, typeName: shape.typeName + suffix, content: content(shape)))
    return Operand(type, in: .buffer(buffer, isRaw: false), index: .zero, access: .constant)
  }

  private func interpolated(_ type: ShaderType) throws -> Operand {
    guard let record = type.record else {
      throw lowerer.typeError("`[[stage_in]]` takes a struct", hint: "use the one that the vertex function returns")
    }
    let cells = try record.allFields.flatMap { field -> [StorageCell] in
      if field.attributes.first == "position", field.type == .of(.float, 4) { return position.cells }
      try refuse(
        ["position", "sample_perspective", "sample_no_perspective", "point_coord", "front_facing", "color"], on: field)
      var varying = try varying(field, first: varyings.last.map { $0.first + $0.types.count } ?? Self.facingWord + 1)
      if field.attributes.contains(where: { $0.hasSuffix("_no_perspective") }) { varying.interpolation = .linear }
      if field.attributes.contains("flat") || varying.types[0] != .float { varying.interpolation = .flat }
      varying.isCentroid = field.attributes.contains { $0.hasPrefix("centroid_") }
      varyings.append(varying)
      return varying.types.enumerated().map { .values([ir.fixed(.uniform($1, index: varying.first + $0))]) }
    }
    return Operand(type, cells: cells)
  }
}

extension StageParameter {
  var holdsData: Bool {
    switch content {
    case .value, .list, .vertices: true
    case .texture, .sampler: false
    }
  }
}
