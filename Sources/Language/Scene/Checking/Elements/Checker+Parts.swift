import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

// The entries of a `PartList` become ordinary views, so they come, go and move as any do.
extension Checker {
  func parts(_ node: Node, of list: PartList, in names: Names) throws -> [ViewTemplate] {
    // Parts name each other by their tags, so those must be listed.
    readsAnchors = true
    guard node.scalar == nil else { return [try parts(fromData: node, of: list, in: names)] }
    return try nested(at: node.span) {
      try all(node.items ?? [node]) { item in
        guard let body = item["forEach"] else { return try part(item, of: list, in: names) }
        _ = fields(item.entries ?? [], known: ["forEach"], of: "a loop")
        return try parts(repeating: body, of: list, in: names)
      }
    }
  }

  private func part(_ node: Node, of list: PartList, in names: Names) throws -> ViewTemplate {
    let declaration = list.entry.declaration
    let values = node.items ?? [node]
    guard values.count <= list.keys.count else {
      throw node.mismatch(
        expected: "one \(declaration.name)",
        hint: "write `{\(list.keys.map { $0.name + ": ..." }.joined(separator: ", "))}`")
    }
    let entries = node.entries ?? zip(list.keys, values).map { Node.Entry(key: $0.name, keySpan: $1.span, value: $1) }
    func isViewKey(_ entry: Node.Entry) -> Bool { PartList.viewKeys.contains { $0.name == entry.key } }
    let own = Node(.mapping(entries.filter { !isViewKey($0) }), at: node.span)
    let syntax = ElementSyntax(name: declaration.name, span: node.span, value: own)
    return try view(Node(.mapping(entries.filter(isViewKey)), at: node.span), as: (list.entry, syntax), in: names)
  }

  private func parts(repeating body: Node, of list: PartList, in names: Names) throws -> ViewTemplate {
    let entries = try body.mapping(of: "a loop", hint: "write `{in: LIST, \(list.keys[0].name): ...}`")
    let loopKeys = ["in", "as", "indexAs"]
    let given = fields(entries.filter { loopKeys.contains($0.key) }, known: loopKeys, of: "`forEach`")
    let owner = ElementSyntax(name: "forEach", span: body.span, value: body)
    guard case (let loop?, let inner) = try loop(given, of: owner, stage: .structure, in: names) else {
      throw AlreadyReported()
    }
    loops.append(loop)
    defer { loops.removeLast() }
    let own = Node(.mapping(entries.filter { !loopKeys.contains($0.key) }), at: body.span)
    return repeating(try part(own, of: list, in: inner), by: loop, of: list)
  }

  private func parts(fromData node: Node, of list: PartList, in names: Names) throws -> ViewTemplate {
    let syntax = ElementSyntax(name: list.entry.declaration.name, span: node.span, value: nil)
    guard let loop = try loop(["in": node], of: syntax, stage: .structure, in: names).0 else { throw AlreadyReported() }
    let item = Term(loop.item, type: .any, dependencies: loop.list.dependencies, at: node.span)
    let scheme = names.colorScheme
    let terms = try list.entry.declaration.parameters.map { parameter -> Term in
      let isRequired = if case .required = parameter.fallback { true } else { false }
      let fallback = isRequired ? Term(.none, at: node.span) : try argument(nil, for: parameter, of: syntax, in: names)
      guard parameter.isWritten, let type = parameter.type.dataType else { return fallback }
      let place = list.keys.firstIndex { $0 === parameter }
      return Term(.any, at: node.span, of: [item, fallback]) { values in
        let listed = place.flatMap { (values[0].list ?? [values[0]]).dropFirst($0).first }
        let given = values[0].record.map { $0[parameter.name] } ?? listed
        if let given, !given.text.isEmpty {
          return type == .string ? .string(given.text) : try given.converted(to: type, in: scheme)
        }
        guard isRequired else { return values[1] }
        throw Diagnostic(
          rule: "missing-key", "the \(syntax.name) `\(values[0].text.prefix(60))` has no `\(parameter.name)`",
          hint: "to read other fields, write `forEach: {in: LIST, \(parameter.name): \"${item.NAME}\"}`")
      }
    }
    let part = template(of: list.entry, arguments: terms, at: node.span, in: names)
    return repeating(ViewTemplate(.element(part), at: node.span), by: loop, of: list)
  }

  private func repeating(_ part: ViewTemplate, by loop: Loop, of list: PartList) -> ViewTemplate {
    guard case .element(let element) = part.content else { preconditionFailure("a part is an element") }
    let key = Term.list(list.keys.compactMap { element.argument(for: $0) }, at: part.span)
    return ViewTemplate(.loop(loop, key: key, part), at: part.span)
  }
}

extension ParameterType {
  /// What a field of data must be to stand for it; `nil` if none can.
  fileprivate var dataType: ValueType? {
    switch self {
    case .value(let type, _): type
    case .style: .color
    case .list(let item): item.dataType.map(ValueType.list)
    default: nil
    }
  }
}
