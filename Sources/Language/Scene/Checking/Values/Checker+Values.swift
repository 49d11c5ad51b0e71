import FlipbookCore
import FlipbookExpression
import FlipbookLocale
import FlipbookSyntax

// Values: the expected type decides how a scalar is read, never YAML's own guess.
extension Checker {
  func value(_ node: Node, as type: ValueType, in names: Names) throws -> Term {
    if node.isBlank || node.isFaulty { throw node.mismatch(expected: type.noun, hint: type.spelling) }
    // A record may well have a field named `initial`.
    if node.isKeyframes, type != .string, !type.isRecord, type != .any || node["keyframes"] != nil {
      return try keyframes(node, as: type, in: names)
    }
    return try nested(at: node.span) { try plainValue(node, as: type, in: names) }
  }

  private func plainValue(_ node: Node, as type: ValueType, in names: Names) throws -> Term {
    switch (node.content, type) {
    case (.scalar, .string): return try text(node, in: names).asText()
    case (.scalar(let scalar), .date) where WrittenDate(scalar.text) != nil:
      return try Term(.string(scalar.text), at: node.span).converted(to: .date, in: .light)
    case (.scalar, _):
      return try ExpressionChecker(node, names: names).expression(expecting: type == .any ? nil : type)
        .converted(to: type, in: names.colorScheme)
    case (.list(let items), .point) where items.count == 2:
      return try point(x: items[0], y: items[1], at: node.span, in: names)
    case (.mapping(let entries), .point):
      let keys = node["width"] != nil || node["height"] != nil ? ["width", "height"] : ["x", "y"]
      let given = fields(entries, known: keys, of: "a point")
      guard let x = given[keys[0]], let y = given[keys[1]] else {
        throw Diagnostic(
          rule: "missing-key", "a point needs both `\(keys[0])` and `\(keys[1])`", hint: type.spelling, at: node.span)
      }
      return try point(x: x, y: y, at: node.span, in: names)
    case (.list(let items), .list(let item)) where item != .any && !item.isRecord:
      return .list(try all(items) { try value($0, as: item, in: names) }, at: node.span)
    case (.list, .list), (.mapping, .record):
      return try data(node, in: names).converted(to: type, in: names.colorScheme)
    case (.list(let items), .any): return .list(try all(items) { try value($0, as: .any, in: names) }, at: node.span)
    case (.mapping(let entries), .any):
      return .record(try all(entries) { ($0.key, try value($0.value, as: .any, in: names)) }, at: node.span)
    default:
      let isText = type == .string && node.entries != nil
      throw node.mismatch(
        expected: type.noun, hint: isText ? "put quotes around text that holds `: ` or starts with `{`" : type.spelling)
    }
  }

  /// A value with no declared type: unquoted numbers, times and booleans are those, and other scalars are text.
  func data(_ node: Node, in names: Names, evaluatesHoles: Bool = true) throws -> Term {
    func part(_ node: Node) throws -> Term {
      try nested(at: node.span) { try data(node, in: names, evaluatesHoles: evaluatesHoles) }
    }
    switch node.content {
    case .scalar(let scalar) where !node.isBlank:
      if !scalar.isQuoted {
        if let flag = Bool(literal: scalar.text) { return Term(.bool(flag), at: node.span) }
        if let number = try ExpressionChecker(node, names: names).numberLiteral() { return number }
      }
      guard evaluatesHoles else { return Term(.string(scalar.text), at: node.span) }
      // Among data, a word that is also a name is most often just a word.
      return scalar.text.isIdentifier && scalar.swallowedComment == nil
        ? Term(.string(scalar.text), at: node.span) : try text(node, in: names)
    case .list(let items): return .list(try all(items, part), at: node.span)
    case .mapping(let entries):
      let fields = try all(entries) { entry in
        guard let hint = entry.splitHint else {
          return (entry.key, try part(entry.value))
        }
        throw Diagnostic(rule: "empty-value", "`\(entry.key)` has no value", hint: hint, at: entry.keySpan)
      }
      return .record(fields, at: node.span)
    default: throw node.mismatch(expected: "a value", hint: "write `''` for empty text")
    }
  }

  /// A lone hole keeps its type.
  func text(_ node: Node, in names: Names) throws -> Term {
    try count(parts: (node.scalar?.text.utf8.count ?? 0) / 64, at: node.span)
    warnOfSwallowedComment(after: node)
    warnOfMissingHole(in: node, names: names)
    warnOfForeignHoles(in: node, names: names)
    warnOfLiteralEscape(in: node)
    return try ExpressionChecker(node, names: names).text()
  }

  /// Adds a view's `let` names.
  func names(declaredIn node: Node, within outer: Names) throws -> (names: Names, checkUnread: () -> Void) {
    let entries = try letEntries(node)
    let names = Names(in: outer)
    var deferreds: [Deferred] = []
    for entry in entries {
      let name = entry.key
      let deferred = Deferred(forEachReader: { [unowned names, unowned self] expected, context in
        // Within its own expression, a name means what it meant outside.
        var bindings = context.filter { names.binding(named: $0.key) == nil }
        bindings[name] = outer.binding(named: name)
        let own = Names(in: names, bindings)
        own.origins[name] = outer.origin(of: name)
        return try binding(entry.value, expecting: expected, in: own)
      })
      names.declare(name, .let, at: entry.keySpan)
      names.bindings[name] = .deferred(deferred)
      deferreds.append(deferred)
    }
    return (
      names,
      { [self] in
        for (entry, deferred) in zip(entries, deferreds) where !deferred.wasRead {
          attempt { try deferred.term(named: entry.key, readIn: names, at: entry.keySpan) }
        }
      }
    )
  }

  func letEntries(_ node: Node) throws -> [Node.Entry] {
    let entries = try node.mapping(of: "names with their expressions", hint: "write `let: {name: expression}`")
    for entry in entries { _ = try Node(text: entry.key, at: entry.keySpan).identifier() }
    return entries
  }

  /// The value of a `let`.
  func binding(_ node: Node, expecting expected: ValueType?, in names: Names) throws -> Term {
    guard let scalar = node.scalar, !node.isBlank else { return try value(node, as: .any, in: names) }
    do { return try ExpressionChecker(node, names: names).expression(expecting: expected) } catch let error
      as Diagnostic
    {
      guard error.rule == "expression-syntax", scalar.text.contains("${") else { throw error }
      return try text(node, in: names)
    }
  }

  private func point(x: Node, y: Node, at span: SourceSpan, in names: Names) throws -> Term {
    Term(.point, at: span, of: try all([x, y]) { try value($0, as: .number, in: names) }) {
      .point(Point(x: $0[0].number ?? 0, y: $0[1].number ?? 0))
    }
  }
}

extension Bool {
  init?(literal text: String) {
    guard ["true", "True", "TRUE", "false", "False", "FALSE"].contains(text) else { return nil }
    self = text.count == 4
  }
}

extension ValueType {
  var isRecord: Bool { if case .record = self { true } else { false } }
}
