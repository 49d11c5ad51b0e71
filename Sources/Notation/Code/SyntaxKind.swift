/// What a piece of source code is, as far as its colour goes.
package enum SyntaxKind: String, CaseIterable, Sendable {
  case text, keyword, string, comment, number, function, type, property, punctuation, inserted, deleted

  /// Prism's names for it.
  var tokenNames: [String] {
    switch self {
    case .text: ["interpolation", "parameter", "plain-text", "script", "style", "expression", "unchanged"]
    case .keyword:
      [
        "keyword", "atrule", "rule", "important", "directive", "directive-hash", "tag", "title", "bold", "control",
        "interpolation-punctuation", "instruction", "section", "delimiter",
      ]
    case .string: ["string", "char", "regex", "attr-value", "url", "template-string", "string-literal", "code-snippet"]
    case .comment: ["comment", "prolog", "doctype", "cdata", "shebang", "hashbang", "coord", "blockquote"]
    case .number: ["number", "boolean", "constant", "symbol", "null", "nil", "unit", "datetime", "hexcode", "entity"]
    case .function: ["function", "method", "macro", "function-name", "function-definition", "command"]
    case .type: ["class-name", "builtin", "type", "namespace", "selector", "annotation", "decorator", "attribute"]
    case .property: ["property", "attr-name", "key", "variable", "label", "literal-property"]
    case .punctuation: ["punctuation", "operator"]
    case .inserted: ["inserted"]
    case .deleted: ["deleted"]
    }
  }
}
