import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookScene

/// The keys, types, ranges, defaults and descriptions of all that a scene holds.
struct StructureSchema {
  let definitions: Definitions

  func constraint(_ type: ParameterType) -> Constraint {
    switch type {
    case .value(let type, let range): value(type, range: range)
    case .identifier: .anything
    case .file: value(.string)
    case .list(let item): list(of: item)
    case .tuple(let items):
      .anyOf([
        Constraint.type("array").with("items", .array(items.map { constraint($0).json }))
          .with("minItems", .number(Double(items.count))).with("maxItems", .number(Double(items.count))),
        expression, keyframes,
      ])
    case .record(let fields): arguments(fields, first: fields.first)
    case .dictionary(let item): Constraint.type("object").with("additionalProperties", constraint(item))
    case .either(let first, let second): .anyOf([constraint(first), constraint(second)])
    case .style: definitions.reference(to: "style") { .anyOf([value(.color), element(.style)] + selfNamedStyles) }
    case .shape: element(.shape)
    case .animation: element(.animation)
    case .transition:
      definitions.reference(to: "transition or list") {
        .anyOf([element(.transition), Constraint.type("array").with("items", constraint(.transition))])
      }
    case .views:
      definitions.reference(to: "views") {
        .anyOf([element(.view), Constraint.type("array").with("items", element(.view))])
      }
    case .viewsOrStyle: .anyOf([constraint(.views), constraint(.style)])
    case .modifiers: Constraint.type("array", "null").with("items", element(.modifier))
    case .custom(let name): custom(name)
    }
  }

  /// Any text may be an expression, or the name of a param.
  private var expression: Constraint { .type("string") }
  private var keyframes: Constraint { constraint(Grammar.keyframes.type) }

  private func value(_ type: ValueType, range: ClosedRange<Double>? = nil) -> Constraint {
    switch type {
    case .number, .time, .angle:
      func bound(_ limit: Double?) -> JSON? {
        limit.flatMap { abs($0) < ClosedRange.unbounded.upperBound ? .number($0) : nil }
      }
      let number = Constraint.type("number", "string").with("minimum", bound(range?.lowerBound))
      return .anyOf([number.with("maximum", bound(range?.upperBound)), keyframes])
    case .bool: return .type("boolean", "string")
    case .date: return .type("string")
    case .string: return .type("string", "number", "boolean")
    case .choice(let names): return .anyOf([.oneOf(words: names), expression])
    case .color:
      return definitions.reference(to: "color") { .anyOf([.oneOf(words: Color.names), expression, keyframes]) }
    case .point:
      return definitions.reference(to: "point") {
        let number = ParameterType.value(.number)
        let mappings = [["x", "y"], ["width", "height"]].map { names in
          Constraint.type("object").closed(to: names.map { ($0, constraint(number)) }).with(required: names)
        }
        return .anyOf([constraint(.tuple([number, number]))] + mappings)
      }
    case .list(let item): return list(of: .value(item))
    case .record: return .type("object", "string")
    case .any: return .anything
    }
  }

  private func list(of item: ParameterType) -> Constraint {
    let items = Constraint.type("array").with("items", constraint(item))
    switch item {
    case .value, .tuple: return .anyOf([items, expression, keyframes])
    case .record: return .anyOf([items, constraint(item)])
    default: return .anyOf([items, .type("null")])
    }
  }

  private func custom(_ name: String) -> Constraint {
    if let alias = Grammar.aliases[name] { return constraint(alias) }
    if let fields = Grammar.mappings[name] { return definitions.reference(to: name) { mapping(fields) } }
    if let value = Grammar.dictionaries[name] {
      return Constraint.type("object", "null").with("additionalProperties", constraint(value))
    }
    guard name == "default or declaration" else { return .anything }
    return .when(.having(oneOf: ["type"]), then: custom("declaration"))
  }

  private func mapping(_ fields: [ParameterDescriptor]) -> Constraint {
    let required = fields.last === ParameterDescriptor.repetition ? [] : fields.filter(\.isRequired).map(\.name)
    return Constraint.type("object").closed(to: fields.map(property)).with(required: required)
  }

  private func property(_ parameter: ParameterDescriptor) -> (name: String, value: Constraint) {
    let fallback: JSON? = parameter.defaultText.map { text in
      Double(text).map(JSON.number) ?? Bool(text).map(JSON.bool) ?? .string(text)
    }
    return (parameter.name, constraint(parameter.type).described(parameter.summary).with("default", fallback))
  }

  /// What follows an element's name: its parameters, the value of the first, or nothing.
  private func arguments(_ parameters: [ParameterDescriptor], first: ParameterDescriptor?) -> Constraint {
    var forms = [mapping(parameters)]
    if let first, !parameters.contains(where: { $0.isRequired && $0.name != first.name }) {
      let namesNone = Constraint.anything.with("propertyNames", .not(.oneOf(words: parameters.map(\.name))))
      forms.append(.allOf([namesNone, constraint(first.type)]))
    }
    return .anyOf(forms + (parameters.contains(where: \.isRequired) ? [] : [.type("null")]))
  }

  private func element(_ kind: Declaration.Kind) -> Constraint {
    definitions.reference(to: "one \(kind)") {
      let entries = Registry.standard.entries(of: kind)
      let properties = entries.map { entry in
        let constraint = arguments(entry.allParameters, first: entry.firstParameter)
        return (name: entry.declaration.name, value: constraint.described(entry.declaration.summary))
      }
      let bare = Constraint.oneOf(
        words: entries.filter { !$0.ownParameters.contains(where: \.isRequired) }.map(\.declaration.name))
      guard Grammar.definitions.contains(where: { $0.kind == kind }) else {
        return .anyOf([bare, Constraint.type("object").closed(to: properties).with(keyCount: 1)])
      }
      let others = kind == .view ? Grammar.viewKeys : []
      let shared = kind.sharedParameters
      let own =
        kind == .animation ? arguments(shared, first: shared.first) : .anything.with(properties: shared.map(property))
      let named = Constraint.type("object").with(properties: properties + others.map(property))
        .with("additionalProperties", own).with("allOf", .array([oneName(beside: others.map(\.name)[...]).json]))
      return .anyOf([bare, .type("string"), named])
    }
  }

  /// Exactly one key that is none of these. A schema can count only all keys, so this asks for each in turn.
  private func oneName(beside keys: ArraySlice<String>, count: Int = 1) -> Constraint {
    guard let key = keys.first else { return Constraint.anything.with(keyCount: count) }
    return .when(
      .anything.with(required: [key]), then: oneName(beside: keys.dropFirst(), count: count + 1),
      otherwise: oneName(beside: keys.dropFirst(), count: count))
  }

  /// `{shader: FILE, args: ...}` is short for `{shader: {shader: FILE, args: ...}}`.
  private var selfNamedStyles: [Constraint] {
    Registry.standard.entries(of: .style).filter { $0.firstParameter?.name == $0.declaration.name }
      .map { mapping($0.allParameters) }
  }
}
