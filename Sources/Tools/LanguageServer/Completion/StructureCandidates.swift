import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookManual
import FlipbookScene
import FlipbookSyntax

/// Follows the declarations from the root of a scene to the placeholder, for the keys, elements and choices there.
struct StructureCandidates {
  /// A parameter, with the place where the author declared it.
  private typealias Key = (parameter: ParameterDescriptor, origin: SourceSpan?)

  let outline: SceneOutline

  func candidates(in node: Node, as type: ParameterType) -> [Candidate] {
    guard node.holdsPlaceholder else { return [] }
    switch type {
    case .value(let type, _): return value(node, as: type)
    case .identifier, .file: return []
    case .list(let item): return (node.items ?? [node]).flatMap { candidates(in: $0, as: item) }
    case .tuple(let types): return zip(node.items ?? [], types).flatMap(candidates)
    case .record(let fields): return arguments(node, of: fields.map { ($0, nil) }, offersKeys: true)
    case .dictionary(let item): return (node.entries ?? []).flatMap { candidates(in: $0.value, as: item) }
    case .either(let first, let second): return candidates(in: node, as: first) + candidates(in: node, as: second)
    case .style: return element(node, of: .style) + value(node, as: .color)
    case .shape: return element(node, of: .shape)
    case .animation: return element(node, of: .animation)
    case .transition: return element(node, of: .transition)
    case .views: return element(node, of: .view)
    case .viewsOrStyle: return candidates(in: node, as: .either(.views, .style))
    case .modifiers: return element(node, of: .modifier)
    case .custom(let name):
      if let alias = Grammar.aliases[name] { return candidates(in: node, as: alias) }
      if let item = Grammar.dictionaries[name] { return candidates(in: node, as: .dictionary(item)) }
      let isDeclaration = name == "default or declaration" && node.entries != nil
      return mapping(node, of: (Grammar.mappings[isDeclaration ? "declaration" : name] ?? []).map { ($0, nil) })
    }
  }

  private func value(_ node: Node, as type: ValueType) -> [Candidate] {
    if node.isPlaceholder { return Candidate.words(of: type) }
    if let items = node.items { return items.flatMap { candidates(in: $0, as: .value(type.itemType ?? .any)) } }
    return node.isKeyframes ? candidates(in: node, as: Grammar.keyframes.type) : []
  }

  private func mapping(_ node: Node, of keys: [Key]) -> [Candidate] {
    if node.isPlaceholder || node[CompletionPlaceholder.word] != nil {
      return keys.filter { node[$0.parameter.name] == nil }.map { Candidate($0.parameter, origin: $0.origin) }
    }
    return keys.flatMap { key in node[key.parameter.name].map { candidates(in: $0, as: key.parameter.type) } ?? [] }
  }

  /// What follows an element's name: its parameters, or the value of the first.
  private func arguments(_ node: Node, of keys: [Key], offersKeys: Bool) -> [Candidate] {
    let namesOne = keys.contains { node[$0.parameter.name] != nil }
    let first = namesOne ? [] : keys.prefix(1).flatMap { candidates(in: node, as: $0.parameter.type) }
    return (node.entries != nil || offersKeys ? mapping(node, of: keys) : []) + first
  }

  private func element(_ node: Node, of kind: Declaration.Kind) -> [Candidate] {
    if let items = node.items { return items.filter(\.holdsPlaceholder).flatMap { element($0, of: kind) } }
    let beside: [Key] = kind == .view ? Grammar.viewKeys.map { ($0, nil) } : []
    let named = node.entries?.first { entry in
      !beside.contains { $0.parameter.name == entry.key } && entry.key != CompletionPlaceholder.word
    }
    guard let named else {
      return (node.isPlaceholder || node[CompletionPlaceholder.word] != nil ? elements(of: kind) : [])
        + mapping(node, of: beside)
    }
    guard named.value.holdsPlaceholder else { return mapping(node, of: beside) }
    // A word on a line of its own may be the first of the keys.
    return arguments(
      named.value, of: keys(of: named.key, kind: kind), offersKeys: named.value.span.line > named.keySpan.line)
  }

  private func elements(of kind: Declaration.Kind) -> [Candidate] {
    let own = outline.elements.filter { $0.kind == kind }.sorted { $0.name < $1.name }.map { element in
      var topic = Topic(
        element.name, kind: kind.rawValue, summary: element.node["doc"]?.scalar?.text ?? "", example: nil)
      topic.parameters = element.node["params"]?.entries?.map(\.declaredParameter) ?? []
      return Candidate(topic, kind: .element, origin: element.span)
    }
    return own + Topic.language.filter { $0.kind == kind.rawValue }.map { Candidate($0, kind: .element) }
  }

  private func keys(of name: String, kind: Declaration.Kind) -> [Key] {
    let own: [Key]? = outline.elements.first { $0.kind == kind && $0.name == name }.map { element in
      element.node["params"]?.entries?.map { ($0.declaredParameter, $0.keySpan) } ?? []
    }
    let builtIn = Registry.standard[kind, name]?.ownParameters ?? []
    return (own ?? builtIn.map { ($0, nil) }) + kind.sharedParameters.map { ($0, nil) }
  }
}

extension Node {
  fileprivate var isPlaceholder: Bool { scalar?.text == CompletionPlaceholder.word }

  fileprivate var holdsPlaceholder: Bool {
    isPlaceholder || self[CompletionPlaceholder.word] != nil || children.contains(where: \.holdsPlaceholder)
  }
}
