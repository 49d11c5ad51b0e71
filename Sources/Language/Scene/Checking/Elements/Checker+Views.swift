import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// A view that arranges other views in the tree itself, and so reads its own parameters.
protocol StructuralView: Element {
  func content(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> ViewTemplate.Content
}

extension Checker {

  func views(_ node: Node, in names: Names) throws -> [ViewTemplate] {
    let items = node.items ?? [node]
    return try nested(at: node.span) {
      guard errorLog != nil else { return try all(items) { try view($0, in: names) } }
      return items.compactMap { item in attempt { try view(item, in: names) } }
    }
  }

  /// For a `part`, the node holds only the keys that stand beside a view's name.
  func view(_ node: Node, as part: (entry: Registry.Entry, syntax: ElementSyntax)? = nil, in outer: Names) throws
    -> ViewTemplate
  {
    let declared = try node["let"].map { try self.names(declaredIn: $0, within: outer) }
    let names = declared?.names ?? outer
    defer { declared?.checkUnread() }

    let condition = attempt { try self.condition(of: node, in: names) }
    let outerCount = arrivals.count
    defer { arrivals.removeLast(arrivals.count - outerCount) }
    if let condition = condition ?? nil, condition.dependencies == .state {
      arrivals.append(condition.timeOfLastChange)
    }
    let presence = attempt { try self.presence(of: node, if: condition ?? nil, in: names) }
    if let at = presence?.show?.at { arrivals.append(at) }
    let wasReachable = isReachable
    defer { isReachable = wasReachable }
    if condition == nil || condition??.constant == .bool(false) { isReachable = false }

    let syntax = part?.syntax ?? attempt { try viewSyntax(node, in: names) }
    let content = syntax.flatMap { syntax in
      attempt { try part.map { .element(try element($0.entry, syntax, in: names)) } ?? self.content(syntax, in: names) }
    }
    let hasStrays = (node.entries ?? []).count { !Grammar.viewKeyNames.contains($0.key) } > 1
    let modifiers = attempt { try node["modifiers"].map { try self.modifiers($0, in: names) } ?? [] }
    if let exemption = Exemption(view: node, modifiers: modifiers ?? []) { exempt(exemption) }
    guard let syntax, let content, let modifiers, let presence, condition != nil, !hasStrays else {
      throw AlreadyReported()
    }
    return ViewTemplate(content, modifiers: modifiers, presence: presence, at: syntax.span)
  }

  /// Effects are replaced by the modifiers they stand for.
  func modifiers(_ node: Node, in names: Names) throws -> [ElementTemplate] {
    try all(node.list(of: "modifiers")) { item in
      let syntax = try elementSyntax(item, kind: .modifier)
      switch try resolve(.modifier, syntax, in: names) {
      case .element(let entry): return [try element(entry, syntax, in: names)]
      case .definition(let effect):
        return try instantiate(effect, syntax, in: names) { inner in
          let declared = try effect.node["let"].map { try self.names(declaredIn: $0, within: inner) }
          defer { declared?.checkUnread() }
          return try modifiers(effect.required("modifiers"), in: declared?.names ?? inner)
        }
      }
    }.flatMap { $0 }
  }

  func content(_ syntax: ElementSyntax, in names: Names) throws -> ViewTemplate.Content {
    switch try resolve(.view, syntax, in: names) {
    case .definition(let found):
      // A built-in component is read anew for each use.
      try count(parts: (found.builtIn?.source.utf8.count ?? 0) / 32, at: syntax.span)
      let component = try found.builtIn.map { try definition(of: $0, usedAt: syntax.span) } ?? found
      return try instantiate(component, syntax, in: names) { try body(of: component, in: $0) }
    case .element(let entry):
      if let structural = entry.element as? any StructuralView {
        return try structural.content(syntax, in: names, self)
      }
      let template = try element(entry, syntax, in: names)
      return entry.element is any CaptionElement ? try captions(template) : .element(template)
    }
  }

  private func body(of component: Definition, in names: Names) throws -> ViewTemplate.Content {
    try declareState(component.node["state"], in: names, isLocal: true)
    let entries = attempt { try timeline(component.node["timeline"], in: names) }
    let views = try views(component.required("body"), in: names)
    guard let entries else { throw AlreadyReported() }
    return .views(entries.isEmpty ? views : [ViewTemplate(.views(views), timeline: entries, at: component.span)])
  }

  /// Finds the one key that names the view, and reports the keys that do not belong.
  private func viewSyntax(_ node: Node, in names: Names) throws -> ElementSyntax {
    guard let entries = node.entries else { return try elementSyntax(node, kind: .view) }
    let candidates = entries.filter { !Grammar.viewKeyNames.contains($0.key) }
    func isModifier(_ key: String) -> Bool { lookUp(.modifier, key, in: names) != nil }
    guard
      let chosen = candidates.first(where: { lookUp(.view, $0.key, in: names) != nil })
        ?? candidates.first(where: { !isModifier($0.key) }) ?? candidates.first
    else {
      throw Diagnostic(
        rule: "missing-key", "this view has no name", hint: "add one, such as `text: Hello` or `vstack: [...]`",
        at: node.span)
    }
    for stray in candidates where stray.key != chosen.key {
      report(error(ofStray: stray, beside: chosen.key, in: names))
    }
    return ElementSyntax(name: chosen.key, span: chosen.keySpan, value: chosen.value, isView: true)
  }

