import FlipbookCore

/// What a speech recogniser heard in one go.
package struct Utterance {
  var text: String
  let start: Double
  var end: Double
  /// Words or parts of words, in order. Some may be missing, and some may not be in the text.
  var pieces: [(text: String, start: Double)]

  package init(text: String, start: Double, end: Double, pieces: [(text: String, start: Double)]) {
    (self.text, self.start, self.end, self.pieces) = (text, start, end, pieces)
  }

  /// Each piece is looked for a little way past the one before.
  fileprivate var stamps: [(offset: Int, time: Double)] {
    let scalars = Array(text.unicodeScalars)
    var cursor = 0
    return pieces.compactMap { piece in
      let own = Array(piece.text.trimmed.unicodeScalars)
      guard !own.isEmpty, let found = scalars[cursor...].prefix(own.count + 40).firstRange(of: own) else { return nil }
      cursor = found.upperBound
      return (found.lowerBound, piece.start)
    }
  }
}

extension Subtitles {
  /// Where each is one word, as under whisper.cpp's `--max-len 1`, they are joined into sentences.
  package init(_ utterances: [Utterance], file: SourceFile) throws(Diagnostic) {
    var all = utterances.filter { !["", "[BLANK_AUDIO]"].contains($0.text.trimmed) }
    if all.count > 3, all.allSatisfy({ !$0.text.trimmed.contains(" ") && $0.end - $0.start < 3 && $0.pieces.count < 4 })
    {
      let isSpaced = all.contains { $0.text.hasPrefix(" ") } || !all.allSatisfy { $0.text.first?.isASCII == false }
      all = all.reduce(into: []) { joined, next in
        let last = joined.last
        if last == nil || last?.text.last.map(".?!。？！".contains) == true || next.start - (last?.end ?? 0) > 0.8
          || last?.text.count ?? 0 > 70 && next.text.first?.isPunctuation == false
        {
          joined.append(Utterance(text: "", start: next.start, end: next.end, pieces: []))
        }
        joined[joined.count - 1].text +=
          (isSpaced && !utterances.prefix(9).contains { $0.text.hasPrefix(" ") } ? " " : "") + next.text
        joined[joined.count - 1].pieces.append((next.text, next.start))
        joined[joined.count - 1].end = next.end
      }
    }
    let texts = all.sorted { $0.start < $1.start }.enumerated().map { place, own in
      let stamps = own.stamps
      let opening = stamps.first.flatMap {
        own.text.unicodeScalars.prefix($0.offset).contains {
          $0.properties.isAlphabetic || $0.properties.numericType != nil
        } ? nil : $0.time
      }
      return TimedText(
        start: (opening ?? own.start).clamped(to: own.start...own.end), end: own.end, line: place + 1,
        text: CueText(plain: own.text, stamps: stamps))
    }
    self.init(texts, errors: [], file: file)
  }
}
