extension RuleDeclaration {
  /// The rule's entry in the manual, in Markdown, without its heading.
  package var manualEntry: String {
    let advice = hint.prefix(1).uppercased() + hint.dropFirst()
    let examples = [("wrong", triggering.first), ("right", passing.first)].compactMap { label, example in
      example.map { "# \(label)\n" + $0.listing }
    }
    let text = "\(severity == .error ? "An error" : "A \(severity.rawValue)"). \(reason) \(advice)."
    return examples.isEmpty ? text : text + "\n\n```yaml\n" + examples.joined(separator: "\n\n") + "\n```"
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
