import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

/// An element as it was written: `name`, `name: VALUE` or `name: {parameter: value}`.
struct ElementSyntax {
  let name: String
  let span: SourceSpan
  let value: Node?
  var isView: Bool = false
}

/// What an element's name stands for.
enum Resolved {
  case element(Registry.Entry)
  case definition(Definition)
}

// The one rule by which every element is written.
extension Checker {
  func elementSyntax(_ node: Node, kind: Declaration.Kind) throws -> ElementSyntax {
    if let name = node.scalar?.text, !node.isBlank { return ElementSyntax(name: name, span: node.span, value: nil) }
    guard let entries = node.entries, let first = entries.first else {
      throw node.mismatch(expected: kind.noun, hint: "write its name, or `name: value`, or `name: {parameter: value}`")
    }
    if let second = entries.dropFirst().first {
      let own = "a parameter goes inside `\(first.key): {...}`"
      throw Diagnostic(
        rule: "unknown-key", "`\(second.key)` stands beside `\(first.key)`, but \(kind.noun) has only one name",
        hint: second.splitHint ?? (kind == .modifier ? "start each modifier with `- `; " + own : own),
        at: second.keySpan)
    }
    return ElementSyntax(name: first.key, span: first.keySpan, value: first.value)
  }

  /// A user's definition shadows a built-in element, except within itself.
  func lookUp(_ kind: Declaration.Kind, _ name: String, in names: Names) -> Resolved? {
    let entry = registry[kind, name]
    if !names.isBuiltIn, let own = definitions[kind]?[name],
      entry == nil || !expanding.contains(where: { $0.definition === own })
    {
      return .definition(own)
    }
    guard let entry, let builtIn = entry.element as? BuiltInDefinition else { return entry.map(Resolved.element) }
    return definition(of: builtIn, in: entry).map(Resolved.definition)
  }

  func resolve(_ kind: Declaration.Kind, _ syntax: ElementSyntax, in names: Names) throws -> Resolved {
    try count(parts: 1, at: syntax.span)
    if let resolved = lookUp(kind, syntax.name, in: names) { return resolved }
    if hasFailedImport, Grammar.definitions.contains(where: { $0.kind == kind }) { throw AlreadyReported() }
    let known = elementNames(of: kind)
    var error = Diagnostic(
      rule: "unknown-element", "unknown \(kind) `\(syntax.name.prefix(40))`",
      hint: spellingHint(
        for: syntax.name, in: known,
        otherwise: kind == .animation
          ? "name a curve or a spring, as in `{easeInOut: 0.5s}` or `{smooth: 0.5s}`"
          : "the reference lists every \(kind)"), at: syntax.span)
    let meant = Suggestion(for: syntax.name, in: known)
    if kind == .modifier, let recipe = ForeignWords.recipe(for: syntax.name) {
      error.hint = "write it like `\(recipe)`"
    } else if let actual = Declaration.Kind.allCases.first(where: { lookUp($0, syntax.name, in: names) != nil }) {
      // `scale` is a transition, but among modifiers it more likely stands for `scaleEffect`.
      let role = "`\(syntax.name)` is \(actual.noun)"
      let advice = meant?.isSure == true ? meant?.hint : actual.placement(of: syntax.name)
      error.hint = role + (advice.map { ": \($0)" } ?? "")
    } else {
      error = error.suggesting(meant)
      // The scene that imports a library may define what the library names.
      if isLibrary, meant.map({ folded($0.word) != folded($0.meant) }) == true { error.fix = [] }
    }
    throw error
  }

  func elementNames(of kind: Declaration.Kind) -> [String] {
    registry.names(of: kind) + (definitions[kind]?.keys.sorted() ?? [])
  }

  /// Pairs what was written with parameter names. A mapping that names none of them is the first one's value.
  func bind(_ syntax: ElementSyntax, to parameters: [String], mappingIsAlwaysList: Bool = false) throws -> [String:
    Node]
  {
    guard let value = syntax.value, !(value.isBlank && value.scalar?.swallowedComment == nil) else { return [:] }
    if let entries = value.entries,
      mappingIsAlwaysList || parameters.isEmpty || entries.isEmpty
        || entries.contains(where: { parameters.contains($0.key) })
    {
      return fields(entries, known: parameters, of: "`\(syntax.name)`", isView: syntax.isView)
    }
    guard let first = parameters.first else {
      throw value.mismatch(expected: "no value", hint: "`\(syntax.name)` has no parameters: write only its name")
    }
    return [first: value]
  }

  /// Reports the keys that are not known, and returns the others.
  func fields(_ entries: [Node.Entry], known: [String], of owner: String, isView: Bool = false) -> [String: Node] {
    var fields: [String: Node] = [:]
    for entry in entries {
      guard known.contains(entry.key) else {
        let meant = Suggestion(for: entry.key, in: known)
        report(unknownKey(entry, meaning: meant, known: known, of: owner, isView: isView))
        // What was most likely meant counts as faulty, so that it is not reported as missing too.
        if let meant = meant?.meant, fields[meant] == nil { fields[meant] = Node(.faulty, at: entry.keySpan) }
        continue
      }
      fields[entry.key] = entry.value
    }
    return fields
  }

