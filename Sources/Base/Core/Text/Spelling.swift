/// The candidate that `word` is most likely a slip for, ignoring case, `-` and `_`; `nil` when none is near.
package func nearestSpelling(to word: String, in candidates: some Sequence<String>) -> String? {
  let typed = folded(word)
  guard typed.count <= 64 else { return nil }
  let ranked = candidates.map { (distance: editDistance(typed, folded($0)), name: $0) }
  guard let best = ranked.min(by: <), best.distance <= max(1, (typed.count + 1) / 3), best.distance < typed.count
  else { return nil }
  return best.name
}

/// "did you mean" when a candidate is near; otherwise the list itself if it is short, or else `fallback`.
package func spellingHint(for word: String, in candidates: [String], otherwise fallback: String) -> String {
  if let near = nearestSpelling(to: word, in: candidates) { return "did you mean `\(near)`?" }
  guard (1...12).contains(candidates.count) else { return fallback }
  return "expected " + (candidates.count == 1 ? "" : "one of ") + candidates.map { "`\($0)`" }.joined(separator: ", ")
}

/// Insertions, deletions, replacements and swaps of neighbours that turn one into the other.
package func editDistance<Element: Equatable>(_ a: [Element], _ b: [Element]) -> Int {
  var older = [Int]()
  var above = [Int]()
  var row = Array(0...b.count)
  for i in a.indices {
    older = above
    above = row
    row = [i + 1]
    for j in b.indices {
      var cost = min(above[j + 1] + 1, row[j] + 1, above[j] + (a[i] == b[j] ? 0 : 1))
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { cost = min(cost, older[j - 1] + 1) }
      row.append(cost)
    }
  }
  return row[b.count]
}

/// What is left of a name without case, `-` and `_`.
package func folded(_ word: String) -> [Unicode.Scalar] {
  word.lowercased().unicodeScalars.filter { $0 != "-" && $0 != "_" }
}
