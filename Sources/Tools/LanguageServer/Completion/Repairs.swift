import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

extension SourceText {
  /// The text with the placeholder in place of `word`, then guesses at how its author will finish the line.
  func repairs(around word: Range<Int>) -> [String] {
    let line = line(at: word.lowerBound)
    let head = String(scalars: scalars[..<word.lowerBound]) + CompletionPlaceholder.word
    let rest = String(scalars: scalars[word.upperBound..<line.upperBound])
    let tail = String(scalars: scalars[line.upperBound...])
    let closers = Self.closers(after: scalars[line.lowerBound..<word.lowerBound])
    let lines = [rest, ": " + rest, " else 0" + rest, closers, ": " + closers, " else 0" + closers].map { head + $0 }
    var seen: Set<String> = []
    // Whatever is broken further down is left out at last.
    return (lines.map { $0 + tail } + lines).filter { seen.insert($0).inserted }
  }

  /// What closes the brackets and quotes that are open at the end of `text`, innermost first.
  private static func closers(after text: ArraySlice<Unicode.Scalar>) -> String {
    let pairs: [Unicode.Scalar: Unicode.Scalar] = ["(": ")", "[": "]", "{": "}", "\"": "\"", "'": "'"]
    var open: [Unicode.Scalar] = []
    var previous: Unicode.Scalar = " "
    for scalar in text {
      if scalar == open.last {
        open.removeLast()
      } else if let closer = pairs[scalar], scalar != "'" || !previous.properties.isAlphabetic {
        open.append(closer)
      }
      previous = scalar
    }
    return String(scalars: open.reversed())
  }
}
