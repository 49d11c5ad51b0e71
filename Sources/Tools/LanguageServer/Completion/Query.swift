import FlipbookCore
import FlipbookElements
import FlipbookExpression
import FlipbookScene
import FlipbookSyntax

/// A question about the word at the cursor. Hover and definition look that word up among its own completions.
struct Query {
  let source: SourceText
  let offset: Int
  let options: SceneOptions

  var completions: JSON {
    let word = word(joinedBy: "_")
    let hasColon = source.scalars[word.upperBound...].first == ":"
    let items = candidates(for: word).enumerated().map { place, candidate in
      let text = candidate.label + (candidate.needsValue && !hasColon ? ": " : "")
      return JSON([
        "label": .string(candidate.label), "kind": JSON(candidate.kind.rawValue),
        "detail": .string(candidate.detail.filter { $0 != "`" }),
        "documentation": Self.markdown(candidate.documentation),
        "sortText": .string(String(100_000 + place)),
        "textEdit": JSON(["range": source.json(of: word), "newText": .string(text)]),
      ])
    }
    return .array(items)
  }

  var hover: JSON? {
    meaning.map { candidate, word in
      let heading = "**\(candidate.label)**" + (candidate.detail.isEmpty ? "" : ": " + candidate.detail)
      return JSON([
        "contents": Self.markdown(heading + "\n\n" + candidate.documentation), "range": source.json(of: word),
      ])
    }
  }

  var definition: JSON? {
    guard let (candidate, word) = meaning, let origin = candidate.origin else { return nil }
    guard origin.file.path == source.file.path else { return origin.location }
    // The span is in the text with the placeholder, which moved the rest of its line.
    let cursor = source.span(at: word.lowerBound)
    let shift =
      origin.line == cursor.line && origin.column > cursor.column ? word.count - CompletionPlaceholder.word.count : 0
    return SourceSpan(file: source.file, line: origin.line, column: origin.column + shift, length: origin.length)
      .location
  }

  /// A hyphen is a minus in an expression, and a part of a tag or a component's name.
  private var meaning: (candidate: Candidate, word: Range<Int>)? {
    let (long, short) = (word(joinedBy: "_-"), word(joinedBy: "_"))
    for word in long == short ? [short] : [long, short] where !word.isEmpty {
      let text = String(scalars: source.scalars[word])
      if let found = candidates(for: word).first(where: { $0.label == text }) { return (found, word) }
    }
    return nil
  }

  private func word(joinedBy joiners: String) -> Range<Int> {
    func isPart(_ scalar: Unicode.Scalar) -> Bool {
      scalar.properties.isAlphabetic || ("0"..."9").contains(scalar) || joiners.unicodeScalars.contains(scalar)
    }
    let before = source.scalars[..<offset].reversed().prefix(while: isPart).count
    return offset - before..<offset + source.scalars[offset...].prefix(while: isPart).count
  }

  /// From the first repair of the text that leads anywhere.
  private func candidates(for word: Range<Int>) -> [Candidate] {
    // Nobody wants a list of names while typing a number.
    if let first = source.scalars[word].first, ("0"..."9").contains(first) { return [] }
    for text in source.repairs(around: word) {
      let file = SourceFile(path: source.file.path, text: text)
      guard let root = YAMLReader.read(file).root else { continue }
      let isInComment = !root.descendants.contains { node in
        node.isFaulty || node.scalar?.text.contains(CompletionPlaceholder.word) == true
          || node[CompletionPlaceholder.word] != nil
      }
      if isInComment { return [] }
      let outline = SceneOutline(of: file, registry: .standard, options: options)
      let found = StructureCandidates(outline: outline).candidates(in: root, as: .custom("scene"))
      var seen: Set<String> = []
      let all = (found + outline.candidates).filter { seen.insert($0.label).inserted }
      if !all.isEmpty { return all }
    }
    return []
  }

  private static func markdown(_ text: String) -> JSON { JSON(["kind": .string("markdown"), "value": .string(text)]) }
}
