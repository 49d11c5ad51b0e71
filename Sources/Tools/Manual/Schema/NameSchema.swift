import FlipbookElements
import FlipbookScene

/// Finds every element of one kind in a scene, and accepts only built-in names for them. It checks nothing else.
struct NameSchema {
  let kind: Declaration.Kind
  let definitions: Definitions

  func constraint(_ type: ParameterType) -> Constraint {
    switch type {
    case .value, .identifier, .file, .tuple, .style, .shape: .anything
    case .list(let item): Constraint.anything.with("items", constraint(item))
    case .record(let fields): arguments(fields, first: fields.first)
    case .dictionary(let item): Constraint.anything.with("additionalProperties", constraint(item))
    case .either(let first, let second): .allOf([constraint(first), constraint(second)])
    case .animation: element(.animation)
    case .transition: element(.transition)
    case .views: element(.view)
    case .viewsOrStyle: .when(isStyle, otherwise: element(.view))
    case .modifiers: Constraint.anything.with("items", element(.modifier))
    case .custom(let name): custom(name)
    }
  }

  private var isStyle: Constraint {
    let styles = Registry.standard.entries(of: .style).map(\.declaration.name)
    return .anyOf([.type("string"), .having(oneOf: styles + [Grammar.keyframes.name])])
  }

  private func custom(_ name: String) -> Constraint {
    if let alias = Grammar.aliases[name] { return constraint(alias) }
    if let value = Grammar.dictionaries[name] {
      return Constraint.anything.with("additionalProperties", constraint(value))
    }
    guard let fields = Grammar.mappings[name] else { return .anything }
    return definitions.reference(to: "\(kind) names in \(name)") { .anything.with(properties: properties(fields)) }
  }

  private func properties(_ fields: [ParameterDescriptor]) -> [(name: String, value: Constraint)] {
    fields.map { ($0.name, constraint($0.type)) }
  }

  private func arguments(_ parameters: [ParameterDescriptor], first: ParameterDescriptor?) -> Constraint {
    .when(
      .having(oneOf: parameters.map(\.name)), then: .anything.with(properties: properties(parameters)),
      otherwise: first.map { constraint($0.type) } ?? .anything)
  }

  /// One element, or a list of them.
  private func element(_ found: Declaration.Kind) -> Constraint {
    definitions.reference(to: "\(kind) names in one \(found)") {
      let entries = Registry.standard.entries(of: found)
      let others = found == .view ? Grammar.viewKeys : []
      let inner = entries.map {
        (name: $0.declaration.name, value: arguments($0.allParameters, first: $0.firstParameter))
      }
      let search = Constraint.anything.with("items", element(found)).with(properties: inner + properties(others))
      guard found == kind else { return search }
      let names = entries.map(\.declaration.name)
      return search.with("propertyNames", .oneOf(words: names + others.map(\.name)))
        .with("if", .type("string")).with("then", .oneOf(words: names))
    }
  }
}
