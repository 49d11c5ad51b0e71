/// One of the parts into which a job is cut, counted from 1.
package struct Shard: Hashable, Sendable, CustomStringConvertible {
  package static let counts: ClosedRange<Int> = 1...100_000

  package let number: Int
  package let count: Int

  package init?(_ number: Int, of count: Int) {
    guard Self.counts.contains(count), (1...count).contains(number) else { return nil }
    self.number = number
    self.count = count
  }

  /// Reads `3/8`, or `3-of-8` with that separator.
  package init?(_ text: some StringProtocol, separator: String = "/") {
    let parts = String(text).split(separator: separator, omittingEmptySubsequences: false).map { Int($0) }
    guard parts.count == 2, let number = parts[0], let count = parts[1] else { return nil }
    self.init(number, of: count)
  }

  package static func all(of count: Int) -> [Shard] { (0..<count).compactMap { Shard($0 + 1, of: count) } }

  package var description: String { "\(number)/\(count)" }
  /// For files.
  package var name: String { "\(number)-of-\(count)" }

  /// The shares follow each other and differ in length by one at most, so some are empty if there are too many.
  package func share(of whole: Range<Int>) -> Range<Int> {
    func edge(_ number: Int) -> Int { whole.lowerBound + (number * whole.count + count - 1) / count }
    return edge(number - 1)..<edge(number)
  }
}
