import FlipbookCore

/// How an option's text becomes a value.
package struct OptionType<Value: Sendable>: Sendable {
  /// Completes "expected ...".
  let expected: String
  let completion: Completion
  package let parse: @Sendable (String) -> Value?

  package init(expected: String, completion: Completion = .nothing, parse: @escaping @Sendable (String) -> Value?) {
    self.expected = expected
    self.completion = completion
    self.parse = parse
  }
}

extension OptionType<String> {
  package static var text: Self { Self(expected: "some text", completion: .files) { $0.isEmpty ? nil : $0 } }
}

extension OptionType<Int> {
  package static func integer(in range: ClosedRange<Int>) -> Self {
    Self(expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") { text in
      Int(text).flatMap { range.contains($0) ? $0 : nil }
    }
  }
}

extension OptionType<Double> {
  package static func positiveNumber(atMost limit: Double) -> Self {
    Self(expected: "a number above 0 and at most \(limit.plainText)") { text in
      number(text[...]).flatMap { $0 > 0 && $0 <= limit ? $0 : nil }
    }
  }
}

extension OptionType<Fraction> {
  package static var time: Self {
    Self(expected: "a time from 0 on, such as `1.5`, `1.5s`, `250ms` or `1/30`") { text in
      let (unit, perSecond) = text.hasSuffix("ms") ? ("ms", 1000.0) : text.hasSuffix("s") ? ("s", 1) : ("", 1)
      guard let amount = number(text.dropLast(unit.count)), (0...1e9).contains(amount / perSecond) else { return nil }
      return Fraction(approximating: amount / perSecond)
    }
  }

  package static var frameRate: Self {
    Self(expected: "a frame rate from 0.001 to 1000, such as `60`, `29.97` or `30000/1001`") { text in
      number(text[...]).flatMap { (0.001...1000).contains($0) ? Fraction(frameRate: $0) : nil }
    }
  }
}

extension OptionType<ClosedRange<Int>> {
  package static var frameRange: Self {
    Self(expected: "the first and last frame, counted from 0, such as `30..59`, or one frame's number") { text in
      let ends = text.split(separator: "..", omittingEmptySubsequences: false).map { Int($0) }
      guard (1...2).contains(ends.count), let first = ends[0], let last = ends[ends.count - 1], 0 <= first,
        first <= last
      else { return nil }
      return first...last
    }
  }
}

extension OptionType<(name: String, value: String)> {
  package static var assignment: Self {
    Self(expected: "`NAME=VALUE`") { text in
      let parts = text.unicodeScalars.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      return parts.count == 2 && !parts[0].isEmpty ? (String(parts[0]), String(parts[1])) : nil
    }
  }
}

extension OptionType where Value: CaseIterable & RawRepresentable<String> & SendableMetatype {
  package static var choice: Self {
    let names = Value.allCases.map(\.rawValue)
    return Self(expected: "one of " + names.map { "`\($0)`" }.joined(separator: ", "), completion: .words { names }) {
      Value(rawValue: $0)
    }
  }
}

/// A decimal or a ratio of two. `Double` alone would also take `nan`, `inf` and `0x10`.
private func number(_ text: Substring) -> Double? {
  guard text.allSatisfy("0123456789./+-eE".contains) else { return nil }
  let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false).map { Double($0) }
  guard let top = parts[0], let bottom = parts.count == 2 ? parts[1] : 1, (top / bottom).isFinite else { return nil }
  return top / bottom
}
