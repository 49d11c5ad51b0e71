extension String {
  /// As one word for a POSIX shell, in which nothing is expanded.
  package var shellQuoted: String {
    let isPlain = unicodeScalars.allSatisfy {
      $0.isASCII && ($0.properties.isAlphabetic || "0123456789_-+=/.,:@%".unicodeScalars.contains($0))
    }
    guard isEmpty || !isPlain else { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }
}

extension [String] {
  package var shellLine: String { map(\.shellQuoted).joined(separator: " ") }
}
