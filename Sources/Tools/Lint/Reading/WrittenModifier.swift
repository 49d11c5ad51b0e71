import FlipbookCore
import FlipbookSyntax

/// An item of a `modifiers` list as it was typed, for rules that need no checked scene.
struct WrittenModifier {
  static let textSettingNames: Set<String> = [
    "font", "multilineTextAlignment", "lineLimit", "lineSpacing", "tracking", "minimumScaleFactor", "monospacedDigit",
    "imageScale", "textStroke",
  ]
  /// Those that set something for the views inside, and wrap nothing themselves.
  static let inheritedNames: Set<String> = textSettingNames.union(["foregroundStyle"])

  let name: String
  let span: SourceSpan
  let value: Node?

  static func all(of owner: Node) -> [WrittenModifier] {
    (owner["modifiers"]?.items ?? []).compactMap { item in
      if let entry = item.entries?.first { return Self(name: entry.key, span: entry.keySpan, value: entry.value) }
      return item.scalar.map { Self(name: $0.text, span: item.span, value: nil) }
    }
  }
}

extension Subject {
  /// Each view, effect or transition of the file that has modifiers.
  var modifierChains: [(owner: Node, modifiers: [WrittenModifier])] {
    (root?.descendants ?? []).map { ($0, WrittenModifier.all(of: $0)) }.filter { !$0.modifiers.isEmpty }
  }

  /// Every key of the file with its value, but for those of params and state, which are the author's own words.
  var entries: [Node.Entry] {
    let all = (root?.descendants ?? []).flatMap { $0.entries ?? [] }
    let data = Set(
      all.filter { ["params", "state", "set", "let", "args"].contains($0.key) }.flatMap(\.value.descendants)
        .map(ObjectIdentifier.init))
    return all.filter { !data.contains(ObjectIdentifier($0.value)) }
  }
}
