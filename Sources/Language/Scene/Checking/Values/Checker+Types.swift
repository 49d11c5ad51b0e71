import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// Decoding by the type that a parameter declares.
extension Checker {
  func term(_ node: Node, as type: ParameterType, in names: Names) throws -> Term {
    if node.isFaulty { throw AlreadyReported() }
    if let name = node.loneKey, names.binding(named: name) != nil {
      throw Diagnostic(
        rule: "wrong-type", "YAML reads `{\(name)}` as a mapping", hint: "write \"${\(name)}\" for the value",
        at: node.span
      ).fixed(byReplacing: "{\(name)}", with: "\"${\(name)}\"")
    }
    switch type {
    case .value(let type, let range): return try guarded(value(node, as: type, in: names), range: range)
    case .identifier: return try identifier(node, in: names)
    case .file: return try path(node, in: names)
    case .list(let item): return try list(node, of: item, in: names)
    case .tuple(let types): return try tuple(node, of: types, in: names)
    case .record(let parameters):
      let owner = ElementSyntax(name: "{\(parameters[0].name): ...}", span: node.span, value: node)
      if node.isBlank { throw node.mismatch(expected: "a mapping", hint: "write `\(owner.name)`") }
      return .record(
        Array(zip(parameters.map(\.name), try arguments(owner, for: parameters, in: names))), at: node.span)
    case .dictionary(let item):
      let entries = try node.mapping(of: "names with their values", hint: "write `{name: ...}`")
      return .record(try all(entries) { ($0.key, try term($0.value, as: item, in: names)) }, at: node.span)
    case .either(let first, let second):
      let sample = node["initial"] ?? node
      if sample.scalar == nil {
        return try term(
          node, as: (sample.items == nil ? first.acceptsMapping : first.acceptsList) ? first : second, in: names)
      }
      // Any scalar is a string, so a point from an anchor would be taken for a tag.
      if case .value(.point, _) = second, let text = sample.scalar?.text, text.contains("rect(") {
        return try term(node, as: second, in: names)
      }
      do { return try term(node, as: first, in: names) } catch let error as Diagnostic {
        guard let term = try? term(node, as: second, in: names) else { throw error }
        return term
      }
    case .style: return try style(node, in: names)
    case .shape: return try nested(node, kind: .shape, in: names)
    case .animation:
      let animation = try animation(node, in: names)
      viewAnimations.append(animation)
      return animation
    case .transition: return Term(Value(wrapping: try transition(node, in: names)), at: node.span)
    case .views: return Term(Value(wrapping: try views(node, in: names)), at: node.span)
    case .viewsOrStyle: return try term(node, as: isStyle(node, in: names) ? .style : .views, in: names)
    case .modifiers(let bound):
      // A boolean counts as state, so that a change of it animates.
      let bindings = bound.map {
        (
          $0.name,
          Names.Binding.term(
            Term($0.variable, type: $0.type, dependencies: $0.type == .bool ? [.clock, .state] : .clock, at: node.span))
        )
      }
      let inner = Names(in: names, Dictionary(uniqueKeysWithValues: bindings))
      decorationDepth += 1
      defer { decorationDepth -= 1 }
      return Term(Value(wrapping: try modifiers(node, in: inner)), at: node.span)
    case .custom: preconditionFailure("an element reads its custom parameters itself")
    }
  }

  /// Keeps NaN and infinity out of the later phases, and reports now what can be known now.
  func guarded(_ term: Term, range: ClosedRange<Double>?) throws -> Term {
    let allowsInfinity = range?.upperBound == .infinity
    let checked = term.map(term.type, structure: .same(term)) { value in
      if value.isFinite || (allowsInfinity && value == .number(.infinity)) { return value }
      throw Diagnostic(
        rule: "not-finite", "this gives \(value.text.prefix(60))",
        hint: "only a maximum size may be `infinity`; look for a division by zero or the root of a negative")
    }
    try spend(checked.foldingSteps, at: term.span)
    guard isReachable else { return checked }
    if checked.isClosed {
      try require(checked, within: range, in: Scope())
    } else if let (loop, scopes) = sharedLoop, !term.span.isBuiltIn, checked.readsOnly([loop.item, loop.index]) {
      for scope in scopes { try require(checked, within: range, in: scope) }
    }
    return checked
  }

  private func require(_ term: Term, within range: ClosedRange<Double>?, in scope: Scope) throws {
    let evaluation = Evaluation()
    let value = try term.value(in: scope, evaluation)
    try spend(evaluation.steps, at: term.span)
    guard let range, let number = (value.list ?? [value]).compactMap(\.number).first(where: { !range.contains($0) })
    else { return }
    throw Diagnostic(
      rule: "out-of-range", "\(number.plainText) is out of range",
      hint: "it must be "
        + (number > range.upperBound && range.upperBound >= ClosedRange.unbounded.upperBound
          ? "at most \(range.upperBound.plainText)" : range.requirement),
      at: term.span)
  }

  /// As for built-in parameters, a fixed value outside a declared range is an error and one that varies is clamped.
  func confined(_ term: Term, to range: ClosedRange<Double>?) throws -> Term {
    let checked = try guarded(term, range: range)
    guard let range else { return checked }
    @Sendable func clamped(_ value: Value) -> Value { value.number.map { .number($0.clamped(to: range)) } ?? value }
    return checked.map(checked.type) { $0.list.map { .list($0.map(clamped)) } ?? clamped($0) }
  }

