import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

extension Checker {
  func declareState(_ node: Node?, in names: Names, isLocal: Bool = false) throws {
    for declared in try parameterList(node, what: "state variables") {
      if names.bindings[declared.name] != nil {
        report(
          Diagnostic(
            rule: "duplicate-definition", "`\(declared.name)` is both a param and a state variable", hint: "rename one",
            at: declared.span))
      }
      defer { names.declare(declared.name, .state, at: declared.span) }
      let initial = attempt {
        guard let term = try defaultValue(of: declared, in: names) else {
          throw Diagnostic(
            rule: "missing-key", "`\(declared.name)` has no value to start from", hint: "give it a default",
            at: declared.span)
        }
        try require(.constant, of: term, named: declared.name)
        return term
      }
      guard let initial else {
        names.stateVariables[declared.name] = .some(nil)
        names.bindings[declared.name] = .faulty
        continue
      }
      let variable = StateVariable(
        isLocal ? localStorage(at: declared.span) : .shared(index: initialState.count), initial: initial,
        range: try range(of: declared, in: names), at: declared.span)
      if !isLocal { initialState.append(initial) }
      names.stateVariables[declared.name] = variable
      names.bindings[declared.name] = .term(variable.term)
    }
  }

  /// The turns of a loop over a list that changes share one, since their times are the same.
  func localStorage(at span: SourceSpan) -> StateVariable.Storage {
    let fixed = loops.compactMap(\.self).filter(\.list.isFixed)
    return .local(site: newSite(), loopIndices: fixed.map { Term($0.index, type: .number, dependencies: [], at: span) })
  }

  func timeline(_ node: Node?, in names: Names) throws -> [TimelineEntry] {
    try all(node?.list(of: "timeline entries") ?? []) { item in
      let hint = "write `{at: 1s, set: {name: value}}`"
      let known = Grammar.keys(of: "timeline entry")
      let given = fields(
        try item.mapping(of: "a timeline entry", hint: hint), known: item["forEach"] == nil ? known : ["forEach"],
        of: "a timeline entry")
      guard let body = given["forEach"] else { return try entry(given, loop: nil, at: item.span, in: names) }
      let repeated = fields(
        try body.mapping(of: "a timeline entry", hint: hint), known: Grammar.keys(of: "repeated entry"), of: "`forEach`"
      )
      let (loop, inner) = try loop(
        repeated, of: ElementSyntax(name: "forEach", span: item.span, value: body), stage: .constant, in: names)
      let entry = try entry(repeated, loop: loop, at: item.span, in: inner)
      guard loop != nil else { throw AlreadyReported() }
      return entry
    }
  }

  /// A time at which something happens.
  func moment(_ node: Node, named name: String, in names: Names) throws -> Term {
    let term = try term(node, as: .value(.time, range: 0...1e9), in: names)
    try require(.constant, of: term, named: name)
    return term
  }

  /// The loop is `nil` if its list is faulty; the names still serve to check what it repeats.
  func loop(_ given: [String: Node], of owner: ElementSyntax, stage: Stage, in names: Names) throws -> (Loop?, Names) {
    let list = attempt {
      guard let source = given["in"] else { throw missing("in", of: owner) }
      let list = try term(source, as: .value(.list(.any)), in: names)
      try require(stage, of: list, named: "in")
      return list
    }
    let index = try given["indexAs"]?.identifier() ?? "index"
    let item = try given["as"]?.identifier() ?? "item"
    let inner = Names(in: names)
    inner.bindings[index] = .faulty
    inner.bindings[item] = .faulty
    for (name, node) in [(index, given["indexAs"]), (item, given["as"])] {
      if let node { inner.declare(name, .loopVariable, at: node.span) }
    }
    guard let list else { return (nil, inner) }
    let loop = Loop(list: list, item: Variable(), index: Variable())
    inner.bindings[index] = .term(Term(loop.index, type: .number, dependencies: list.dependencies, at: owner.span))
    inner.bindings[item] = .term(
      Term(loop.item, type: list.type.itemType ?? .any, dependencies: list.dependencies, at: owner.span))
    return (loop, inner)
  }

  private func entry(_ given: [String: Node], loop: Loop?, at span: SourceSpan, in names: Names) throws -> TimelineEntry
  {
    let time = attempt {
      guard let node = given["at"] ?? given["after"], given["at"] == nil || given["after"] == nil else {
        throw Diagnostic(
          rule: "missing-key", "a timeline entry needs either `at` or `after`",
          hint: "`at` is a time; `after` counts from the entry before", at: span)
      }
      return try moment(node, named: given["at"] == nil ? "after" : "at", in: names)
    }
    let assignments = attempt {
      guard let node = given["set"] else {
        if given["sound"] != nil { return [(variable: StateVariable, value: Term)]() }
        throw Diagnostic(
          rule: "missing-key", "a timeline entry needs `set` or `sound`", hint: "add `set: {name: value}` to it",
          at: span)
      }
      return try all(node.mapping(of: "state variables with their new values", hint: "write `set: {name: value}`")) {
        try assignment($0, in: names)
      }
    }
    let animation = try eventAnimation(given["animation"], at: span, in: names)
    try require(.structure, of: animation, named: "animation")
    guard let time, let assignments else { throw AlreadyReported() }
    let effects = try audio(given["sound"], in: names)
    effectNames.formUnion(effects.compactMap { $0.term(for: PlaybackParameters.name)?.constant?.string })
    return TimelineEntry(
      time: time, isRelative: given["at"] == nil, assignments: assignments, animation: animation, loop: loop,
      sounds: effects)
  }

  private func assignment(_ entry: Node.Entry, in names: Names) throws -> (variable: StateVariable, value: Term) {
    let variables = names.visibleState
    if entry.key == CompletionPlaceholder.word { names.note(.stateVariable) }
    guard let found = variables[entry.key] else {
      let isParam = names.binding(named: entry.key) != nil
      let hint =
        isParam
        ? "params are constants: declare it under `state` instead"
        : spellingHint(for: entry.key, in: variables.keys.sorted(), otherwise: "declare it under `state`")
      throw Diagnostic(
        rule: "unknown-name", "`\(entry.key)` is not a state variable", hint: entry.splitHint ?? hint, at: entry.keySpan
      ).suggesting(for: entry.key, in: isParam || entry.splitHint != nil ? [] : variables.keys.sorted())
    }
    if let origin = names.origin(of: entry.key) { declaredNames.assigned.insert(origin) }
    guard let variable = found else { throw AlreadyReported() }
    let term = try confined(value(entry.value, as: variable.term.type, in: names), to: variable.range)
    try require(.structure, of: term, named: entry.key)
    return (variable, term)
  }
}
