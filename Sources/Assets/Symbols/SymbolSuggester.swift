import FlipbookCore

/// Suggests a symbol for an unknown name: the one it is a typo for, or else the nearest in meaning.
struct SymbolSuggester {
  private struct Candidate {
    let name: String
    let words: Set<String>
  }

  private let names: SymbolNames
  /// The known names without `fill`, SF Symbols' first and then the shortest.
  private let candidates: [Candidate]
  private let vocabulary: Set<String>

  init(names: SymbolNames) {
    let own = names.icons.subtracting(Self.misleadingIcons).map { String($0.map { $0 == "-" ? "." : $0 }) }
    let all = [Array(symbolAliases.keys), own].flatMap { $0.sorted { ($0.count, $0) < ($1.count, $1) } }
    let split = all.map { (name: $0, words: $0.split(separator: ".").map(String.init)) }
    self.names = names
    candidates = split.filter { !$0.words.contains("fill") }
      .map { Candidate(name: $0.name, words: Set($0.words.map(Self.singular))) }
    vocabulary = Set(split.flatMap(\.words)).union(symbolSynonyms.keys)
  }

  /// Only a hint: none of these is sure enough to be a fix.
  func hint(for name: String) -> String {
    let words = name.utf8.count <= 100 ? Self.words(in: name) : []
    let corrected = words.map(respelt)
    func styled(_ symbol: String) -> String {
      let dashed = String(symbol.map { $0 == "." ? "-" : $0 })
      return name.contains("-") && names.match(for: dashed) == names.match(for: symbol) ? dashed : symbol
    }
    if let meant = knownName(words) ?? knownName(corrected) { return "did you mean `\(styled(meant))`?" }
    if let near = nearestInMeaning(to: corrected) { return "the nearest in meaning is `\(styled(near))`" }
    return "use a name from Bootstrap Icons, or a common one from SF Symbols"
  }

  // MARK: Typos

  /// The name that has these words, or has their letters with the dots elsewhere.
  private func knownName(_ words: [String]) -> String? {
    let isFilled = words.last == "fill"
    let letters = (isFilled ? words.dropLast() : words[...]).joined()
    let regrouped = candidates.first {
      $0.name.utf8.lazy.filter { $0 != UInt8(ascii: ".") }.elementsEqual(letters.utf8)
    }
    return [words.joined(separator: "."), regrouped.map { $0.name + (isFilled ? ".fill" : "") }]
      .compactMap { $0 }.first { names.match(for: $0) != nil }
  }

  private func respelt(_ word: String) -> String {
    if ["filled", "filed", "fil"].contains(word) { return "fill" }
    if vocabulary.contains(word) || vocabulary.contains(Self.singular(word)) { return word }
    return vocabulary.filter { Self.isTypo(word, for: $0) }.min() ?? word
  }

  /// Short words that differ by a letter are different words, as `boat` and `bolt` are, so they get less leeway.
  private static func isTypo(_ word: String, for known: String) -> Bool {
    let typed = Array(word.utf8)
    let meant = Array(known.utf8)
    guard typed.count >= 4, typed.first == meant.first, abs(typed.count - meant.count) <= 2 else { return false }
    let distance = editDistance(typed, meant)
    if meant.count >= 7 { return distance <= (meant.count >= 11 ? 2 : 1) }
    guard distance == 1 else { return false }
    if typed.count == meant.count { return typed.sorted() == meant.sorted() }
    if typed.count < meant.count { return typed.last == meant.last }
    return Set(typed) == Set(meant) && zip(typed, typed.dropFirst()).contains { $0 == $1 }
  }

  // MARK: Meaning

  /// Finds a name for the first word that has one, which says as many of the other words as it can, and no more.
  private func nearestInMeaning(to typed: [String]) -> String? {
    var words = typed.filter { $0 != "fill" }
    // `log.out` is one word.
    if symbolSynonyms[words.joined()] != nil { words = [words.joined()] }
    let senses = words.map { word in
      let synonym = symbolSynonyms[word] ?? symbolSynonyms[Self.singular(word)]
      return [[word], synonym.map(Self.words)].compactMap { $0 }.map { Set($0.map(Self.singular)) }
    }
    let scored = candidates.compactMap { candidate -> (name: String, said: [Int], literal: Int)? in
      let said = senses.map { $0.filter { $0.isSubset(of: candidate.words) } }
      guard candidate.words.isSubset(of: said.joined().joined()) else { return nil }
      let literal = words.count { candidate.words.contains(Self.singular($0)) }
      return (candidate.name, said.indices.filter { !said[$0].isEmpty }, literal)
    }
    for subject in words.prefix(while: { $0 != "badge" }).indices
    where subject == 0 || !(Self.qualifiers.contains(words[subject]) || words[subject].count <= 3) {
      let fitting = scored.filter { $0.said.contains(subject) }
      guard let best = fitting.max(by: { ($0.said.count, $0.literal) < ($1.said.count, $1.literal) }) else { continue }
      let filled = names.match(for: best.name + ".fill")
      if typed.contains("fill"), filled != nil, filled != names.match(for: best.name) { return best.name + ".fill" }
      // Alone, `phone` is Bootstrap's mobile. In a longer name it was the receiver of SF Symbols.
      return names.icons.contains(best.name) ? symbolAliases[best.name] ?? best.name : best.name
    }
    return nil
  }

  /// Words that say how or where a thing is drawn, and not what it is.
  private static let qualifiers: Set<String> = Set(
    words(
      in: """
        back case center checkmark circle cross diamond down exclamationmark forward backward front grid left light
        list medium minus next number oval plus questionmark rectangle right ring rotate side slash square stack
        triangle viewfinder water wave waves xmark
        """))

  /// Logos and other icons that are not what the everyday word means.
  private static let misleadingIcons: Set<String> = [
    "back", "capsule", "front", "line", "medium", "signal", "steam", "stripe", "type", "windows",
  ]

  // MARK: Words

  /// Splits at punctuation and where a capital follows a small letter.
  private static func words(in name: String) -> [String] {
    var spaced = ""
    for letter in name {
      if letter.isUppercase, spaced.last?.isLowercase == true { spaced.append(" ") }
      spaced.append(letter)
    }
    return spaced.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  private static func singular(_ word: String) -> String {
    word.utf8.count > 3 && word.hasSuffix("s") && !word.hasSuffix("ss") ? String(word.dropLast()) : word
  }
}
