import FlipbookCore

/// Which letters of one text carry on as which of the next.
struct LetterMatch {
  /// What matching needs of a cluster.
  struct Letter {
    let character: Unicode.Scalar
    /// Letters of one word and line have the same.
    let word: Int
  }

  /// For each new letter, the old one whose place it takes. In a number that may be another digit.
  private(set) var sources: [Int?]
  /// For the new letters whose words change places: 1 if it is now later among the shared words, and -1 if earlier.
  private(set) var passings: [Int: Int] = [:]
  /// Whether the first number that differs has become less.
  private(set) var countsDown: Bool = false

  /// Whole words move, also past each other. Punctuation moves by itself.
  init(wordsOf old: [Letter], _ new: [Letter]) {
    func words(_ letters: [Letter]) -> [Range<Int>] {
      Self.runs(of: letters) { before, letter, _ in
        before.word == letter.word && before.character.isPartOfWord && letter.character.isPartOfWord
      }
    }
    let (olds, news) = (words(old), words(new))
    sources = Array(repeating: nil, count: new.count)
    let keys = (olds.map { old[$0].map(\.character) }, news.map { new[$0].map(\.character) })
    let (kept, moved) = sharedItems(keys.0, keys.1)
    for (newRank, (oldRank, word)) in (kept + moved).sorted(by: { $0.old < $1.old }).enumerated()
      .sorted(by: { $0.element.new < $1.element.new }).enumerated()
    {
      for (source, place) in zip(olds[word.old], news[word.new]) {
        sources[place] = source
        if newRank != oldRank { passings[place] = (newRank - oldRank).signum() }
      }
    }
  }

  /// Numbers are lined up at their units, and all else letter by letter.
  init(numbersOf old: [Letter], _ new: [Letter]) {
    func tokens(_ letters: [Letter]) -> [Range<Int>] {
      Self.runs(of: letters) { before, letter, after in
        let isInside = letter.character.isDigit || (letter.character.isSeparator && after?.character.isDigit == true)
        return before.word == letter.word && isInside && (before.character.isDigit || before.character.isSeparator)
      }
    }
    func key(_ token: ArraySlice<Letter>) -> Unicode.Scalar {
      token.last?.character.isDigit == true ? "0" : token[token.startIndex].character
    }
    let (olds, news) = (tokens(old), tokens(new))
    sources = Array(repeating: nil, count: new.count)
    var direction: Bool?
    for (from, to) in sharedItems(olds.map { key(old[$0]) }, news.map { key(new[$0]) }).kept {
      let (before, after) = (old[olds[from]].map(\.character), new[news[to]].map(\.character))
      let points = (before.lastIndex(of: ".") ?? before.count, after.lastIndex(of: ".") ?? after.count)
      // Where both have as many decimals, or a point parts thousands, this is the same as lining up their ends.
      let shift = points.1 - points.0
      for place in after.indices where before.indices.contains(place - shift) {
        sources[news[to].lowerBound + place] = olds[from].lowerBound + place - shift
      }
      guard direction == nil, before != after else { continue }
      let isNegative = news[to].lowerBound > 0 && ["-", "−"].contains(new[news[to].lowerBound - 1].character)
      direction = (shift == 0 ? after.lexicographicallyPrecedes(before) : shift < 0) != isNegative
    }
    countsDown = direction ?? false
  }

  /// The same letters in the same order.
  init(count: Int) { sources = Array(0..<count) }

  private static func runs(of letters: [Letter], continues: (_ before: Letter, Letter, _ after: Letter?) -> Bool)
    -> [Range<Int>]
  {
    let starts = letters.indices.filter {
      $0 == 0 || !continues(letters[$0 - 1], letters[$0], letters.dropFirst($0 + 1).first)
    }
    return zip(starts, starts.dropFirst() + [letters.count]).map { $0..<$1 }
  }
}

extension Unicode.Scalar {
  fileprivate var isDigit: Bool { properties.generalCategory == .decimalNumber }
  fileprivate var isSeparator: Bool { self == "." || self == "," || self == "’" }
  fileprivate var isPartOfWord: Bool { properties.isAlphabetic || isDigit || self == "_" }
}
