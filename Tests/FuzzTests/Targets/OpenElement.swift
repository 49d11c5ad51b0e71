import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookScene
import FlipbookSyntax

/// An element in flow style, in which `@` stands for a number.
struct OpenElement {
  /// Such as `blur.radius`.
  let name: String
  let kind: Declaration.Kind
  let text: String
  /// Whether the number may follow the clock.
  let mayMove: Bool

  /// One for each number that an element's parameters hold, and a few for those deep in its example.
  static let all: [OpenElement] = Registry.standard.entries.flatMap(elements(of:))

  /// A view that shows it.
  var view: String {
    let subject = "vstack: [{text: A}, {color: teal}]"
    return switch kind {
    case .view where ["arrow.", "highlight.", "cursor."].contains(where: name.hasPrefix):
      "{hstack: [{forEach: {in: [a, b, words, pay], view: {text: A, modifiers: [{tag: '${item}'}]}}}, \(text)]}"
    case .view: text
    case .modifier: "{\(subject), modifiers: [\(text)]}"
    case .shape: "{color: teal, modifiers: [{clipShape: \(text)}]}"
    case .style: "{rectangle: {}, modifiers: [{foregroundStyle: \(text)}]}"
    case .transition: "{\(subject), if: on, modifiers: [{transition: \(text)}]}"
    case .animation: "{color: teal, modifiers: [{offset: {x: 9 if on else 0}}, {animation: \(text)}]}"
    }
  }

  private static func elements(of entry: Registry.Entry) -> [OpenElement] {
    let (name, kind, parameters) = (entry.declaration.name, entry.declaration.kind, parameters(of: entry))
    // A clip needs ffmpeg.
    guard name != "video", let example = Node.read(entry.declaration.example) else { return [] }
    var given: [(name: String, text: String)] = []
    let use = example[name] ?? example.descendants.lazy.compactMap { $0[name] }.first
    if let value = use, let first = parameters.first, kind != .animation || name == "timingCurve",
      name != "frame"
    {
      let isNamed = value.entries?.contains { entry in parameters.contains { $0.name == entry.key } } == true
      given = isNamed ? (value.entries ?? []).map { ($0.key, $0.value.flow()) } : [(first.name, value.flow())]
    }
    let byParameter = parameters.flatMap { parameter in
      parameter.type.spellings.map { spelling in
        let others = given.filter {
          $0.name != parameter.name
            && !["colors stops", "data segments"].contains("\($0.name) \(parameter.name)")
            && $0.name != "focus"
        }
        return OpenElement(
          name: "\(name).\(parameter.name)", kind: kind,
          text: "{\(name): \(mapping(others + [(parameter.name, spelling)]))}",
          mayMove: parameter.stage != .constant && parameter.stage != .state && kind != .animation)
      }
    }
    let direct = [example[name]].compactMap(\.self).flatMap { [$0] + ($0.entries?.map(\.value) ?? []) }
    let deep = example.descendants.filter { node in
      node.scalar.flatMap { Double($0.text) } != nil && !direct.contains { $0 === node }
    }
    guard example["body"] == nil else { return byParameter }
    return byParameter
      + deep.prefix(2).map { OpenElement(name: name, kind: kind, text: example.flow(opening: $0), mayMove: false) }
  }

  /// Those of a definition that is written in the scene format too.
  private static func parameters(of entry: Registry.Entry) -> [(name: String, type: ParameterType, stage: Stage)] {
    guard let definition = entry.element as? BuiltInDefinition else {
      return entry.declaration.parameters.map { ($0.name, $0.type, $0.stage) }
    }
    let types: [String: ValueType] = [
      "number": .number, "time": .time, "angle": .angle, "color": .color, "point": .point, "list": .list(.number),
    ]
    return (Node.read(definition.source)?["params"]?.entries ?? []).map { param in
      let isText = param.value["options"] != nil || ["labels", "colors"].contains(param.key)
      let type = isText ? nil : types[param.value["type"]?.scalar?.text ?? "number"]
      return (param.key, .value(type ?? .string), .paint)
    }
  }
}

extension ParameterType {
  /// One for each place in it that takes a number.
  fileprivate var spellings: [String] {
    switch self {
    case .value(.number, _), .value(.time, _), .value(.angle, _), .value(.any, _): ["@"]
    case .value(.point, _): ["[@, @]"]
    case .value(.color, _): ["'mix(red, clear, @)'"]
    case .value(.list(let item), _): ParameterType.list(.value(item)).spellings
    case .list(let item):
      item.spellings.map { open in
        "[" + ["@", "1", "1", "@"].map { open.replacing("@", with: $0) }.joined(separator: ", ") + "]"
      }
    case .tuple(let items): ["[" + items.map { $0.spellings.first ?? "1" }.joined(separator: ", ") + "]"]
    case .record(let fields): fields.flatMap { field in field.type.spellings.map { "{\(field.name): \($0)}" } }
    case .either(let first, let second): first.spellings + second.spellings
    default: []
    }
  }
}

private func mapping(_ entries: [(name: String, text: String)]) -> String {
  "{" + entries.map { "\($0): \($1)" }.joined(separator: ", ") + "}"
}

extension Node {
  fileprivate static func read(_ text: String) -> Node? { YAMLReader.read(SourceFile(path: "", text: text)).root }

  fileprivate func flow(opening open: Node? = nil) -> String {
    if self === open { return "@" }
    if let items { return "[" + items.map { $0.flow(opening: open) }.joined(separator: ", ") + "]" }
    if let entries { return mapping(entries.map { ($0.key, $0.value.flow(opening: open)) }) }
    guard let scalar, scalar.isQuoted || scalar.text.contains(where: ",[]{}".contains) else {
      return scalar?.text ?? ""
    }
    return "'" + scalar.text.replacing("'", with: "''") + "'"
  }
}
