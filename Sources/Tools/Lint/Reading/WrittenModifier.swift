import FlipbookCore
import FlipbookElements
import FlipbookScene
import FlipbookSyntax

/// An item of a `modifiers` list as it was typed, for rules that need no checked scene.
struct WrittenModifier {
  let name: String
  let span: SourceSpan
  let value: Node?

  /// `nil` for an effect of the author's.
  var declaration: Declaration? { Registry.standard[.modifier, name]?.declaration }
  var isInherited: Bool { Self.isInherited(name) }

  static func isInherited(_ name: String) -> Bool {
    Registry.standard[.modifier, name]?.declaration.traits.contains(.isInherited) == true
  }

  static func all(of owner: Node) -> [WrittenModifier] {
    (owner["modifiers"]?.items ?? []).compactMap { item in
      if let entry = item.entries?.first { return Self(name: entry.key, span: entry.keySpan, value: entry.value) }
      return item.scalar.map { Self(name: $0.text, span: item.span, value: nil) }
    }
  }
}

extension LintContext {
  /// Each view, effect or transition of the file that has modifiers.
  var modifierChains: [(owner: Node, modifiers: [WrittenModifier])] {
    (root?.descendants ?? []).map { ($0, WrittenModifier.all(of: $0)) }.filter { !$0.modifiers.isEmpty }
  }

  /// Every key of the file with its value, but for the author's own words: params, state and definitions' arguments.
  var entries: [Node.Entry] {
    let all = (root?.descendants ?? []).flatMap { $0.entries ?? [] }
    let data = Set(
      all.filter { ["params", "state", "set", "let", "args"].contains($0.key) }.flatMap(\.value.descendants)
        .map(ObjectIdentifier.init))
    let defined = (scene?.declaredNames.names ?? []).filter { if case .definition = $0.kind { true } else { false } }
    let definitions = Set(defined.map(\.text))
    let places = Set(defined.map(\.span))
    let arguments = Set(
      all.filter { definitions.contains($0.key) && !places.contains($0.keySpan) }.flatMap(\.value.children)
        .map(ObjectIdentifier.init))
    return all.filter { !data.contains(ObjectIdentifier($0.value)) && !arguments.contains(ObjectIdentifier($0.value)) }
  }
}
