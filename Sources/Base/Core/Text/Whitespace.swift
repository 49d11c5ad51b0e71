extension [UInt8] {
  /// Turns CRLF and CR into LF.
  package mutating func makeLineEndsPlain() {
    guard var kept = firstIndex(of: 13) else { return }
    for index in kept..<count where self[index] != 13 || index + 1 == count || self[index + 1] != 10 {
      self[kept] = self[index] == 13 ? 10 : self[index]
      kept += 1
    }
    removeLast(count - kept)
  }
}

extension StringProtocol {
  package var trimmed: String {
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return "" }
    return String(self[...last].drop(while: \.isWhitespace))
  }
}