  private func unknownKey(
    _ entry: Node.Entry, meaning meant: Suggestion?, known: [String], of owner: String, isView: Bool
  ) -> Diagnostic {
    var error = Diagnostic(
      rule: "unknown-key", "\(owner) has no `\(entry.key)`",
      hint: spellingHint(for: entry.key, in: known, otherwise: known.isEmpty ? "it takes none" : "see the reference"),
      at: entry.keySpan)
    if let hint = entry.splitHint {
      error.hint = hint
    } else if meant != nil {
      error = error.suggesting(meant)
    } else if isView, Grammar.viewKeyNames.contains(entry.key) {
      error.hint = "`\(entry.key)` belongs beside \(owner), not inside it"
    } else if isView, let modifier = modifierSpelling(of: entry.key) {
      error.hint = "a modifier does that: write `modifiers: [{\(modifier)}]` beside \(owner)"
    }
    return error
  }

  /// How to write the modifier that `word` names, here or in another language.
  func modifierSpelling(of word: String) -> String? {
    if let recipe = ForeignWords.recipe(for: word), registry[.modifier, word] == nil { return recipe }
    guard let meant = Suggestion(for: word, in: elementNames(of: .modifier)), meant.isSure else { return nil }
    return "\(meant.meant): ..."
  }

  func element(_ entry: Registry.Entry, _ syntax: ElementSyntax, in outer: Names) throws -> ElementTemplate {
    // They count as state, since no time may depend on them and a change of them animates.
    let bound = entry.element.boundNames.map {
      ($0.name, Names.Binding.term(Term($0.variable, type: $0.type, dependencies: .state, at: syntax.span)))
    }
    let names = bound.isEmpty ? outer : Names(in: outer, Dictionary(uniqueKeysWithValues: bound))
    let terms =
      try (entry.element as? any ShaderElement).map { try arguments(syntax, forShader: $0, in: names) }
      ?? (entry.element as? any PipelineElement).map { try arguments(syntax, forPipeline: $0, in: names) }
      ?? arguments(syntax, for: entry.declaration.parameters, in: names)
    if isReachable, case let values = terms.compactMap(\.constant), values.count == terms.count {
      try locatingErrors(at: syntax.span) {
        try entry.element.validate(Arguments(entry.declaration.parameters, values: values))
      }
    }
    return template(of: entry, arguments: terms, at: syntax.span, in: names)
  }

  func template(of entry: Registry.Entry, arguments: [Term], at span: SourceSpan, in names: Names) -> ElementTemplate {
    var written = WrittenArguments(entry.declaration.parameters, terms: arguments, arrivals: arrivals, at: span)
    entry.element.derive(&written)
    if written.terms.contains(where: { $0.dependencies.contains(.anchors) }) { readsAnchors = true }
    if entry.element is any PlayingElement {
      hasPlayingViews = true
      noteDucking(written[PlaybackParameters.duck], of: written[PlaybackParameters.name])
    }
    if entry.element is any TimedElement { hasTimedViews = true }
    if entry.element is any MatchingElement { matchesViews = true }
    if outline != nil, let tagging = entry.element as? any TaggingElement,
      let index = entry.declaration.parameters.firstIndex(where: { $0 === tagging.tagParameter.descriptor })
    {
      outline?.add(tagsIn: written.terms[index])
    }
    let builtIn = names.isBuiltIn ? expanding.reversed().prefix { $0.definition.builtIn != nil }.last : nil
    return ElementTemplate(
      entry, arguments: written.terms, at: span, within: builtIn.map { ($0.definition.name, $0.use) })
  }

  /// One term for each parameter.
  func arguments(_ syntax: ElementSyntax, for parameters: [ParameterDescriptor], in names: Names) throws -> [Term] {
    let known = parameters.filter(\.isWritten).map(\.name)
    let hasTypo =
      parameters.first.map { isMisspeltList(syntax.value, known: known, first: $0.type, in: names) } ?? false
    let nodes = try bind(syntax, to: known, mappingIsAlwaysList: hasTypo)
    for source in parameters {
      guard case .rows(let reading) = source.reading else { continue }
      let fallback = if case .text(let text) = source.fallback { Node(text: text, at: syntax.span) } else { Node?.none }
      guard let node = nodes[source.name] ?? fallback else { continue }
      let (own, inner) = try rows(node, from: reading, for: source, in: names)
      return try all(parameters) { $0 === source ? own : try argument(nodes[$0.name], for: $0, of: syntax, in: inner) }
    }
    return try all(parameters) { try argument(nodes[$0.name], for: $0, of: syntax, in: names) }
  }

