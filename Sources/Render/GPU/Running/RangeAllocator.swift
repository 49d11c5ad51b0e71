/// Hands out stretches of the heap, each from the first gap that fits it.
struct RangeAllocator {
  /// In words. Whole lines of memory are the quickest to read.
  private static var alignment: Int { 64 }

  /// In order, and none touches the next.
  private var gaps: [Range<Int>]
  /// The end of the furthest stretch so far.
  private(set) var peak: Int = 0

  init(_ range: Range<Int>) { gaps = [range] }

  static func rounded(_ count: Int) -> Int { (count + alignment - 1) & -alignment }

  mutating func take(_ wanted: Int) -> Range<Int>? {
    let count = Self.rounded(wanted)
    guard let index = gaps.firstIndex(where: { $0.count >= count }) else { return nil }
    let taken = gaps[index].prefix(count)
    if taken == gaps[index] { gaps.remove(at: index) } else { gaps[index].removeFirst(count) }
    peak = max(peak, taken.upperBound)
    return taken
  }

  mutating func giveBack(_ range: Range<Int>) {
    guard !range.isEmpty else { return }
    let first = gaps.prefix { $0.upperBound < range.lowerBound }.count
    let touching = gaps[first...].prefix { $0.lowerBound <= range.upperBound }
    let joined = touching.reduce(range) { min($0.lowerBound, $1.lowerBound)..<max($0.upperBound, $1.upperBound) }
    gaps.replaceSubrange(touching.indices, with: [joined])
  }
}
