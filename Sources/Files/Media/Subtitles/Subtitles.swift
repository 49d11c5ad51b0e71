import FlipbookCore

/// The cues of an SRT or WebVTT file, by their starts.
package struct Subtitles: Sendable {
  package struct Word: Sendable {
    package var text: String
    /// What parts it from the next: a space, a line break, or nothing in scripts without spaces.
    package var gap: String
    package var start: Double
    package var end: Double
  }

  package struct Cue: Sendable {
    package let start: Double
    package let end: Double
    /// At least one.
    package let words: [Word]
    /// Of its times, in the file.
    package let line: Int

    package var text: String { words.map { $0.text + $0.gap }.joined() }
  }

  private static let timesHint: String = "write them as `00:01:02,500 --> 00:01:04,000`"

  package let file: SourceFile
  package private(set) var cues: [Cue] = []

  package init(_ file: SourceFile) throws(Diagnostic) {
    self.file = file
    let lines = file.text.unicodeScalars.split(separator: "\n", omittingEmptySubsequences: false).map {
      String($0).trimmed
    }
    let isWebVTT = lines.first { !$0.isEmpty }?.hasPrefix("WEBVTT") == true
    var (open, isInNote): ((start: Double, end: Double, line: Int, text: [String])?, Bool) = (nil, false)
    func close() {
      guard let (start, end, line, text) = open else { return }
      let words = CueText(text.joined(separator: "\n")).words(from: start, to: end)
      if !words.isEmpty { cues.append(Cue(start: start, end: end, words: words, line: line)) }
    }
    for (index, line) in lines.enumerated() {
      let startsBlock = index == 0 || lines[index - 1].isEmpty
      if startsBlock { isInNote = isWebVTT && ["NOTE", "STYLE", "REGION"].contains(line.prefix { !$0.isWhitespace }) }
      guard !line.isEmpty else { continue }
      if Self.holdsTimes(line) {
        close()
        let (start, end) = try times(in: line, number: index + 1)
        (open, isInNote) = ((start, end, index + 1, []), false)
        continue
      }
      let isNumber = line.utf8.allSatisfy { (48...57).contains($0) }
      let next = lines[(index + 1)...].firstIndex { !$0.isEmpty }
      if let next, Self.holdsTimes(lines[next]) {
        let namesCue = next == index + 1 ? startsBlock || isNumber : startsBlock && isNumber
        if namesCue { continue }
      }
      guard !isInNote else { continue }
      // Other text after an empty line still belongs to the cue above.
      guard startsBlock, isNumber, open?.text.isEmpty != true else {
        open?.text.append(line)
        continue
      }
      throw file.fault("cue \(line.prefix(20)) has no times", hint: Self.timesHint, line: index + 1)
    }
    close()
    guard open != nil || isWebVTT || lines.allSatisfy(\.isEmpty) else {
      throw file.fault("this is neither SRT nor WebVTT: no line has a cue's times", hint: Self.timesHint, line: 1)
    }
    cues.sort { $0.start < $1.start }
  }

  /// Whether it is meant to, even if they are mistyped.
  private static func holdsTimes(_ line: String) -> Bool {
    let first = line.prefix { !$0.isWhitespace && $0 != ">" }
    guard first.contains(":"), first.first?.isNumber == true || first.first == "-" else { return false }
    return line.contains("->") || (first.count { ":,.".contains($0) } == 3 && line.count { $0 == ":" } >= 4)
  }

  private func times(in line: String, number: Int) throws(Diagnostic) -> (start: Double, end: Double) {
    // Settings such as `align:start` may follow.
    let times = line.split(separator: "-->").map { Double(cueTime: $0.trimmed.prefix { !$0.isWhitespace }) }
    guard times.count == 2, let start = times[0], let end = times[1] else {
      throw file.fault("cannot read the times `\(line.prefix(60))`", hint: Self.timesHint, line: number)
    }
    guard end >= start else {
      throw file.fault("this cue ends before it starts", hint: "correct its times", line: number)
    }
    return (start, end)
  }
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
