/// The elements that scenes can name.
package struct Registry: Sendable {
  package final class Entry: Sendable {
    package let element: any Element
    package let declaration: Declaration

    package init(_ element: any Element) {
      self.element = element
      declaration = element.declaration
    }
  }

  package let entries: [Entry]
  private let byName: [Declaration.Kind: [String: Entry]]

  /// The elements that shape the language itself, such as `forEach`, are always there.
  package init(_ elements: [any Element]) {
    entries = (elements + [Group(), ForEach(), PhaseAnimator(), Slot(), SlideSequence(), Asymmetric()]).map(Entry.init)
    byName = Dictionary(grouping: entries, by: \.declaration.kind).mapValues { entries in
      Dictionary(entries.map { ($0.declaration.name, $0) }) { first, _ in
        preconditionFailure("two elements are declared as the \(first.declaration.kind) `\(first.declaration.name)`")
      }
    }
  }

  package subscript(kind: Declaration.Kind, name: String) -> Entry? { byName[kind]?[name] }

  func names(of kind: Declaration.Kind) -> [String] { byName[kind]?.keys.sorted() ?? [] }
}
