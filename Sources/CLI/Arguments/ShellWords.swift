import FlipbookTerminal

extension OptionType<[String]> {
  /// Split at spaces, but not within single or double quotes. Nothing is expanded or run.
  static var words: Self {
    Self(expected: "words, with every quote closed, such as `'-metadata title=\"My film\"'`") { text in
      var words: [String] = []
      var word: String?
      var quote: Unicode.Scalar?
      for scalar in text.unicodeScalars {
        if scalar == quote {
          quote = nil
        } else if quote == nil, scalar == "'" || scalar == "\"" {
          quote = scalar
          word = word ?? ""
        } else if quote == nil, scalar.properties.isWhitespace {
          if let whole = word.take() { words.append(whole) }
        } else {
          word = (word ?? "") + String(scalar)
        }
      }
      return quote == nil ? words + (word.map { [$0] } ?? []) : nil
    }
  }
}
