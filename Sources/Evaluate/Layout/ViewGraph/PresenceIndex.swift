import FlipbookExpression
import FlipbookScene

/// When each entry of a long list can be there, so that an event costs the entries that are, not all of them.
struct PresenceIndex: Sendable {
  /// Shorter lists are quicker to go through.
  static let leastEntries: Int = 32
  private static let fanOut: Int = 16

  /// Counts of events. Each level spans groups of the one before, and the last is a single group.
  private var levels: [[Range<Int>]]

  init(_ stays: [Range<Int>]) {
    levels = [stays]
    while let finer = levels.last, finer.count > Self.fanOut {
      levels.append(
        stride(from: 0, to: finer.count, by: Self.fanOut).map { finer[$0...].prefix(Self.fanOut).hull })
    }
  }

  /// In order.
  func places(afterEventCount count: Int) -> [Int] {
    levels.reversed().reduce([0]) { groups, level in
      groups.flatMap { level.indices.dropFirst($0 * Self.fanOut).prefix(Self.fanOut) }
        .filter { level[$0].contains(count) }
    }
  }
}

extension ViewTemplate {
  /// The counts of events outside which its `show`, or those of all that it groups, leave nothing of it.
  func stay(in scope: Scope, of schedule: Schedule, _ evaluation: Evaluation) -> Range<Int> {
    guard hasEvents, presence.alternative == nil else { return 0..<Int.max }
    // A fault in the edges is left for the building of the view, which may never come to it.
    if let show = presence.show, show.keepsSpace.constant == .bool(false),
      let edges = try? show.edges(in: scope, evaluation)
    {
      return schedule.eventCounts(from: edges.appears, until: edges.leaves)
    }
    guard presence.show == nil, case .views(let members) = content else { return 0..<Int.max }
    return members.map { $0.stay(in: scope, of: schedule, evaluation) }.hull
  }
}

extension Sequence<Range<Int>> {
  fileprivate var hull: Range<Int> {
    (lazy.map(\.lowerBound).min() ?? 0)..<(lazy.map(\.upperBound).max() ?? 0)
  }
}