  private func error(ofStray stray: Node.Entry, beside view: String, in names: Names) -> Diagnostic {
    func error(_ hint: String) -> Diagnostic {
      Diagnostic(
        rule: "unknown-key", "`\(stray.key)` cannot stand beside the view `\(view)`", hint: hint, at: stray.keySpan)
    }
    if let hint = stray.splitHint { return error(hint) }
    let parameters =
      definitions[.view]?[view]?.parameters.map(\.name)
      ?? registry[.view, view]?.declaration.parameters.map(\.name) ?? []
    if parameters.contains(stray.key) { return error("it is a parameter: indent it under `\(view):`") }
    if lookUp(.modifier, stray.key, in: names) != nil {
      return Diagnostic(
        rule: "misplaced-modifier", "the modifier `\(stray.key)` stands beside the view `\(view)`",
        hint: "write `modifiers: [{\(stray.key): ...}]`, where their order counts", at: stray.keySpan)
    }
    let modifier = modifierSpelling(of: stray.key).map { "write `modifiers: [{\($0)}]`" }
    if lookUp(.view, stray.key, in: names) != nil {
      return error(
        "a view has one name: start the next view with `- `, in a stack" + (modifier.map { "; or " + $0 } ?? ""))
    }
    if let meant = Suggestion(for: stray.key, in: parameters), meant.isSure {
      return error("did you mean the parameter `\(meant.meant)`? Indent it under `\(view):`")
    }
    guard let modifier else {
      return error(spellingHint(for: stray.key, in: Grammar.viewKeyNames, otherwise: ""))
        .suggesting(for: stray.key, in: Grammar.viewKeyNames)
    }
    // Once it is respelt, it is a misplaced modifier.
    let isRenamed = ForeignWords.recipe(for: stray.key) == nil
    var result = error(modifier).suggesting(for: stray.key, in: isRenamed ? elementNames(of: .modifier) : [])
    result.hint = modifier
    return result
  }

  private func structural(_ key: String, of node: Node, as type: ParameterType, in names: Names) throws -> Term? {
    guard let term = try node[key].map({ try term($0, as: type, in: names) }) else { return nil }
    try require(.structure, of: term, named: key)
    return term
  }

  private func condition(of node: Node, in names: Names) throws -> Term? {
    let condition = try structural("if", of: node, as: .value(.bool), in: names)
    if let source = node["if"], condition?.dependencies.contains(.clock) == true { warnOfCut(source, in: names) }
    return condition
  }

  private func presence(of node: Node, if condition: Term?, in names: Names) throws -> ViewTemplate.Presence {
    var presence = ViewTemplate.Presence()
    presence.condition = condition
    let steps: [() throws -> Void] = [
      { presence.id = try self.structural("id", of: node, as: .identifier, in: names) },
      { presence.show = try node["show"].map { try self.show($0, in: names) } },
      { presence.alternative = try self.alternative(of: node, unless: condition, in: names) },
    ]
    _ = try all(steps) { try $0() }
    return presence
  }

  private func alternative(of node: Node, unless condition: Term?, in names: Names) throws -> ViewTemplate? {
    guard let entry = node.entries?.first(where: { $0.key == "else" }) else { return nil }
    guard node["if"] != nil || node["show"] != nil else {
      throw Diagnostic(
        rule: "missing-key", "`else` has no `if`", hint: "put `if` and `else` side by side in one view",
        at: entry.keySpan)
    }
    let wasReachable = isReachable
    defer { isReachable = wasReachable }
    if condition?.constant == .bool(true), node["show"] == nil { isReachable = false }
    return ViewTemplate(.views(try views(entry.value, in: names)), at: entry.keySpan)
  }

  private func show(_ node: Node, in names: Names) throws -> Show {
    let syntax = ElementSyntax(name: "show", span: node.span, value: node)
    let given = try bind(syntax, to: Grammar.keys(of: "show"), mappingIsAlwaysList: true)
    if given["at"] == nil, given["until"] == nil { report(missing("at", of: syntax)) }
    let animation = attempt {
      let term = try eventAnimation(given["animation"], at: node.span, in: names)
      try require(.constant, of: term, named: "animation")
      return term
    }
    let keepsSpace = attempt {
      let term = try given["keepSpace"].map { try value($0, as: .bool, in: names) } ?? Term(.bool(false), at: node.span)
      try require(.structure, of: term, named: "keepSpace")
      return term
    }
    let edges = try all(["at", "until"]) { key in try given[key].map { try moment($0, named: key, in: names) } }
    guard let animation, let keepsSpace else { throw AlreadyReported() }
    return Show(at: edges[0], until: edges[1], animation: animation, keepsSpace: keepsSpace)
  }
}

extension Term {
  /// By the slide's clock; 0 if it has never changed.
  fileprivate var timeOfLastChange: Term {
    Term(.time, at: span, inputs: [self]) { scope, evaluation in
      .number(try self.lastChange(in: scope, evaluation).map(scope.localTime) ?? 0)
    }
  }
}
