import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// A transition that is made of other transitions, and so reads its own parameters.
protocol StructuralTransition: Element {
  func transition(_ syntax: ElementSyntax, in names: Names, _ checker: Checker) throws -> Transition
}

extension Checker {
  /// What a view plays unless it names another, and what stands in for the others under reduced motion.
  private static let calmTransition: String = "opacity"

  func transition(_ node: Node, in names: Names) throws -> Transition {
    if let items = node.items {
      return try all(items) { try transition($0, in: names) }.reduce(Transition()) { $0.combined(with: $1) }
    }
    return try transition(elementSyntax(node, kind: .transition), in: names)
  }

  func defaultTransition(at span: SourceSpan) throws -> Transition {
    try transition(ElementSyntax(name: Self.calmTransition, span: span, value: nil), in: Names(self, isBuiltIn: true))
  }

  func transition(_ syntax: ElementSyntax, in names: Names) throws -> Transition {
    // Every transition takes `animation`, so that is split off before its own parameters are read.
    let animationNode = syntax.value?["animation"]
    if let slip = syntax.value?.entries?.first(where: {
      $0.key != "animation" && editDistance(Array($0.key), Array("animation")) == 1
    }),
      definitions[.transition]?[syntax.name]?.parameters.contains(where: { $0.name == slip.key }) != true
    {
      throw Diagnostic(
        rule: "unknown-key", "`\(syntax.name)` has no `\(slip.key)`", hint: "did you mean `animation`?",
        at: slip.keySpan
      ).fixed(byReplacing: slip.key, with: "animation")
    }
    let animation = try animationNode.map { try term($0, as: .animation, in: names) }
    if let animation { try require(.structure, of: animation, named: "animation") }
    var own = syntax
    if let value = syntax.value, let entries = value.entries, animationNode != nil {
      own = ElementSyntax(
        name: syntax.name, span: syntax.span,
        value: Node(.mapping(entries.filter { $0.key != "animation" }), at: value.span))
    }
    switch try resolve(.transition, own, in: names) {
    case .element(let entry):
      let structural = try (entry.element as? any StructuralTransition)?.transition(own, in: names, self)
      return try (structural ?? pair(entry, own, in: names)).animated(by: animation)
    case .definition(let definition):
      return try instantiate(definition, own, in: names) {
        try transition(definedBy: definition, animation: animation, in: $0)
      }
    }
  }

  private func pair(_ entry: Registry.Entry, _ syntax: ElementSyntax, in names: Names) throws -> Transition {
    let part = Transition.Part(
      modifiers: [], appliesAtRest: false, progress: Variable(), inserting: Variable(),
      pair: try element(entry, syntax, in: names))
    var transition = Transition()
    transition.insertion = [part]
    transition.removal = [part]
    if options.reduceMotion { transition = try defaultTransition(at: syntax.span) }
    transition.movesOutgoingSlide = true
    return transition
  }

  private func transition(definedBy definition: Definition, animation given: Term?, in names: Names) throws
    -> Transition
  {
    let progress = Variable()
    let inserting = Variable()
    let span = definition.span
    let progressTerm = Term(progress, type: .number, dependencies: .clock, at: span)
    let inner = Names(
      in: names,
      [
        "progress": .term(progressTerm),
        "inserting": .term(Term(inserting, type: .bool, dependencies: .clock, at: span)),
      ])
    let modifiers = try transitionModifiers(of: definition, progress: progressTerm, in: inner)
    let animation = try given ?? definition.node["animation"].map { try term($0, as: .animation, in: names) }

    var transition = Transition()
    if !modifiers.isEmpty {
      transition.insertion = [
        Transition.Part(
          modifiers: modifiers, appliesAtRest: definition.builtIn == nil, progress: progress, inserting: inserting)
      ]
      transition.removal = transition.insertion
    }
    let calm = try definition.node["reduceMotion"].map { try self.transition($0, in: names) }
    if options.reduceMotion, !modifiers.isEmpty, !(definition.builtIn != nil && definition.name == Self.calmTransition)
    {
      transition = try calm ?? defaultTransition(at: span)
    }
    transition.movesOutgoingSlide = definition.builtIn?.movesOutgoingSlide == true
    transition.matchesTags = definition.builtIn?.matchesTags == true && !options.reduceMotion
    if transition.matchesTags { matchesViews = true }
    return transition.animated(by: animation)
  }

  private func transitionModifiers(of definition: Definition, progress: Term, in names: Names) throws
    -> [ElementTemplate]
  {
    let node = definition.node
    decorationDepth += 1
    defer { decorationDepth -= 1 }
    guard node["active"] != nil || node["identity"] != nil else {
      return try modifiers(definition.required("modifiers"), in: names)
    }
    if let extra = node["modifiers"] {
      throw Diagnostic(
        rule: "conflicting-keys", "a transition has either `modifiers`, or `active` and `identity`",
        hint: "keep one form",
        at: extra.span)
    }
    let states = try all(["identity", "active"]) { try modifiers(definition.required($0), in: names) }
    return try StateBlend(progress: progress, span: definition.span).modifiers(identity: states[0], active: states[1])
  }
}