  private func identifier(_ node: Node, in names: Names) throws -> Term {
    guard node.scalar != nil, !node.isBlank else { return try value(node, as: .any, in: names) }
    let checker = ExpressionChecker(node, names: names)
    do { return try checker.expression(expecting: nil) } catch let error as Diagnostic {
      let isWord = error.rule == "unknown-name" && node.scalar?.text.contains { ".([".contains($0) } == false
      guard isWord || error.rule == "expression-syntax" else { throw error }
      return try checker.text()
    }
  }

  private func list(_ node: Node, of item: ParameterType, in names: Names) throws -> Term {
    if case .record(let fields) = item, fields.last === ParameterDescriptor.repetition,
      case let items = node.items ?? [node], items.contains(where: { $0["forEach"] != nil })
    {
      return try records(items, of: fields, at: node.span, in: names)
    }
    if let items = node.items { return .list(try all(items) { try term($0, as: item, in: names) }, at: node.span) }
    if case .record = item, node.entries != nil { return .list([try term(node, as: item, in: names)], at: node.span) }
    switch item {
    case .value(let type, _): return try term(node, as: .value(.list(type)), in: names)
    case .tuple(let types):
      let list = try value(node, as: .list(.list(.any)), in: names)
      let scheme = names.colorScheme
      return try guarded(
        list.map(list.type) { .list(try ($0.list ?? []).map { try Self.tuple($0, of: types, in: scheme) }) }, range: nil
      )
    default: throw node.mismatch(expected: "a list", hint: ValueType.list(.any).spelling)
    }
  }

  private func tuple(_ node: Node, of types: [ParameterType], in names: Names) throws -> Term {
    if let items = node.items, items.count == types.count {
      return .list(try all(zip(items, types)) { try term($0, as: $1, in: names) }, at: node.span)
    }
    let list = try value(node, as: .list(.any), in: names)
    let scheme = names.colorScheme
    return try guarded(list.map(list.type) { try Self.tuple($0, of: types, in: scheme) }, range: nil)
  }

  private static func tuple(_ value: Value, of types: [ParameterType], in scheme: ColorScheme) throws -> Value {
    let wanted = types.map { if case .value(let type, _) = $0 { type } else { ValueType.any } }
    guard let items = value.list, items.count == wanted.count else {
      throw Diagnostic(
        rule: "wrong-type", "expected a list of \(wanted.count), found `\(value.text.prefix(40))`",
        hint: "write [" + wanted.map(\.noun).joined(separator: ", ") + "]")
    }
    return .list(try zip(items, wanted).map { try $0.converted(to: $1, in: scheme) })
  }

  private func style(_ node: Node, in names: Names) throws -> Term {
    if let color = gradientColor(node, in: names) {
      return try nested(
        Node(.mapping([Node.Entry(key: "gradient", keySpan: node.span, value: color)]), at: node.span), kind: .style,
        in: names)
    }
    let isElement = node.scalar.map { names.binding(named: $0.text) == nil && registry[.style, $0.text] != nil }
    guard isElement ?? (node.entries != nil && !node.isKeyframes) else {
      return try term(node, as: .value(.color), in: names)
    }
    let spelledOut = selfNamedStyle(node).map {
      Node(.mapping([Node.Entry(key: $0.key, keySpan: $0.keySpan, value: node)]), at: node.span)
    }
    return try nested(spelledOut ?? node, kind: .style, in: names)
  }

  /// The `blue` of `blue.gradient`, unless that is a record with such a field.
  private func gradientColor(_ node: Node, in names: Names) -> Node? {
    let suffix = ".gradient"
    guard let text = node.scalar?.text, text.hasSuffix(suffix) else { return nil }
    let color = Node(text: String(text.dropLast(suffix.count)), at: node.span)
    let type = (try? ExpressionChecker(color, names: names).expression(expecting: .color))?.type
    return type == .color || type == .string ? color : nil
  }

  /// `{shader: FILE, args: ...}` is short for `{shader: {shader: FILE, args: ...}}`.
  private func selfNamedStyle(_ node: Node) -> Node.Entry? {
    guard let entries = node.entries, entries.count > 1 else { return nil }
    return entries.first { registry[.style, $0.key]?.declaration.parameters.first?.name == $0.key }
  }

  private func isStyle(_ node: Node, in names: Names) -> Bool {
    if let text = node.scalar?.text {
      return names.binding(named: text) != nil || lookUp(.view, text, in: names) == nil
    }
    guard let entries = node.entries else { return false }
    return node.isKeyframes || selfNamedStyle(node) != nil
      || (entries.count == 1 && registry[.style, entries[0].key] != nil && definitions[.view]?[entries[0].key] == nil)
  }

  /// A style or a shape is a record of its arguments, so that it animates as any other value does.
  private func nested(_ node: Node, kind: Declaration.Kind, in names: Names) throws -> Term {
    let syntax = try elementSyntax(node, kind: kind)
    guard case .element(let entry) = try resolve(kind, syntax, in: names) else { throw AlreadyReported() }
    let fields = entry.declaration.parameters.map(\.name)
    return Term(.any, at: syntax.span, of: try element(entry, syntax, in: names).arguments) {
      .record(Record(names: fields, values: $0, tag: entry))
    }
  }
}

extension ClosedRange<Double> {
  /// Such as "from 0 to 1".
  package var requirement: String {
    let low = lowerBound == Self.positive.lowerBound ? "more than 0" : "at least \(lowerBound.plainText)"
    guard upperBound < Self.unbounded.upperBound else { return low }
    return lowerBound == Self.positive.lowerBound
      ? "\(low) and at most \(upperBound.plainText)" : "from \(lowerBound.plainText) to \(upperBound.plainText)"
  }
}
