import FlipbookCore
import FlipbookExpression

/// One entry of a `tags` mapping: the text to look for, and which of its places is meant.
struct PartTag {
  let text: String
  /// From 1.
  let occurrence: Int
  let line: Int?

  init(_ name: String, _ value: Value, takesLine: Bool) throws(Diagnostic) {
    let keys = ["text", "occurrence"] + (takesLine ? ["line"] : [])
    let record = value.record ?? Record(names: ["text"], values: [value])
    func count(_ key: String) -> Int? { record[key].map { Int(saturating: $0.number ?? 0) } }
    guard record.names.allSatisfy(keys.contains), let text = record["text"], text.list == nil,
      count("occurrence") ?? 1 >= 1
    else {
      throw Diagnostic(
        rule: "wrong-type", "the tag `\(name.prefix(40))` does not say what it names",
        hint: "write the text to find, or `{text: ..., occurrence: 2}`"
          + (takesLine ? ", a line's number, or `[first, last]`" : ""))
    }
    self.text = text.text
    occurrence = count("occurrence") ?? 1
    line = count("line")
  }

  /// For a view that never changes. In one that does, the part is just absent for now.
  static func notFound(_ name: String, _ value: Value, in what: String) -> Diagnostic {
    Diagnostic(
      rule: "unknown-tag", "the tag `\(name.prefix(40))` names `\(value.text.prefix(60))`, which is not in the \(what)",
      hint: "write it just as it stands there")
  }
}

extension [String: Rect] {
  /// A tag that comes to name another part is a change of content, so that what points at it travels.
  func digest(into digest: Digest) -> Digest {
    sorted { $0.key < $1.key }.reduce(digest) {
      $0.adding($1.key).adding($1.value.origin).adding($1.value.width).adding($1.value.height)
    }
  }
}
