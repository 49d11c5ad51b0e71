import FlipbookCore
import FlipbookExpression
import FlipbookShaderFrontEnd
import FlipbookShaderIR
import FlipbookSyntax

// A shader's arguments become one list, in the order of its parameters, which animates as any other value does.
extension Checker {
  func shaderArguments(_ node: Node?, for shader: ShaderUse.Compiled, at span: SourceSpan, in names: Names) throws
    -> Term
  {
    let name = shader.program.name
    let parameters = shader.parameters
    let signature =
      "`\(name)` takes " + (parameters.isEmpty ? "no arguments" : parameters.map(\.phrase).joined(separator: ", "))
    var given: [String: Node] = [:]
    if let items = node?.items {
      if let surplus = items.dropFirst(parameters.count).first {
        throw Diagnostic(
          rule: "shader-arguments", "there are \(items.count) arguments, which is too many", hint: signature,
          at: surplus.span)
      }
      given = Dictionary(zip(parameters.map(\.name), items)) { first, _ in first }
    } else if let node {
      given = fields(
        try node.mapping(of: "arguments by name, or a list of them", hint: signature), known: parameters.map(\.name),
        of: "`\(name)`")
    }
    let terms = try all(parameters) { parameter in
      if let node = given[parameter.name] { return try shaderArgument(node, for: parameter, in: names) }
      guard let numbers = parameter.defaultValue else {
        throw Diagnostic(
          rule: "shader-arguments", "`\(name)` needs an argument for \(parameter.phrase)", hint: signature,
          at: node?.span ?? span)
      }
      return Term(.list(numbers.map(Value.number)), at: span)
    }
    return .list(terms, at: node?.span ?? span)
  }

  private func shaderArgument(_ node: Node, for parameter: ShaderParameter, in names: Names) throws -> Term {
    if case .texture = parameter.layout { return try texture(node, for: parameter, in: names) }
    let term = try inRadians(node, in: names)
    let scheme = names.colorScheme
    guard parameter.mayAccept(term.type) else { throw parameter.mismatch(found: term.type.noun).located(at: node.span) }
    let accepted = term.map(.any, at: node.span) { value in
      if let result = parameter.accepting(value, in: scheme) { return result }
      throw parameter.mismatch(found: "`\(value.text.prefix(40))`")
    }
    return try guarded(accepted, range: nil)
  }

  private func texture(_ node: Node, for parameter: ShaderParameter, in names: Names) throws -> Term {
    guard let file = node["image"], node.entries?.count == 1 else {
      throw parameter.mismatch(found: node.summary).located(at: node.span)
    }
    return try imagePath(file, named: parameter.name, in: names)
  }

  func imagePath(_ file: Node, named name: String, in names: Names) throws -> Term {
    let image = Parameter<String>(name, .file, stage: .structure, "") { path, assets in
      _ = try assets.drawings.texture(at: path.text)
    }
    return try argument(
      file, for: image.descriptor, of: ElementSyntax(name: "image", span: file.span, value: file), in: names)
  }
}

extension ShaderParameter {
  fileprivate var phrase: String { "`\(name)` (\(typeName))" }

  fileprivate func mayAccept(_ type: ValueType) -> Bool {
    switch layout {
    case .numbers(_, let count): Self.mayFill(count, with: type)
    case .array(_, let stride, _):
      type == .any || type == .point || type.itemType.map { Self.mayFill(stride, with: $0) } == true
    case .texture: false
    }
  }

  /// The value as numbers, booleans and colours; `nil` if it does not fit.
  fileprivate func accepting(_ value: Value, in scheme: ColorScheme) -> Value? {
    switch layout {
    case .numbers(_, let count): return Self.filling(count, with: value, in: scheme)
    case .array(_, let stride, _):
      guard let items = (try? value.converted(to: .list(.any), in: scheme))?.list else { return nil }
      let filled = items.compactMap { Self.filling(stride, with: $0, in: scheme) }
      return filled.count == items.count ? .list(filled) : nil
    case .texture: return nil
    }
  }

  fileprivate func mismatch(found: String) -> Diagnostic {
    let hint =
      switch layout {
      case .numbers(_, let count): "pass \(Self.spelling(count))"
      case .array(_, let stride, _):
        "pass a list in which each item is \(Self.spelling(stride)); its count is passed for you"
      case .texture: "write `{image: FILE}`; only a `pipeline` takes a view as a texture"
      }
    return Diagnostic(rule: "shader-arguments", "the shader's parameter \(phrase) cannot take \(found)", hint: hint)
  }

  static func spelling(_ count: Int) -> String {
    switch count {
    case 1: "a number or a boolean"
    case 2: "a point such as `[x, y]` or `size`"
    case 3, 4: "a colour, or a list of \(count) numbers" + (count == 4 ? " such as `bounds`" : "")
    default: "a list of \(count) numbers"
    }
  }

  private static func mayFill(_ count: Int, with type: ValueType) -> Bool {
    switch type {
    case .any: true
    case .number, .time, .angle, .bool: count == 1
    case .point, .record: count == 2
    case .color: count == 3 || count == 4
    case .string, .choice: (2...4).contains(count)
    case .list: count > 1
    case .date: false
    }
  }

  static func filling(_ count: Int, with value: Value, in scheme: ColorScheme) -> Value? {
    if count == 1 { return value.number != nil || value.bool != nil ? value : nil }
    if value.list == nil {
      return count <= 4 ? try? value.converted(to: count == 2 ? .point : .color, in: scheme) : nil
    }
    // A matrix may be written as a list of its columns.
    let numbers = (value.list ?? []).flatMap { $0.list ?? [$0] }.map { $0.bool.map { Value.number($0 ? 1 : 0) } ?? $0 }
    return numbers.count == count && numbers.allSatisfy { $0.number != nil } ? .list(numbers) : nil
  }
}
