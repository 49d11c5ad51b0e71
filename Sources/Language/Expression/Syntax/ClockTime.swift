extension Double {
  /// The seconds in `1:30.5` or `1:02:03`. What follows a colon has two digits and is below 60, so `16:9` is no time.
  package init?(clockTime text: String) {
    guard text.utf8.allSatisfy("0123456789:.".utf8.contains) else { return nil }
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Double($0) }
    guard (2...3).contains(parts.count), numbers.count == parts.count, numbers[0] < 1e9,
      parts.dropLast().allSatisfy({ !$0.contains(".") }), numbers.dropFirst().allSatisfy({ $0 < 60 }),
      parts.dropFirst().allSatisfy({ $0.prefix { $0 != "." }.count == 2 })
    else { return nil }
    self = numbers.reduce(0) { $0 * 60 + $1 }
  }
}
