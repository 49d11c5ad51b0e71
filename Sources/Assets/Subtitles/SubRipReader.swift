import FlipbookCore

/// Reads SRT, and WebVTT, which grew out of it.
enum SubRipReader {
  private static let timesHint: String = "write them as `00:01:02,500 --> 00:01:04,000`"

  /// The cues, and an error for each that cannot be read.
  static func read(_ lines: [String], of file: SourceFile) throws(Diagnostic) -> ([TimedText], errors: [Diagnostic]) {
    let isWebVTT = lines.first { !$0.isEmpty }?.hasPrefix("WEBVTT") == true
    var blocks = [(times: Int, text: [String])]()
    var errors = [Diagnostic]()
    var isSkipping = false
    for (index, line) in lines.enumerated() {
      let startsBlock = index == 0 || lines[index - 1].isEmpty
      if startsBlock, isWebVTT, ["NOTE", "STYLE", "REGION"].contains(line.prefix { !$0.isWhitespace }) {
        isSkipping = true
      }
      guard !line.isEmpty else { continue }
      if holdsTimes(at: index, in: lines) {
        blocks.append((index, []))
        isSkipping = false
        continue
      }
      if let next = lines[(index + 1)...].firstIndex(where: { !$0.isEmpty }), holdsTimes(at: next, in: lines) {
        let namesCue = next == index + 1 ? startsBlock || isNumber(line) : startsBlock && isNumber(line)
        if namesCue { continue }
      }
      if startsBlock, isNumber(line), blocks.last?.text.isEmpty != true {
        errors.append(file.error("cue \(line.prefix(20)) has no times", hint: timesHint, line: index + 1))
        isSkipping = true
      }
      // Other text after an empty line still belongs to the cue above.
      if !isSkipping, !blocks.isEmpty { blocks[blocks.count - 1].text.append(line) }
    }
    guard !blocks.isEmpty || isWebVTT || lines.allSatisfy(\.isEmpty) else {
      throw file.error("this is not SRT, WebVTT or ASS: no line has a cue's times", hint: timesHint, line: 1)
    }
    var cues: [TimedText] = []
    for (index, text) in blocks {
      // Settings such as `align:start` may follow.
      let halves = lines[index].split(separator: "-->").map { $0.split(whereSeparator: \.isWhitespace) }
      guard halves.count == 2, let start = halves[0].first.flatMap(Double.init(cueTime:)),
        let end = halves[1].first.flatMap(Double.init(cueTime:))
      else {
        errors.append(
          file.error("cannot read a cue's times, `\(lines[index].prefix(60))`", hint: timesHint, line: index + 1))
        continue
      }
      guard end >= start else {
        errors.append(file.error("this cue ends before it starts", hint: "correct its times", line: index + 1))
        continue
      }
      let content = try CueText(
        text.joined(separator: "\n"), dialect: isWebVTT ? .webVTT : .subRip, isAtTop: halves[1].contains(where: isAtTop)
      )
      cues.append(TimedText(start: start, end: end, line: index + 1, text: content))
    }
    return (cues, errors.inSourceOrder)
  }

  private static func isNumber(_ line: String) -> Bool { line.utf8.allSatisfy { (48...57).contains($0) } }

  /// Whether a line is meant to, even if they are mistyped. `10:30 -> lunch` in a cue's text is not.
  private static func holdsTimes(at index: Int, in lines: [String]) -> Bool {
    let line = lines[index]
    let first = line.prefix { !$0.isWhitespace && $0 != ">" }
    guard first.contains(":"), first.first?.isNumber == true || first.first == "-" else { return false }
    let marks = first.count { ":,.".contains($0) }
    if marks >= 2, line.contains("-->") { return true }
    let isInPlace = index == 0 || isNumber(lines[index - 1])
    return isInPlace && (line.contains(marks >= 2 ? "->" : "-->") || (marks == 3 && line.count { $0 == ":" } >= 4))
  }

  /// WebVTT counts lines from the top, or from the bottom if they are negative.
  private static func isAtTop(_ setting: Substring) -> Bool {
    guard setting.hasPrefix("line:"), case let place = setting.dropFirst(5).prefix(while: { $0 != "," }),
      let number = Double(place.prefix { $0 != "%" })
    else { return false }
    return (0..<(place.hasSuffix("%") ? 34 : 7)).contains(number)
  }
}
