import FlipbookElements
import FlipbookExpression
import FlipbookScene

/// One entry of the manual.
package struct Topic: Sendable {
  struct Row {
    let name: String
    let type: String
    /// In Markdown; empty if the parameter may be left out and has no default.
    let fallback: String
    let summary: String
  }

  package let name: String
  /// Such as `view` or `function`.
  package let kind: String
  /// Paragraphs, one to a line.
  package let summary: String
  let example: String?
  package var parameters: [ParameterDescriptor] = []
  var sharedParameters: [ParameterDescriptor] = []

  package init(_ name: String, kind: String, summary: String, example: String?) {
    self.name = name
    self.kind = kind
    self.summary = summary
    self.example = example
  }

  /// Its summary, example and parameters, without a heading.
  package var markdown: String {
    ([summary] + Self.codeBlock(example) + Self.table(of: parameters)).joined(separator: "\n\n")
  }

  static func codeBlock(_ example: String?) -> [String] { example.map { ["```yaml\n\($0)\n```"] } ?? [] }

  /// One block of Markdown, or none.
  static func table(of parameters: [ParameterDescriptor], earlier: [Topic] = []) -> [String] {
    let rows = rows(of: parameters, earlier: earlier).map {
      "| `\($0.name)` | \($0.type) | \($0.fallback) | \($0.summary) |"
    }
    let head = ["| parameter | type | default | meaning |", "|---|---|---|---|"]
    return rows.isEmpty ? [] : [(head + rows).joined(separator: "\n")]
  }

  /// All that a scene can be written with.
  package static let language: [Topic] = keys + givenNames + Declaration.Kind.allCases.flatMap(elements) + functions

  static func elements(of kind: Declaration.Kind) -> [Topic] {
    Registry.standard.entries(of: kind).map(Topic.init).sorted { $0.name < $1.name }
  }

  /// The fields of a record follow its own row, unless an earlier parameter or an `earlier` topic has the same.
  static func rows(of parameters: [ParameterDescriptor], earlier: [Topic] = []) -> [Row] {
    parameters.flatMap { parameter in
      let names = parameter.type.fields.map(\.name)
      if !names.isEmpty, let topic = earlier.first(where: { $0.parameters.contains { $0 === parameter } }) {
        return [Row(parameter, type: "as in [\(topic.name)](#\(topic.name.lowercased()))")]
      }
      guard !names.isEmpty, let twin = parameters.first(where: { $0.type.fields.map(\.name) == names }),
        twin !== parameter
      else { return [Row(parameter)] + parameter.type.fields.map { Row($0, within: parameter.name + ".") } }
      return [Row(parameter, type: "as `\(twin.name)`")]
    }
  }

  private static var keys: [Topic] {
    Grammar.topLevel.map { Topic($0.key, kind: "top-level key", example: $0.example) }
      + Grammar.viewKeys.map { Topic($0, kind: "view key", example: nil) }
      + [
        Topic(
          Grammar.keyframes, kind: "value",
          example: "opacity: {initial: 0, keyframes: [{linear: {to: 1, duration: 0.3s}}]}")
      ]
  }

  /// What expressions can read without declaring it.
  private static let givenNames: [Topic] = [
    ("time", "Seconds in the enclosing slide, or else in the scene."), ("sceneTime", "Seconds in the scene."),
    ("frame", "The frame's number, from 0."), ("duration", "The length of the enclosing slide, or else of the scene."),
    ("reduceMotion", "Whether `--reduce-motion` was given."), ("size", "The size of the view that is modified."),
    ("bounds", "The `[0, 0, width, height]` of the view that is modified."),
    (
      "geometry",
      "The modified view's `minX`, `minY`, `midX`, `midY`, `maxX`, `maxY`, `width` and `height` on the canvas, without "
        + "its own effects. `geometry.scroll` has the same within the enclosing scroll view."
    ),
  ].map { Topic($0, kind: "name", summary: $1, example: nil) }

  private static var functions: [Topic] {
    Function.all.map {
      Topic(String($0.signature.prefix { $0 != "(" }), kind: "function", summary: $0.summary, example: $0.signature)
    }
  }

  private init(_ entry: Registry.Entry) {
    let declaration = entry.declaration
    self.init(
      declaration.name, kind: declaration.kind.rawValue, summary: declaration.summary, example: declaration.example)
    parameters = entry.ownParameters
    sharedParameters = declaration.kind.sharedParameters
  }

  private init(_ key: ParameterDescriptor, kind: String, example: String?) {
    self.init(key.name, kind: kind, summary: key.summary, example: example)
    parameters = key.type.fields
    if case .custom(let name) = key.type, let value = Grammar.dictionaries[name] {
      parameters = name == "declarations" ? ParameterType.custom("declaration").fields : value.fields
    }
  }
}

extension Topic.Row {
  fileprivate init(_ parameter: ParameterDescriptor, within owner: String = "", type: String? = nil) {
    self.init(
      name: owner + parameter.name, type: type ?? parameter.type.spelling,
      fallback: parameter.isRequired ? "required" : parameter.defaultText.map { "`\($0)`" } ?? "",
      summary: parameter.summary)
  }
}
