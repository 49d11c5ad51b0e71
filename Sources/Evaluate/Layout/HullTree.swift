/// Finds the items of a long list that meet something, by way of the hulls of runs of neighbours.
///
/// A search costs about what it finds, as long as neighbours lie close together.
package struct HullTree<Hull: Sendable>: Sendable {
  private static var fanOut: Int { 16 }

  /// Each level spans groups of the one before, and the last is a single group.
  private var levels: [[Hull]]

  package init(_ items: [Hull], union: (Hull, Hull) -> Hull) {
    levels = [items]
    while let finer = levels.last, finer.count > Self.fanOut {
      levels.append(
        stride(from: 0, to: finer.count, by: Self.fanOut).map {
          finer[$0...].prefix(Self.fanOut).reduce(finer[$0], union)
        })
    }
  }

  /// Returns the indices of the items that meet a test, in order. `meets` must hold for a hull if it holds for anything in it.
  package func indices(where meets: (Hull) -> Bool) -> [Int] {
    levels.reversed().reduce([0]) { groups, level in
      groups.flatMap { level.indices.dropFirst($0 * Self.fanOut).prefix(Self.fanOut) }.filter { meets(level[$0]) }
    }
  }
}
