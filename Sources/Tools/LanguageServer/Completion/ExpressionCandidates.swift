import FlipbookCore
import FlipbookExpression
import FlipbookManual
import FlipbookScene

extension SceneOutline {
  /// What the checker would take in place of the placeholder.
  var candidates: [Candidate] {
    switch placeholder {
    case .name(let locals, let expected):
      let given =
        Self.topics(of: "name", as: .variable) + Environment.names.map { Candidate(label: $0, kind: .variable) }
      let colors = expected == nil ? Candidate.words(of: .color) : []
      return Self.candidates(locals, as: .variable) + ownNames.filter { $0.origin != nil }
        + Candidate.words(of: expected)
        + given + ownNames + Self.topics(of: "function", as: .function) + colors
    case .choice(let expected): return Candidate.words(of: expected)
    case .field(let fields): return Self.candidates(fields, as: .field) + Self.topics(of: "function", as: .function)
    case .tag: return tags.keys.sorted().map { Candidate(label: $0, kind: .tag, detail: "tag", origin: tags[$0]) }
    case .stateVariable:
      return ownNames.map { name in
        var key = name
        key.needsValue = true
        return key
      }
    case nil: return []
    }
  }

  private var ownNames: [Candidate] {
    names.sorted { $0.text < $1.text }.map { name in
      let span = name.origin?.span
      return Candidate(
        label: name.text, kind: .variable,
        detail: [name.origin?.kind.noun, name.type?.noun].compactMap(\.self).joined(separator: ", "),
        documentation: span.map { "```yaml\n\($0.file.line($0.line).trimmed.prefix(200))\n```" } ?? "", origin: span)
    }
  }

  private static func candidates(_ types: [String: ValueType], as kind: Candidate.Kind) -> [Candidate] {
    types.sorted { $0.key < $1.key }.map { Candidate(label: $0.key, kind: kind, detail: $0.value.noun) }
  }

  private static func topics(of name: String, as kind: Candidate.Kind) -> [Candidate] {
    Topic.language.filter { $0.kind == name }.map { Candidate($0, kind: kind) }
  }
}

extension DeclaredNames.Kind {
  fileprivate var noun: String {
    switch self {
    case .param, .definitionParam: "param"
    case .loopVariable: "loop variable"
    default: "\(self)"
    }
  }
}