  func argument(_ node: Node?, for parameter: ParameterDescriptor, of owner: ElementSyntax, in names: Names) throws
    -> Term
  {
    guard let node else { return try fallback(for: parameter, of: owner) }
    let term =
      switch parameter.reading {
      case .parts(let list): Term(Value(wrapping: try parts(node, of: list, in: names)), at: node.span)
      case .eachRow(let reading): try column(node, of: parameter, reading, in: names)
      case .verbatim where node.scalar != nil && !node.isBlank: try verbatim(node, in: names)
      case .latex where node.scalar != nil && !node.isBlank: try latex(node, in: names)
      default: try term(node, as: parameter.type, in: names)
      }
    if case .tag = parameter.reading { names.notePlaceholder(inTag: term) }
    try require(parameter.stage, of: term, named: parameter.name)
    if let value = term.constant, let assets, isReachable {
      do { try parameter.validation?(value, assets) } catch let error as Diagnostic {
        throw error.located(
          at: error.range.flatMap { value.string == node.scalar?.text ? node.span(of: $0) : nil } ?? node.span)
      }
    }
    return errorLog?.tolerating(term, for: parameter) ?? term
  }

  func require(_ stage: Stage, of term: Term, named name: String) throws {
    let excess = term.dependencies.subtracting(stage.allowed)
    guard !excess.isEmpty else { return }
    let (source, hint) =
      excess.contains(.geometry)
      ? (
        excess.contains(.anchors) ? "where other views are" : "`size`, `bounds` or `geometry`",
        "those are known only after layout: use them in `offset`, `scaleEffect`, `opacity` and the like"
          + (excess.contains(.anchors) ? "" : ", or lay out inside a `geometryReader`")
      )
      : excess.contains(.clock)
        ? (
          "the clock",
          stage == .state ? "read a state variable instead" : "it must be known before the first frame: use params"
        )
        : ("state", "it must be known before the first frame: use params")
    throw Diagnostic(rule: "wrong-stage", "`\(name)` cannot depend on \(source)", hint: hint, at: term.span)
  }

  func missing(_ parameter: String, of owner: ElementSyntax) -> Diagnostic {
    Diagnostic(
      rule: owner.value?.isBlank == true ? "empty-value" : "missing-key", "`\(owner.name)` needs `\(parameter)`",
      hint: "add `\(parameter): ...` to it", at: owner.span)
  }

  private func fallback(for parameter: ParameterDescriptor, of owner: ElementSyntax) throws -> Term {
    switch parameter.fallback {
    case .required: throw missing(parameter.name, of: owner)
    case .optional: return Term(.none, at: owner.span)
    case .text(let text):
      if let known = defaults[ObjectIdentifier(parameter)] { return known }
      let node =
        switch parameter.type {
        case .modifiers, .animation: try read(SourceFile(path: "<built-in \(parameter.name)>", text: text))
        default: Node(text: text, at: owner.span)
        }
      let term = try term(node, as: parameter.type, in: Names(self, isBuiltIn: true))
      defaults[ObjectIdentifier(parameter)] = term
      return term
    }
  }

  /// Whether a mapping that names no parameter was meant to: it has a near miss, or cannot be the first one's value.
  private func isMisspeltList(_ node: Node?, known: [String], first: ParameterType, in names: Names) -> Bool {
    guard let node, let keys = node.entries?.map(\.key), !keys.contains(where: known.contains), !node.isKeyframes else {
      return false
    }
    if keys.contains(where: { key in Declaration.Kind.allCases.contains { lookUp($0, key, in: names) != nil } }) {
      return !first.acceptsMapping
    }
    return !first.acceptsMapping || keys.contains { $0.count > 1 && Suggestion(for: $0, in: known) != nil }
  }
}

extension Node.Entry {
  /// Inside `{}`, the words after a comma in unquoted text become a key with no value.
  var splitHint: String? {
    guard value.isInFlow, value.isBlank else { return nil }
    return key.contains(":")
      ? "put a space after the colon" : "inside `{}` a comma ends a value: put quotes around text that holds one"
  }
}

extension Declaration.Kind {
  var noun: String { self == .animation ? "an animation" : "a \(rawValue)" }

  fileprivate func placement(of name: String) -> String? {
    switch self {
    case .modifier: "put it in the view's `modifiers` list"
    case .transition: "write `transition: \(name)` in the view's `modifiers`"
    case .view: "to put one on another view, use `overlay` or `background`"
    case .shape, .style, .animation: nil
    }
  }
}

extension ParameterType {
  var acceptsList: Bool {
    switch self {
    case .value(.point, _), .value(.list, _), .list, .tuple, .modifiers: true
    case .either(let first, let second): first.acceptsList || second.acceptsList
    default: false
    }
  }

  var acceptsMapping: Bool {
    switch self {
    case .value(.point, _), .value(.any, _), .value(.record, _): true
    case .value, .identifier, .file, .tuple, .modifiers: false
    case .list(let item): if case .record = item { true } else { false }
    case .either(let first, let second): first.acceptsMapping || second.acceptsMapping
    case .record, .dictionary, .style, .shape, .animation, .transition, .views, .viewsOrStyle, .custom: true
    }
  }
}
