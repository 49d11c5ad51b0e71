import FlipbookCore

/// The cues of an SRT, WebVTT, ASS or SSA file, or of a transcript, by their starts.
package struct Subtitles: Sendable {
  package struct Emphasis: OptionSet, Sendable {
    package static let italic: Emphasis = Emphasis(rawValue: 1)
    package static let bold: Emphasis = Emphasis(rawValue: 2)
    package static let underline: Emphasis = Emphasis(rawValue: 4)

    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }
  }

  package struct Word: Sendable {
    /// At least one.
    package var runs: [(text: String, emphasis: Emphasis)]
    /// What parts it from the next: a space, a line break, or nothing in scripts without spaces.
    package var gap: String
    package var gapEmphasis: Emphasis
    package var start: Double
    package var end: Double
    /// Of its line in the file, whichever page it comes to stand on.
    package var isRightToLeft: Bool?

    package var text: String { runs.map(\.text).joined() }
  }

  package struct Cue: Sendable {
    package var start: Double
    package var end: Double
    /// At least one.
    package var words: [Word]
    /// Of its times, in the file.
    package let line: Int
    package let isAtTop: Bool

    package var text: String { words.map { $0.text + $0.gap }.joined() }
  }

  private static let mostWarnings: Int = 20

  package let file: SourceFile
  package let cues: [Cue]
  /// What the whole file shows itself to be, if it has Han characters.
  package let language: Language?
  /// One for each of the first cues that were skipped.
  package let warnings: [Diagnostic]

  package init(_ file: SourceFile) throws(Diagnostic) {
    // Files that were joined have a byte order mark in the middle.
    let lines = file.text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map {
      String($0.drop { $0 == "\u{FEFF}" || $0 == "\u{1A}" }).trimmed
    }
    let isSubStation = lines.first { !$0.isEmpty }?.lowercased() == "[script info]" || lines.contains("[Events]")
    let (all, errors) =
      isSubStation ? try SubStationReader.read(lines, of: file) : try SubRipReader.read(lines, of: file)
    if all.isEmpty, let error = errors.first { throw error }
    self.init(
      Self.withoutRolling(all.filter { !$0.text.lines.isEmpty }.sorted { $0.start < $1.start }), errors: errors,
      file: file)
  }

  init(_ texts: [TimedText], errors: [Diagnostic], file: SourceFile) {
    let scalars: [Unicode.Scalar] = texts.flatMap { Array($0.text.scalars) + [" "] }
    let language = Language(ofHanText: scalars)
    let directions = DirectionCount(of: scalars)
    self.file = file
    self.language = language
    cues = texts.map { cue in
      let words = cue.text.words(
        from: cue.start, to: cue.end, isJapanese: language?.hanRegion == .japan, within: directions)
      return Cue(start: cue.start, end: cue.end, words: words, line: cue.line, isAtTop: cue.text.isAtTop)
    }.filter { !$0.words.isEmpty }
    warnings = errors.prefix(Self.mostWarnings).map {
      Diagnostic(.warning, rule: "skipped-cue", $0.message + ", so it is skipped", hint: $0.hint, at: $0.span)
    }
  }

  /// A video site's automatic captions roll: each cue repeats the line before it, and a brief one holds that line alone
  /// in between. Only the new lines are kept, so that each word is spoken once.
  private static func withoutRolling(_ cues: [TimedText]) -> [TimedText] {
    func repeatedLines(_ index: Int) -> Int {
      guard index > 0, cues[index].start - cues[index - 1].end < 0.1 else { return 0 }
      let earlier = cues[index - 1].text.lines
      let own = cues[index].text.lines
      return (0...min(earlier.count, own.count, 3)).last { own.prefix($0) == earlier.suffix($0) } ?? 0
    }
    let tall = cues.indices.filter { cues[$0].text.lines.count > 1 }
    guard 2 * tall.count(where: { repeatedLines($0) > 0 }) > tall.count - (tall.first == 0 && tall.count > 1 ? 1 : 0)
    else { return cues }
    var kept: [TimedText] = []
    for index in cues.indices {
      var cue = cues[index]
      for _ in 0..<repeatedLines(index) { cue.text.removeFirstLine() }
      if !cue.text.lines.isEmpty {
        kept.append(cue)
      } else if !kept.isEmpty {
        kept[kept.count - 1].end = max(kept[kept.count - 1].end, cue.end)
      }
    }
    return kept
  }
}

/// A cue as a file's reader hands it over.
struct TimedText {
  let start: Double
  var end: Double
  let line: Int
  var text: CueText
}

extension Double {
  /// `01:02:03,500`, with a comma or a point, and with or without hours and a fraction.
  init?(cueTime text: Substring) {
    let halves = text.split(omittingEmptySubsequences: false) { $0 == "," || $0 == "." }
    let parts = halves[0].split(separator: ":", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Double($0) }
    guard text.utf8.allSatisfy("0123456789:,.".utf8.contains), halves.count <= 2, (2...3).contains(parts.count),
      numbers.count == parts.count, numbers[0] < 10_000, numbers.dropFirst().allSatisfy({ $0 < 60 })
    else { return nil }
    self.init("\(Int(numbers.reduce(0) { $0 * 60 + $1 })).\(halves.dropFirst().joined())")
  }
}
