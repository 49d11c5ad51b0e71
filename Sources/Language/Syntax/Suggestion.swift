import FlipbookCore

/// What an unknown word was most likely meant to be.
package struct Suggestion: Sendable {
  package let word: String
  package let meant: String
  /// Whether nothing else can have been meant, so that it may be respelt without asking.
  package let isSure: Bool

  /// `nil` when no candidate is near the word, or is what another language calls it.
  package init?(for word: String, in candidates: [String]) {
    let typed = folded(word)
    let alike = Set(candidates.filter { folded($0) == typed })
    let translations = ForeignWords.names(for: word).compactMap { name in
      candidates.first { folded($0) == folded(name) }
    }
    if let meant = alike.min() ?? translations.first {
      self.word = word
      self.meant = meant
      isSure = alike.count <= 1
      return
    }
    guard let near = nearestSpelling(to: word, in: candidates) else { return nil }
    let rivals = Set(candidates.filter { editDistance(typed, folded($0)) == 1 })
    self.word = word
    meant = near
    isSure = rivals == [near] && Self.isSlip(word, for: near)
  }

  /// Two letters swapped, or a small one dropped or added inside a long word. Names such as `titleY`, `cardB`, `step2`
  /// and `paddingX` are as near to others, but are meant.
  private static func isSlip(_ word: String, for name: String) -> Bool {
    func marks(_ text: String) -> String { text.filter { $0.isNumber || $0.isUppercase } }
    guard word.count >= 5, word.first == name.first, marks(word) == marks(name) else { return false }
    return word.count == name.count ? word.sorted() == name.sorted() : word.last == name.last
  }

  package var hint: String { "did you mean `\(meant)`?" }
}

extension Diagnostic {
  /// Returns a copy with the suggestion as its hint, and as its fix if it is sure.
  package func suggesting(_ suggestion: Suggestion?) -> Diagnostic {
    guard let suggestion else { return self }
    var copy = fixed(byReplacing: suggestion.word, with: suggestion.meant, if: suggestion.isSure)
    copy.hint = suggestion.hint
    return copy
  }

  /// Suggests a spelling for a `word` that stands at the diagnostic's place, and is none of the `candidates`.
  package func suggesting(for word: String, in candidates: [String]) -> Diagnostic {
    suggesting(Suggestion(for: word, in: candidates))
  }
}
