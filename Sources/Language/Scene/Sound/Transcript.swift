import FlipbookAssets
import FlipbookCore
import FlipbookExpression

extension Subtitles {
  /// From the JSON of Whisper, WhisperX or whisper.cpp, or from a subtitle file that was read as data.
  init(transcript: Value, file: SourceFile) throws(Diagnostic) {
    guard
      let segments = (transcript.record?["transcription"] ?? transcript.record?["segments"] ?? transcript).list
        ?? transcript.record?["words"].map({ _ in [transcript] })
    else {
      throw Diagnostic(
        rule: "unreadable-data", "this is neither subtitles nor a transcript, which has `segments` or `transcription`",
        hint: "name an SRT file, or the JSON that Whisper, WhisperX or whisper.cpp wrote")
    }
    // OpenAI's service lists the words apart from their segments.
    var loose = Self.pieces(of: transcript.record?["words"])[...]
    var lines: [Utterance] = []
    for (place, value) in segments.enumerated() {
      let record = value.record
      var pieces = Self.pieces(of: record?["words"] ?? record?["tokens"])
      let times = Self.times(of: record)
      guard let text = record?["text"]?.text, let start = times.start ?? pieces.first?.start,
        let end = times.end ?? record?["duration"]?.number, start <= end, start >= 0, end < 1e8
      else {
        let line = record?.values.lazy.compactMap(\.cell).first.map { " at \($0.place)" } ?? ""
        throw Diagnostic(
          rule: "unreadable-data",
          "segment \(place + 1) of the transcript\(line) lacks its text or times that run forward",
          hint: "export it again with timestamps")
      }
      if pieces.isEmpty {
        pieces = Array(loose.prefix { $0.start < end - 0.005 })
        loose = loose.dropFirst(pieces.count)
      }
      lines.append(Utterance(text: text, start: start, end: end, pieces: pieces))
    }
    try self.init(lines, file: file)
  }

  /// whisper.cpp counts in milliseconds.
  private static func times(of record: Record?) -> (start: Double?, end: Double?) {
    guard let offsets = record?["offsets"]?.record else { return (record?["start"]?.number, record?["end"]?.number) }
    return (offsets["from"]?.number.map { $0 / 1000 }, offsets["to"]?.number.map { $0 / 1000 })
  }

  /// WhisperX gives numerals no time. With `-dtw`, whisper.cpp says where each token ends, far better than by its offsets.
  private static func pieces(of list: Value?) -> [(text: String, start: Double)] {
    var previous = 0.0
    return (list?.list ?? []).compactMap { value in
      guard let record = value.record, let text = (record["word"] ?? record["text"])?.text,
        let start = times(of: record).start
      else { return nil }
      guard let end = record["t_dtw"]?.number.map({ $0 / 100 }), end > previous else { return (text, start) }
      defer { previous = end }
      return (text, max(previous, end - 0.05 - 0.06 * Double(text.trimmed.count)))
    }
  }
}

/// All the words of some cues, for finding a phrase among them.
struct SpokenWords: Sendable {
  private let words: [Subtitles.Word]
  /// The letters and digits of all, without case. A phrase may be hyphenated or spaced otherwise than they are.
  private let letters: [Character]
  /// Where each word starts among them, and where the last ends.
  private let starts: [Int]

  init(_ cues: Value) throws(Diagnostic) {
    if let name = cues.string {
      throw Diagnostic(
        rule: "wrong-type", "`spoken` takes cues, and this is text",
        hint: "declare `params: {speech: {file: \(name.prefix(60))}}`, and write `spoken(speech, ...)`")
    }
    words = try Subtitles(transcript: cues, file: SourceFile(path: "", text: "")).cues.flatMap(\.words)
    let keys = words.map { Self.key(of: $0.text) }
    letters = Array(keys.joined())
    starts = keys.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.count) }
  }

  func start(of phrase: String, occurrence: Int) throws(Diagnostic) -> Double {
    let key = Self.key(of: phrase)
    // Chinese and Japanese have no spaces, so the transcript's words need not be the author's.
    let isUnspaced = phrase.unicodeScalars.contains(where: \.properties.isIdeographic)
    let found = words.indices.flatMap { place -> [Double] in
      let own = starts[place]..<starts[place + 1]
      return own.prefix(isUnspaced ? own.count : 1).filter { start in
        guard !key.isEmpty, letters[start...].starts(with: key) else { return false }
        return isUnspaced || starts[starts.partitionIndex { $0 >= start + key.count }] == start + key.count
      }.map { mix(words[place].start, words[place].end, Double($0 - own.lowerBound) / Double(own.count)) }
    }
    if found.indices.contains(occurrence - 1) { return found[occurrence - 1] }
    guard found.isEmpty else {
      throw Diagnostic(
        rule: "unspoken-phrase",
        "`\(phrase.prefix(60))` is spoken \(found.count == 1 ? "once" : "\(found.count) times"), and has no occurrence \(occurrence)",
        hint: "count from 1")
    }
    let count = max(1, phrase.split(whereSeparator: \.isWhitespace).count)
    let distances = words.indices.map { (place: Int) -> Double in
      let own = letters[starts[place]..<starts[min(words.count, place + count)]].prefix(60)
      return Double(key.prefix(60).difference(from: own).count) / Double(max(1, key.count + own.count))
    }
    let nearest = distances.min().flatMap(distances.firstIndex)
    let hint = nearest.map { (place: Int) -> String in
      let heard = words[place...].prefix(count).map(\.text).joined(separator: " ")
      return "the nearest is `\(heard)`, at \(words[place].start.secondsText(decimals: 2))"
    }
    throw Diagnostic(
      rule: "unspoken-phrase", "`\(phrase.prefix(60))` is not spoken", hint: hint ?? "these cues have no words")
  }

  /// A point between digits counts, since 3.5 is not 35.
  private static func key(of text: String) -> [Character] {
    let all = Array(text.lowercased())
    func isDigit(_ place: Int) -> Bool { all.indices.contains(place) && all[place].isNumber }
    return all.indices.filter {
      all[$0].isLetter || isDigit($0) || (all[$0] == "." && isDigit($0 - 1) && isDigit($0 + 1))
    }.map { all[$0] }
  }
}
