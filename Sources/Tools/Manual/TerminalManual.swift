import FlipbookCore
import FlipbookPlatform
import FlipbookTerminal

/// The manual as `flipbook docs` shows it.
package struct TerminalManual: Sendable {
  private let topics: [Topic]

  package init(_ topics: [Topic]) { self.topics = topics }

  package var names: [String] { Set(topics.map(\.name)).sorted() }

  package func index(on blank: TextPage) -> String {
    var page = blank
    var seen = Set<String>()
    for kind in topics.map(\.kind) where seen.insert(kind).inserted {
      let names = topics.filter { $0.kind == kind }.map(\.name)
      page.paragraph(names.joined(separator: ", "), heading: kind.asHeading)
    }
    page.paragraph("`flipbook docs NAME` describes one.")
    return page.text
  }

  /// Every topic of that name, since `opacity` is a modifier, a transition and a function.
  package func entry(for name: String, on blank: TextPage) throws(UsageError) -> String {
    let found = topics.filter { $0.name == name }
    guard !found.isEmpty else { throw UsageError("the manual has no `\(name)`", hint: hint(for: name)) }
    var page = blank
    for topic in found {
      page.title(topic.name, note: topic.kind)
      for paragraph in topic.summary.split(separator: "\n") { page.paragraph(String(paragraph)) }
      if let example = topic.example { page.code(example, heading: "Example") }
      let rows = Topic.rows(of: topic.parameters + topic.sharedParameters).map { row in
        let fallback = row.fallback.hasPrefix("`") ? "default " + row.fallback : row.fallback
        return (row.name, row.summary + "\n" + [row.type, fallback].filter { !$0.isEmpty }.joined(separator: "; "))
      }
      page.table(rows.map { ($0.0, $0.1.filter { $0 != "`" }) }, heading: "Parameters")
    }
    return page.text
  }

  private func hint(for name: String) -> String {
    func listed(_ names: [String]) -> String {
      Set(names).sorted().prefix(8).map { "`\($0)`" }.joined(separator: ", ")
    }
    let owners = topics.filter { ($0.parameters + $0.sharedParameters).contains { $0.name == name } }
    if !owners.isEmpty { return "it is a parameter: see " + listed(owners.map(\.name)) }
    if let near = nearestSpelling(to: name, in: names) { return "did you mean `\(near)`?" }
    let longer = names.filter { name.count > 2 && $0.lowercased().contains(name.lowercased()) }
    return longer.isEmpty ? "`flipbook docs` lists what it has" : "did you mean \(listed(longer))?"
  }
}

extension String {
  /// "Views" for "view".
  var asHeading: String { prefix(1).uppercased() + dropFirst() + "s" }
}
