import FlipbookCore
import FlipbookExpression
import FlipbookManual
import FlipbookScene
import FlipbookSyntax

/// A word that may stand at the cursor.
struct Candidate {
  /// The protocol's numbers, which choose an icon.
  enum Kind: Int {
    case function = 3
    case field = 5
    case variable = 6
    case element = 7
    case key = 10
    case color = 16
    case tag = 18
    case choice = 20
  }

  let label: String
  let kind: Kind
  /// A few words, such as its type.
  var detail: String = ""
  /// In Markdown.
  var documentation: String = ""
  /// Where the author declared it.
  var origin: SourceSpan?
  /// Whether a colon and a value must follow.
  var needsValue: Bool = false
}

extension Candidate {
  init(_ parameter: ParameterDescriptor, origin: SourceSpan? = nil) {
    let fallback = parameter.defaultText.map { ", by default `\($0)`" } ?? (parameter.isRequired ? ", required" : "")
    self.init(
      label: parameter.name, kind: .key, detail: parameter.type.spelling + fallback, documentation: parameter.summary,
      origin: origin, needsValue: true)
  }

  init(_ topic: Topic, kind: Kind, origin: SourceSpan? = nil) {
    self.init(
      label: topic.name, kind: kind, detail: topic.kind, documentation: topic.markdown, origin: origin,
      needsValue: topic.parameters.contains(where: \.isRequired))
  }

  /// The plain words that are values of a type.
  static func words(of type: ValueType?) -> [Candidate] {
    switch type {
    case .choice(let names): names.map { Candidate(label: $0, kind: .choice, detail: "choice") }
    case .bool: ["true", "false"].map { Candidate(label: $0, kind: .choice, detail: "bool") }
    case .color: Color.names.map { Candidate(label: $0, kind: .color, detail: "color") }
    case .point: UnitPoints.names.map { Candidate(label: $0, kind: .choice, detail: "unit point") }
    default: []
    }
  }
}
