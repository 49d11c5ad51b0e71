import FlipbookCore

/// All that is on screen from one change to the next. Cues that overlap stand one below the other.
package struct Caption: Sendable {
  package let start: Double
  package let end: Double
  package let words: [Subtitles.Word]
  package let isAtTop: Bool
  package let language: Language?
}

extension Subtitles {
  private static let mostAtOnce: Int = Limit.cuesAtOnce.most

  /// Returns the captions at the top, or all the others. They are in order, and never two at a time.
  package func captions(maxWords: Int?, atTop: Bool = false) throws(Diagnostic) -> [Caption] {
    let pages = cues.filter { $0.isAtTop == atTop }.flatMap { cue in maxWords.map(cue.pages) ?? [cue] }.filter {
      $0.end > $0.start
    }
    var waiting = pages.sorted { $0.start < $1.start }[...]
    var showing = [Cue]()
    var captions = [Caption]()
    let changes = Set(pages.flatMap { [$0.start, $0.end] }).sorted()
    for (start, end) in zip(changes, changes.dropFirst()) {
      showing.removeAll { $0.end <= start }
      while let page = waiting.first, page.start <= start {
        waiting.removeFirst()
        showing.append(page)
        guard showing.count > Self.mostAtOnce else { continue }
        throw file.error("more than \(Self.mostAtOnce) cues overlap here", hint: "correct their times", line: page.line)
      }
      // The pages of two speakers keep their lines as they turn.
      let words = showing.sorted { $0.line < $1.line }.reduce(into: [Word]()) { words, page in
        if !words.isEmpty { words[words.count - 1].gap = "\n" }
        words += page.words
      }
      if !words.isEmpty {
        captions.append(Caption(start: start, end: end, words: words, isAtTop: atTop, language: language))
      }
    }
    return captions
  }
}

extension Subtitles.Cue {
  /// Each sentence is cut into pages of even length, so that no word is left over to flash by alone.
  fileprivate func pages(maxWords: Int) -> [Subtitles.Cue] {
    guard words.count > maxWords else { return [self] }
    let sentenceStarts = words.indices.filter { $0 == 0 || words[$0 - 1].text.last.map(".?!。？！؟".contains) == true }
    let starts = zip(sentenceStarts, sentenceStarts.dropFirst() + [words.count]).flatMap { first, end in
      let count = (end - first + maxWords - 1) / maxWords
      return (0..<count).map { first + ($0 * (end - first) + count - 1) / count }
    }
    return zip(starts, starts.dropFirst() + [words.count]).map { first, next in
      var page = Array(words[first..<next])
      // The file's line breaks were set for the whole cue.
      for index in page.indices where page[index].gap == "\n" { page[index].gap = " " }
      page[page.count - 1].gap = ""
      return Subtitles.Cue(
        start: first == 0 ? start : words[first].start, end: next == words.count ? end : words[next].start,
        words: page, line: line, isAtTop: isAtTop)
    }
  }
}
