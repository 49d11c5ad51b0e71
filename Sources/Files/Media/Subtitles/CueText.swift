import CText
import FlipbookCore

/// What a cue says, without its markup.
struct CueText {
  private static let tags: Set<String> = [
    "b", "i", "u", "s", "c", "v", "em", "strong", "font", "span", "lang", "ruby", "rt", "rp", "br",
  ]
  private static let entities: [String: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": "\u{A0}", "lrm": "\u{200E}",
    "rlm": "\u{200F}", "hellip": "…", "ndash": "–", "mdash": "—", "lsquo": "‘", "rsquo": "’", "ldquo": "“",
    "rdquo": "”",
  ]

  private var scalars: [Unicode.Scalar] = []
  /// WebVTT's inline times, each with the offset in `scalars` from which it holds.
  private var stamps: [(offset: Int, time: Double)] = []
  /// Inside a ruby annotation, which would garble the line if it were set in it.
  private var isAside: Bool = false

  /// What only looks like markup, such as `<3` or `R&D`, stays.
  init(_ source: String) {
    var rest = Array(source.unicodeScalars)[...]
    while let scalar = rest.popFirst() {
      let closer: Unicode.Scalar? = scalar == "<" ? ">" : scalar == "{" ? "}" : scalar == "&" ? ";" : nil
      if let closer, let end = rest.prefix(256).firstIndex(of: closer), obey(String(scalars: rest[..<end]), in: scalar)
      {
        rest = rest[(end + 1)...]
      } else if scalar == "\\", rest.first == "N" {
        rest.removeFirst()
        append("\n")
      } else {
        append(scalar)
      }
    }
  }

  private mutating func append(_ scalar: Unicode.Scalar) { if !isAside { scalars.append(scalar) } }

  /// False if it is no markup.
  private mutating func obey(_ body: String, in opener: Unicode.Scalar) -> Bool {
    if opener == "{" { return body.hasPrefix("\\") || ["b", "i", "u"].contains(body.trimmingPrefix("/")) }
    if opener == "&" {
      let isHex = body.lowercased().hasPrefix("#x")
      let code = body.hasPrefix("#") ? UInt32(body.dropFirst(isHex ? 2 : 1), radix: isHex ? 16 : 10) : nil
      guard let scalar = Self.entities[body] ?? code.flatMap(Unicode.Scalar.init), scalar != "\0" else { return false }
      append(scalar)
      return true
    }
    if let time = Double(cueTime: body[...]) {
      stamps.append((scalars.count, time))
      return true
    }
    let name = body.trimmingPrefix("/").prefix { !" \t./".contains($0) }.lowercased()
    guard Self.tags.contains(name) else { return false }
    if ["rt", "rp", "ruby"].contains(name) { isAside = name != "ruby" && !body.hasPrefix("/") }
    if name == "br" { append("\n") }
    return true
  }

  /// The time between two stamps is shared out by the words' lengths.
  func words(from start: Double, to end: Double) -> [Subtitles.Word] {
    let ranges = wordRanges
    var words = ranges.enumerated().map { index, range in
      let gap = scalars[range.upperBound..<(ranges.dropFirst(index + 1).first?.lowerBound ?? range.upperBound)]
      return Subtitles.Word(
        text: String(scalars: scalars[range]),
        gap: gap.contains("\n") ? "\n" : gap.first == "\u{A0}" ? "\u{A0}" : gap.isEmpty ? "" : " ", start: start,
        end: end)
    }
    var anchors = [(word: 0, time: start)]
    for stamp in stamps {
      let (word, earlier) = (ranges.partitionIndex { $0.lowerBound >= stamp.offset }, anchors[anchors.count - 1])
      if word == earlier.word { anchors.removeLast() }
      anchors.append((word, stamp.time.clamped(to: earlier.time...end)))
    }
    for (from, to) in zip(anchors, anchors.dropFirst() + [(word: words.count, time: end)]) {
      let total = Double(words[from.word..<to.word].reduce(0) { $0 + $1.text.count })
      var (passed, time) = (0, from.time)
      for index in from.word..<to.word {
        passed += words[index].text.count
        let next = index == to.word - 1 ? to.time : from.time + (to.time - from.time) * Double(passed) / total
        (words[index].start, words[index].end, time) = (time, next, next)
      }
    }
    return words
  }

  /// Scripts without spaces are cut at the stamps, or without any where a line may break.
  private var wordRanges: [Range<Int>] {
    let stamped = Set(stamps.map(\.offset))
    return scalars.split(separator: "\n").flatMap { line in
      var (ranges, isAfterSpace, previous) = ([Range<Int>](), true, Script?.none)
      let graphemes = Grapheme.analyse(Array(line)).graphemes
      let isJapanese = graphemes.contains {
        $0.script.code == HB_SCRIPT_HIRAGANA || $0.script.code == HB_SCRIPT_KATAKANA
      }
      for grapheme in graphemes {
        let range = grapheme.range.lowerBound + line.startIndex..<grapheme.range.upperBound + line.startIndex
        let isSpace = scalars[range.lowerBound].properties.isWhitespace
        defer { (isAfterSpace, previous) = (isSpace, grapheme.script) }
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
    var (joined, isOpen) = ([Range<Int>](), false)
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
