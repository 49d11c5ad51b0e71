extension RuleDeclaration {
  /// The paragraph of the rule's entry in the manual.
  package var manualSummary: String {
    let advice = hint.prefix(1).uppercased() + hint.dropFirst()
    return "\(severity == .error ? "An error" : "A \(severity.rawValue)"). \(reason) \(advice)."
  }

  package var manualExample: String? {
    let examples = [("wrong", triggering.first), ("right", passing.first)].compactMap { label, example in
      example.map { "# \(label)\n" + $0.listing }
    }
    return examples.isEmpty ? nil : examples.joined(separator: "\n\n")
  }
}

extension [RuleTopic] {
  /// An index and an entry for each rule, in Markdown.
  package var manual: String {
    let index = map { topic -> String in
      let links = topic.rules.map(\.declaration.name).map { "[\($0)](#\($0))" }
      return "| \(topic.title) | \(links.joined(separator: ", ")) |\n"
    }
    let sections = flatMap { topic -> [String] in
      let entries = topic.rules.map(\.declaration).map { rule -> String in
        let example = rule.manualExample.map { "\n\n```yaml\n\($0)\n```" } ?? ""
        return "### \(rule.name)\n\n\(rule.manualSummary)\(example)"
      }
      return ["## \(topic.title)"] + entries
    }
    return "| topic | rules |\n|---|---|\n\(index.joined())\n\(sections.joined(separator: "\n\n"))\n"
  }
}

extension RuleExample {
  /// The scene, and its text files as comments.
  fileprivate var listing: String {
    let others = files.sorted { $0.key < $1.key }.flatMap { name, file -> [String] in
      guard case .text(let text) = file else { return [] }
      return ["# \(name):"] + text.split(separator: "\n").map { "#   \($0)" }
    }
    return ([scene] + others).joined(separator: "\n")
  }
}
