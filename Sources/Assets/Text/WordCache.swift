import FlipbookCore

/// Shaped words of one face, so that a line in which a number changes is not shaped again as a whole. Not thread-safe.
///
/// Each word is shaped with the spaces around it, which gives its kerning against them. That is all that reaches across
/// a space in Latin text, in a face without contextual alternates.
final class WordCache {
  struct Style: Hashable {
    let language: Language?
    let isTracked: Bool
    let isTabular: Bool
  }

  private static let capacity: Int = 10_000
  /// Longer stretches without a space are data, and seldom come again.
  private static let longestWord: Int = 100

  private var words: [Digest: UnbrokenText?] = [:]

  /// Adds the paragraph to `text`, unless it is not plain Latin, is one word, or `shape` refuses a word of it.
  func add(_ source: SourceParagraph, to text: inout UnbrokenText, shape: ([Unicode.Scalar]) -> UnbrokenText?) -> Bool {
    let scalars = source.scalars
    guard let gaps = Self.gaps(in: scalars), let span = source.spans.first,
      let space = word([" "], shape: shape)?.paragraphs[0].clusters[0]
    else { return false }
    var clusters = [UnbrokenText.Cluster]()
    let firstGlyph = text.glyphs.count
    clusters.reserveCapacity(scalars.count)
    if firstGlyph == 0 { text.glyphs.reserveCapacity(scalars.count) }
    for (start, end) in zip([0] + gaps, gaps + [scalars.count - 1]) {
      guard end - start < Self.longestWord, let word = word(scalars[start...end], shape: shape) else {
        text.glyphs.removeSubrange(firstGlyph...)
        return false
      }
      var own = word.paragraphs[0].clusters[...]
      if let last = clusters.last {
        clusters[clusters.count - 1].advance = own.removeFirst().advance + (last.advance - space.advance)
      }
      for var cluster in own {
        cluster.glyphs = cluster.glyphs.moved(by: text.glyphs.count)
        cluster.span = span
        clusters.append(cluster)
      }
      text.glyphs += word.glyphs
    }
    text.paragraphs.append(.init(clusters: clusters, isRightToLeft: false, span: source.firstSpan))
    return true
  }

  private func word(_ scalars: ArraySlice<Unicode.Scalar>, shape: ([Unicode.Scalar]) -> UnbrokenText?) -> UnbrokenText?
  {
    let key = scalars.reduce(Digest()) { $0.adding(Int($1.value)) }
    if let known = words[key] { return known }
    if words.count >= Self.capacity { words.removeAll(keepingCapacity: true) }
    let word = shape(Array(scalars))
    words[key] = .some(word)
    return word
  }

  /// The spaces after which a line may break whatever stands further off; `nil` if there are none or it is not Latin.
  private static func gaps(in scalars: [Unicode.Scalar]) -> [Int]? {
    var gaps = [Int]()
    var hasLetter = false
    for index in scalars.indices {
      switch scalars[index] {
      case "a"..."z", "A"..."Z": hasLetter = true
      case " ":
        guard index > 0, index + 1 < scalars.count, scalars[index + 1].isAlphanumeric else { continue }
        switch scalars[index - 1] {
        case ".", ",", ";", ":", "!", "?", ")", "%": gaps.append(index)
        case let before: if before.isAlphanumeric { gaps.append(index) }
        }
      case "!"..."~", "\u{C0}"..."\u{17F}", "–", "—", "‘", "’", "“", "”", "…", "£", "€", "·": break
      default: return nil
      }
    }
    return hasLetter && !gaps.isEmpty ? gaps : nil
  }
}

extension Unicode.Scalar {
  fileprivate var isAlphanumeric: Bool { (97...122).contains(value | 32) || (48...57).contains(value) }
}
