import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookScene
import FlipbookSyntax
import Foundation

/// Writes Docs/reference.md from the elements' declarations.
enum ReferenceWriter {
  static var text: String {
    let sections = Declaration.Kind.allCases.map { kind in
      let entries = Registry.standard.entries.filter { $0.declaration.kind == kind }.sorted {
        $0.declaration.name < $1.declaration.name
      }
      return (["## \(kind.rawValue.capitalized)s"] + preface(of: kind) + entries.map(section)).joined(separator: "\n\n")
    }
    let functions = Function.all.map { "| `\($0.signature)` | \($0.summary) |" }
    let head = """
      # Reference

      Generated from the elements' declarations. [Writing scenes](scenes.md) has the grammar. `name: VALUE` sets an
      element's first parameter.

      [Views](#views) · [Modifiers](#modifiers) · [Shapes](#shapes) · [Styles](#styles) · [Transitions](#transitions) ·
      [Animations](#animations) · [Functions](#functions)
      """
    return
      ([head] + sections + [
        "## Functions", (["| function | gives |", "|---|---|"] + functions).joined(separator: "\n"),
      ])
      .joined(separator: "\n\n") + "\n"
  }

  private static func preface(of kind: Declaration.Kind) -> [String] {
    switch kind {
    case .animation: ["Every animation also takes these.", table(AnimationOptions.parameters.flatMap { rows($0) })]
    case .transition: ["Every transition also takes `animation`, and a list of transitions combines them."]
    default: []
    }
  }

  private static func section(_ entry: Registry.Entry) -> String {
    let declaration = entry.declaration
    let rows = (entry.element as? BuiltInDefinition).map(rows) ?? declaration.parameters.flatMap { self.rows($0) }
    return
      (["### \(declaration.name)", declaration.summary, "```yaml\n\(declaration.example)\n```"]
      + (rows.isEmpty ? [] : [table(rows)]))
      .joined(separator: "\n\n")
  }

  private static func table(_ rows: [[String]]) -> String {
    (["| parameter | type | default | meaning |", "|---|---|---|---|"]
      + rows.map { "| " + $0.joined(separator: " | ") + " |" })
      .joined(separator: "\n")
  }

  /// The fields of a record follow its own row.
  private static func rows(_ parameter: ParameterDescriptor, within owner: String = "") -> [[String]] {
    let fallback =
      switch parameter.fallback {
      case .required: "required"
      case .optional: ""
      case .text(let text): "`\(text)`"
      }
    let name = owner + parameter.name
    let fields = owner.isEmpty ? fields(of: parameter.type).flatMap { rows($0, within: name + ".") } : []
    return [["`\(name)`", spelling(parameter.type), fallback, parameter.summary]] + fields
  }

  private static func rows(_ definition: BuiltInDefinition) -> [[String]] {
    func text(_ node: Node) -> String {
      node.scalar?.text ?? "[" + (node.items ?? []).map(text).joined(separator: ", ") + "]"
    }
    let params = YAMLReader.read(SourceFile(path: "", text: definition.source)).root?["params"]?.entries ?? []
    return params.map { entry in
      let options = entry.value["options"]?.items.map { spelling(.choice($0.map(text))) }
      let fallback = entry.value["default"].map(text) ?? ""
      return [
        "`\(entry.key)`", options ?? entry.value["type"].map(text) ?? "", fallback.isEmpty ? "" : "`\(fallback)`",
        entry.value["doc"].map(text) ?? "",
      ]
    }
  }

  private static func fields(of type: ParameterType) -> [ParameterDescriptor] {
    switch type {
    case .record(let fields): fields
    case .list(let item), .either(_, let item): fields(of: item)
    default: []
    }
  }

  private static func spelling(_ type: ParameterType) -> String {
    switch type {
    case .value(let value, let range):
      spelling(value)
        + (range.flatMap { $0.lowerBound > ClosedRange.unbounded.lowerBound ? ", \($0.requirement)" : nil } ?? "")
    case .list(let item): "list of \(spelling(item))"
    case .tuple(let items): "[" + items.map(spelling).joined(separator: "; ") + "]"
    case .either(let first, let second): "\(spelling(first)), or \(spelling(second))"
    case .record: "mapping"
    case .viewsOrStyle: "views, or style"
    case .modifiers: "list of modifiers"
    case .custom(let text): text
    default: "\(type)"
    }
  }

  private static func spelling(_ type: ValueType) -> String {
    guard case .choice(let names) = type else { return "\(type)" }
    return names.map { "`\($0)`" }.joined(separator: " ")
  }
}
