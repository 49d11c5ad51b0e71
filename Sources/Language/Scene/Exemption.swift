import FlipbookCore
import FlipbookSyntax

/// A modifier that silences warnings within its view.
package protocol RuleSilencer: Element {
  func rules(_ arguments: Arguments) -> [String]
}

/// The warnings that an author has silenced in a stretch of one file. Errors cannot be.
package struct Exemption: Sendable {
  /// The name of the modifier, the top-level key and the comment alike.
  package static let key: String = "lintIgnore"

  /// Each with the place where it is written.
  package let rules: [(name: String, span: SourceSpan)]
  private let start: SourceSpan
  private let end: SourceSpan

  package func covers(_ diagnostic: Diagnostic) -> Bool {
    guard diagnostic.severity != .error, let span = diagnostic.span, span.file.path == start.file.path,
      rules.contains(where: { $0.name == diagnostic.rule })
    else { return false }
    return start.place <= span.place && span.place <= end.place
  }
}

extension Exemption {
  /// `nil` if the modifiers silence nothing.
  init?(view: Node, modifiers: [ElementTemplate]) {
    let written = (view["modifiers"]?.items ?? []).compactMap { $0[Self.key] }.flatMap(\.descendants)
    rules = modifiers.flatMap { modifier -> [(name: String, span: SourceSpan)] in
      guard let silencer = modifier.entry.element as? any RuleSilencer else { return [] }
      return silencer.rules(Arguments(modifier.parameters, values: modifier.arguments.map { $0.constant ?? .none }))
        .map { name in (name, written.first { $0.scalar?.text == name }?.span ?? modifier.span) }
    }
    guard !rules.isEmpty else { return nil }
    start = view.span
    end = view.end
  }

  /// The top-level key, which covers the whole file.
  init(of root: Node, rules node: Node) throws {
    rules = try (node.items ?? [node]).map { item in
      guard let name = item.scalar?.text, !name.isEmpty else {
        throw item.mismatch(expected: "the name of a rule", hint: "write `\(Self.key): [unused-param]`")
      }
      return (name, item.span)
    }
    start = root.span
    end = root.end
  }

  /// Each `# lintIgnore: a, b` covers what starts on its line or, if it stands alone, on the next that holds something.
  static func comments(in root: Node) -> [Exemption] {
    let file = root.span.file
    guard file.text.contains(key + ":") else { return [] }
    let nodes = root.descendants
    // By line, the end of all that starts there. An indented collection starts with its first item, and is left out.
    var ends: [Int: SourceSpan] = [:]
    for node in nodes {
      let parts = node.entries?.map { ($0.keySpan, $0.value.end) } ?? node.items?.map { ($0.span, $0.end) } ?? []
      for (start, end) in parts { ends[start.line] = [ends[start.line] ?? start, end].max { $0.place < $1.place } }
    }
    let starts = ends.keys.sorted()
    let texts = nodes.filter { $0.scalar?.isQuoted == true }
    return file.text.split(separator: "\n", omittingEmptySubsequences: false).enumerated().compactMap { index, line in
      guard let marker = ["# \(key):", "#\(key):"].lazy.compactMap({ line.firstRange(of: $0) }).first else {
        return nil
      }
      func span(of text: Substring) -> SourceSpan {
        let column = line[..<text.startIndex].unicodeScalars.count + 1
        return SourceSpan(file: file, line: index + 1, column: column, length: text.unicodeScalars.count)
      }
      let place = span(of: line[marker])
      let isAlone = line[..<marker.lowerBound].allSatisfy { " -".contains($0) }
      guard !texts.contains(where: { $0.span.place <= place.place && place.place < $0.end.place }) else { return nil }
      let first = isAlone ? starts[starts.partitionIndex { $0 > place.line }...].first ?? place.line : place.line
      // What follows a second `#` is the author's reason.
      let names = line[marker.upperBound...].prefix { $0 != "#" }.split { " ,[]".contains($0) }
      return Exemption(
        rules: names.map { (String($0), span(of: $0)) }, start: SourceSpan(file: file, line: first, column: 1),
        end: ends[first] ?? place)
    }
  }
}
