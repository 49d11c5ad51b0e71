import CText
import FlipbookCore

// Cuts a cue into words, and times them.
extension CueText {
  /// The time between two stamps is shared out by the words' lengths.
  func words(from start: Double, to end: Double, isJapanese: Bool, within file: DirectionCount) -> [Subtitles.Word] {
    let ranges = wordRanges(isJapanese: isJapanese)
    let directions = scalars.split(separator: "\n").map {
      (end: $0.endIndex, DirectionCount(of: $0).isRightToLeft(within: file))
    }
    var words = ranges.enumerated().map { index, range in
      let gap = scalars[range.upperBound..<(ranges.dropFirst(index + 1).first?.lowerBound ?? range.upperBound)]
      return Subtitles.Word(
        runs: runs(in: range),
        gap: gap.contains("\n") ? "\n" : gap.first == "\u{A0}" ? "\u{A0}" : gap.isEmpty ? "" : " ",
        gapEmphasis: gap.isEmpty ? [] : emphases[gap.startIndex], start: start,
        end: end, isRightToLeft: directions[directions.partitionIndex { $0.end > range.lowerBound }].1)
    }
    var anchors = [(word: 0, time: start)]
    for stamp in stamps {
      // A syllable inside a word does not start the next.
      guard
        ranges.dropFirst(ranges.partitionIndex { $0.upperBound > stamp.offset }).first?.lowerBound ?? .max
          >= stamp.offset
      else { continue }
      let word = ranges.partitionIndex { $0.lowerBound >= stamp.offset }
      let earlier = anchors[anchors.count - 1]
      if word == earlier.word { anchors.removeLast() }
      anchors.append((word, stamp.time.clamped(to: earlier.time...end)))
    }
    for (from, to) in zip(anchors, anchors.dropFirst() + [(word: words.count, time: end)]) {
      let total = Double(words[from.word..<to.word].reduce(0) { $0 + $1.text.count })
      var passed = 0
      var time = from.time
      for index in from.word..<to.word {
        passed += words[index].text.count
        let next = index == to.word - 1 ? to.time : from.time + (to.time - from.time) * Double(passed) / total
        words[index].start = time
        words[index].end = next
        time = next
      }
    }
    return words
  }

  /// An accent stays with its letter.
  private func runs(in range: Range<Int>) -> [(text: String, emphasis: Subtitles.Emphasis)] {
    let starts = range.filter {
      $0 == range.lowerBound || (emphases[$0] != emphases[$0 - 1] && !scalars[$0].properties.isGraphemeExtend)
    }
    return zip(starts, starts.dropFirst() + [range.upperBound]).map {
      (String(scalars: scalars[$0..<$1]), emphases[$0])
    }
  }

  /// Scripts without spaces are cut at the stamps, or without any where a line may break.
  private func wordRanges(isJapanese: Bool) -> [Range<Int>] {
    let stamped = Set(stamps.map(\.offset))
    return scalars.split(separator: "\n").flatMap { line in
      var ranges = [Range<Int>]()
      var isAfterSpace = true
      var previous = Script?.none
      let graphemes = Grapheme.analyse(Array(line)).graphemes
      for grapheme in graphemes {
        let range = grapheme.range.lowerBound + line.startIndex..<grapheme.range.upperBound + line.startIndex
        let isSpace = scalars[range.lowerBound].properties.isWhitespace
        defer {
          isAfterSpace = isSpace
          previous = grapheme.script
        }
        guard !isSpace else { continue }
        // A Japanese phrase is a run of kanji or katakana with the hiragana that follow, up to any punctuation.
        let continuesPhrase =
          isJapanese && (grapheme.script == previous || grapheme.script.code == HB_SCRIPT_HIRAGANA)
          && ranges.last.map { Character(scalars[$0.upperBound - 1]).isPunctuation } == false
        let mayCut = stamped.isEmpty ? grapheme.mayStartLine && !continuesPhrase : stamped.contains(range.lowerBound)
        if isAfterSpace || (mayCut && (previous?.isUnspaced == true || grapheme.script.isUnspaced)) {
          ranges.append(range)
        } else {
          ranges[ranges.count - 1] = ranges[ranges.count - 1].lowerBound..<range.upperBound
        }
      }
      return joiningPunctuation(ranges)
    }
  }

  /// A speaker's dash or a French `?` stands apart, but is no word.
  private func joiningPunctuation(_ ranges: [Range<Int>]) -> [Range<Int>] {
    var joined = [Range<Int>]()
    var isOpen = false
    for range in ranges {
      let isMark = scalars[range].allSatisfy { Character($0).isPunctuation && !"&%#@".unicodeScalars.contains($0) }
      let opens = isMark && (joined.isEmpty || "«(¿¡".unicodeScalars.contains(scalars[range.lowerBound]))
      if let last = joined.last, isOpen || (isMark && !opens) {
        joined[joined.count - 1] = last.lowerBound..<range.upperBound
      } else {
        joined.append(range)
      }
      isOpen = opens
    }
    return joined
  }
}
