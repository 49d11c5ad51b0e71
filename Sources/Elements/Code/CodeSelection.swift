import FlipbookCore
import FlipbookExpression
import FlipbookNotation

// The lines and the tagged parts that a scene names. Lines count from 1 there, and from 0 here.
extension ClosedRange<Int> {
  /// From a line's number, or `[first, last]`.
  init(lines value: Value) throws(Diagnostic) {
    let ends = (value.list ?? [value]).map { $0.number.map { Int(saturating: $0.rounded()) } ?? 0 }
    guard let first = ends.first, let last = ends.last, ends.count <= 2, 1 <= first, first <= last else {
      throw Diagnostic(
        rule: "out-of-range", "`\(value.text.prefix(40))` is no line, and no range of lines",
        hint: "lines count from 1, and a range is `[first, last]`: `focus: [[2, 5], 8]` is lines 2 to 5, and 8")
    }
    self = (first - 1)...(last - 1)
  }
}

extension Listing {
  /// In columns and lines; `nil` if it is not among those that are `shown`.
  func cells(tagged name: String, _ value: Value, among shown: Range<Int>) throws(Diagnostic) -> Rect? {
    guard value.number == nil, value.list == nil else {
      return cells(of: Range(try ClosedRange(lines: value)).clamped(to: shown)) { _ in true }
    }
    let tag = try PartTag(name, value, takesLine: true)
    let wanted = Array(tag.text.trimmed)
    guard !wanted.isEmpty else { return nil }
    let range = tag.line.map { (($0 - 1)..<$0).clamped(to: shown) } ?? shown
    // Whole tokens come first, so that `in` is not found in `print`.
    for isWhole in [true, false] {
      var left = tag.occurrence
      for line in range where lines[line].text.utf8.firstRange(of: tag.text.trimmed.utf8) != nil {
        let characters = Array(lines[line].text)
        for found in characters.ranges(of: wanted) {
          func splitsWord(at place: Int) -> Bool {
            place > 0 && place < characters.count && characters[place - 1].isInWord && characters[place].isInWord
          }
          if !isWhole || !(splitsWord(at: found.lowerBound) || splitsWord(at: found.upperBound)) { left -= 1 }
          guard left == 0 else { continue }
          return cells(of: line..<line + 1) { token in found.overlaps(token.offset..<token.offset + token.text.count) }
        }
      }
    }
    return nil
  }

  private func cells(of range: Range<Int>, where isMeant: (Token) -> Bool) -> Rect? {
    let all = range.flatMap { line in
      lines[line].tokens.filter(isMeant).map {
        Rect(x: Double($0.column), y: Double(line), width: Double($0.width), height: 1)
      }
    }
    return all.isEmpty ? nil : all.reduce(.zero) { $0.union($1) }
  }
}
