import FlipbookCore
import FlipbookShaderIR

extension Lowerer {
  private typealias Items = ArraySlice<(label: String?, value: Operand)>

  /// Leaves out copy constructors that are `= default`, since every struct copies that way.
  func constructors(of type: ShaderType) -> [ShaderFunction] {
    (type.record?.scope.entities[FunctionSyntax.constructorName] ?? []).compactMap(\.function).filter {
      $0.syntax.parameters.isEmpty || !$0.syntax.head.qualifiers.contains(.defaulted)
    }
  }

  /// `Type(arguments)`, which with one argument is also the cast.
  func construct(_ type: ShaderType, from arguments: [Operand]) throws -> Operand {
    if type == .void { return .void }
    try requireStorable(type)
    if arguments.count == 1, case let only = arguments[0] {
      if only.type == type || only.type == .list { return try convert(only, to: type) }
      if type.target != nil, decayed(only).type.target != nil { return try castPointer(only, to: type) }
      if only.type.numeric == nil, constructors(of: type).isEmpty, try cost(of: only, as: type) != nil {
        return try convert(only, to: type)
      }
    }
    let constructors = constructors(of: type)
    if !constructors.isEmpty {
      guard let chosen = try best(of: constructors, for: arguments) else {
        throw mismatch(type.name(in: dialect), arguments, among: constructors)
      }
      let object = ir.copy(ir.zeros(type))
      _ = try inline(chosen, arguments, on: object)
      return ir.load(object)
    }
    if type == .sampler { return try sampler(from: arguments) }
    if arguments.isEmpty { return try defaultValue(of: type) }
    if let numeric = type.numeric { return try construct(numeric, from: arguments) }
    var items: Items = arguments.map { (nil, $0) }[...]
    return try aggregate(type, fromAllOf: &items)
  }

  private func construct(_ type: Numeric, from arguments: [Operand], padding: Bool = false) throws -> Operand {
    let arguments = try arguments.map { $0.type == .list ? try convert($0, to: .numeric(type.element)) : $0 }
    if let stranger = arguments.first(where: { $0.type.numeric == nil }) {
      throw typeError(
        "cannot make \(quoted(.numeric(type))) from \(quoted(stranger.type))", hint: "pass numbers or vectors")
    }
    // Metal reads `float4(pair, 1.0)` as two pairs, spreading the scalar.
    let isTwoPairs =
      dialect == .metal && !padding && type.isVector && type.rows == 4
      && arguments.compactMap(\.type.numeric?.count).sorted() == [1, 2]
    var scalars = arguments.flatMap { spread($0, to: Numeric(type.scalar, isTwoPairs ? 2 : 1)) }
    let zero = ir.constant(type.scalar.stored, 0)
    if arguments.count == 1, let source = arguments[0].type.numeric, type.isMatrix, source.isScalar || source.isMatrix {
      let diagonal = source.isScalar ? scalars[0] : ir.real(1)
      let cells = (0..<type.count).map { number -> Register in
        let (column, row) = number.quotientAndRemainder(dividingBy: type.rows)
        if column < source.columns, row < source.rows { return scalars[column * source.rows + row] }
        return column == row ? diagonal : zero
      }
      return Operand(type, cells)
    }
    if padding || scalars.count == 1 {
      scalars += repeatElement(padding ? zero : scalars[0], count: max(type.count - scalars.count, 0))
    }
    // The last argument may have components to spare; in Metal, only if it is alone.
    let spare = dialect == .glsl || arguments.count == 1 ? (arguments.last?.type.numeric?.count ?? 1) - 1 : 0
    guard (type.count...type.count + spare).contains(scalars.count) else {
      throw typeError(
        "\(quoted(.numeric(type))) needs \(counted(type.count, "number")), "
          + "but \(listed(arguments.map(\.type))) has \(scalars.count)",
        hint: scalars.count > type.count ? "pick the components you want, as in `v.xy`" : "add the missing ones")
    }
    return Operand(type, Array(scalars.prefix(type.count)))
  }

  /// What a variable that is given no value holds: zeros, but for the defaults and constructors of structs.
  func defaultValue(of type: ShaderType) throws -> Operand {
    if !constructors(of: type).isEmpty || type == .sampler { return try construct(type, from: []) }
    var none: Items = []
    return try at(span) { try aggregate(type, from: &none) }
  }

  func initialize(_ type: ShaderType, from list: Operand) throws -> Operand {
    let values = list.items.map(\.value)
    if values.count == 1, values[0].type == type { return ir.load(values[0]) }
    if let numeric = type.numeric { return try construct(numeric, from: values, padding: true) }
    if !constructors(of: type).isEmpty || type == .sampler { return try construct(type, from: values) }
    // `array<T, N>` takes a second pair of braces.
    if case .array(let element, _) = type, values.count == 1, let inner = values[0].items.first?.value,
      inner.type == element || element.numeric.map({ $0.isScalar || ($0.isVector && inner.type == .list) }) == true
    {
      return try initialize(type, from: values[0])
    }
    var items = list.items[...]
    return try aggregate(type, fromAllOf: &items)
  }

  /// How many items of an array a list fills.
  func itemCount(of element: ShaderType, in list: Operand) throws -> Int {
    var items = list.items[...]
    var count = 0
    while case let before = items.count, before > 0 {
      _ = try ir.capture { try next(element, from: &items) }
      guard items.count < before else { break }
      count += 1
    }
    return count
  }

  private func aggregate(_ type: ShaderType, fromAllOf items: inout Items) throws -> Operand {
    let whole = try aggregate(type, from: &items)
    guard let extra = items.first else { return whole }
    throw typeError(
      extra.label.map { "\(quoted(type)) has no field `\($0)`" } ?? "these are too many values for \(quoted(type))",
      hint: "compare them with the type's declaration")
  }

  private func aggregate(_ type: ShaderType, from items: inout Items) throws -> Operand {
    if case .array(let element, let count) = type {
      var parts: [Operand] = []
      while parts.count < count, !items.isEmpty { parts.append(try next(element, from: &items)) }
      if parts.count < count { parts += repeatElement(try defaultValue(of: element), count: count - parts.count) }
      return ir.assemble(type, from: parts)
    }
    guard let record = type.record else { return ir.zeros(type) }
    let earlier = ShaderScope(in: record.scope)
    let parts = try record.fields.map { field -> Operand in
      let part: Operand
      if let labelled = items.firstIndex(where: { $0.label == field.name }) {
        part = try convert(items.remove(at: labelled).value, to: field.type)
      } else if let first = items.first, first.label == nil {
        part = try next(field.type, from: &items)
      } else {
        part = try within(earlier) { try defaultValue(of: field) }
      }
      earlier.add(.value(part), as: field.name)
      return part
    }
    return ir.assemble(type, from: parts)
  }

  func defaultValue(of field: ShaderStruct.Field) throws -> Operand {
    try field.initial.map { try value(of: $0, as: field.type) } ?? defaultValue(of: field.type)
  }

  /// Takes one item, or several where the braces of an inner array or struct are left out.
  private func next(_ type: ShaderType, from items: inout Items) throws -> Operand {
    guard let first = items.first?.value else { return try defaultValue(of: type) }
    var isAggregate = type.record != nil && constructors(of: type).isEmpty
    if case .array = type { isAggregate = true }
    if isAggregate, try cost(of: first, as: type) == nil { return try at(span) { try aggregate(type, from: &items) } }
    items.removeFirst()
    return try convert(first, to: type)
  }
}
