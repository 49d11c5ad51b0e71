import FlipbookCore
import FlipbookExpression
import FlipbookScene
import FlipbookSyntax

extension Registry.Entry {
  /// Those of a definition that is written in the scene format too.
  package var ownParameters: [ParameterDescriptor] {
    guard let definition = element as? BuiltInDefinition else { return declaration.parameters.filter(\.isWritten) }
    let params = YAMLReader.read(SourceFile(path: "", text: definition.source)).root?["params"]?.entries ?? []
    return params.map(\.declaredParameter)
  }
}

extension Node.Entry {
  /// For one of a definition's `params`.
  package var declaredParameter: ParameterDescriptor {
    let isDeclaration = value.entries?.contains { Grammar.keys(of: "declaration").contains($0.key) } == true
    let fallback = isDeclaration ? value["default"] ?? value["file"] : value
    return FlipbookScene.key(
      key, ParameterType(declaredBy: value), default: fallback?.shownDefault, required: fallback == nil,
      value["doc"]?.flowText ?? "")
  }
}

extension Declaration.Kind {
  /// What every element of the kind takes, a user's too.
  package var sharedParameters: [ParameterDescriptor] {
    switch self {
    case .animation: AnimationOptions.parameters
    case .transition: [key("animation", .animation, "Its own pace, in place of the change's.")]
    default: []
    }
  }
}

extension ParameterDescriptor {
  package var isRequired: Bool { if case .required = fallback { true } else { false } }
  package var defaultText: String? { if case .text(let text) = fallback { text } else { nil } }
}

extension ParameterType {
  fileprivate init(declaredBy node: Node) {
    switch node["type"]?.flowText {
    case "view": self = .views
    case "list": self = .value(.list(.any))
    default: self = Self.scalar(declaredBy: node)
    }
  }

  private static func scalar(declaredBy node: Node) -> ParameterType {
    let named: [ValueType] = [.number, .time, .angle, .bool, .string, .color, .point, .date]
    let type =
      node["options"]?.items.map { ValueType.choice($0.map(\.flowText)) }
      ?? named.first { "\($0)" == node["type"]?.flowText } ?? .any
    let bounds = node["range"]?.items?.compactMap { Double($0.flowText) } ?? []
    return .value(type, range: bounds.count == 2 ? bounds[0]...bounds[1] : nil)
  }

  /// For people, in Markdown.
  package var spelling: String {
    switch self {
    case .value(.choice(let names), _): names.map { "`\($0)`" }.joined(separator: " ")
    case .value(let type, let range?) where range.lowerBound > ClosedRange.unbounded.lowerBound:
      "\(type), \(range.requirement)"
    case .value(.list, _): "list"
    case .value(let type, _): "\(type)"
    case .list(let item): "list of \(item.spelling)"
    case .tuple(let items): "[" + items.map(\.spelling).joined(separator: "; ") + "]"
    case .either(let first, let second): "\(first.spelling), or \(second.spelling)"
    case .record: "mapping"
    case .dictionary(let item): "names, each with \(item.spelling)"
    case .viewsOrStyle: "views, or style"
    case .modifiers: "list of modifiers"
    case .custom(let text): text
    default: "\(self)"
    }
  }
}

extension Node {
  /// `nil` for one that is empty, or that only its param's own words can explain.
  fileprivate var shownDefault: String? {
    entries != nil || ["", "[]"].contains(flowText) || flowText.contains("${") ? nil : flowText
  }

  fileprivate var flowText: String { scalar?.text ?? "[" + (items ?? []).map(\.flowText).joined(separator: ", ") + "]" }
}
