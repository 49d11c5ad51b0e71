extension RandomAccessCollection {
  /// The first index whose element passes a test that all later elements pass too; `endIndex` if none does.
  package func partitionIndex(where passes: (Element) -> Bool) -> Index {
    var low = startIndex
    var remaining = count
    while remaining > 0 {
      let middle = index(low, offsetBy: remaining / 2)
      if passes(self[middle]) {
        remaining /= 2
      } else {
        low = index(after: middle)
        remaining -= remaining / 2 + 1
      }
    }
    return low
  }

  /// The middles of equal parts, or all elements if there are few.
  package func spread(atMost limit: Int) -> [Element] {
    guard count > limit else { return Array(self) }
    return (0..<limit).map { self[index(startIndex, offsetBy: (2 * $0 + 1) * count / (2 * limit))] }
  }
}

extension Sequence where Element: Hashable {
  /// In order, each at its first place.
  package var withoutRepeats: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}

extension String {
  package init(scalars: some Sequence<Unicode.Scalar>) {
    self.init(String.UnicodeScalarView(scalars))
  }
}
