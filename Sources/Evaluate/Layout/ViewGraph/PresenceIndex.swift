import FlipbookCore
import FlipbookExpression
import FlipbookScene

/// When each entry of a long list can be there, so that an event costs the entries that are, not all of them.
final class PresenceIndex: Sendable {
  /// Shorter lists are quicker to go through.
  static let leastEntries: Int = 32

  private let lifetimes: HullTree<Range<Int>>
  /// By the event that may bring an entry.
  private let arrivals: [(event: Int, place: Int)]

  /// A lifetime is the counts of events at which an entry can be there.
  init(_ lifetimes: [Range<Int>]) {
    self.lifetimes = HullTree(lifetimes) { $0.hull(with: $1) }
    arrivals = lifetimes.indices.filter { !lifetimes[$0].isEmpty }.map { (lifetimes[$0].lowerBound - 1, $0) }.sorted {
      $0.0 < $1.0
    }
  }

  /// In order.
  func indices(afterEventCount count: Int) -> [Int] { lifetimes.indices { $0.contains(count) } }

  /// The entries that this event or a later one may bring, earliest first.
  func arrivals(fromEvent index: Int) -> ArraySlice<(event: Int, place: Int)> {
    arrivals[arrivals.partitionIndex { $0.event >= index }...]
  }
}

/// Works out the counts of events outside which `show` and `if` leave nothing of a view.
struct LifetimeFinder {
  private let schedule: Schedule
  private let evaluation: Evaluation
  private let conditions: ConditionBounds

  init(_ schedule: Schedule, _ evaluation: Evaluation) {
    self.schedule = schedule
    self.evaluation = evaluation
    conditions = ConditionBounds(eventCount: schedule.events.count, like: evaluation)
  }

  func lifetime(of view: ViewTemplate, in scope: Scope) -> Range<Int> {
    let presence = view.presence
    guard view.comesAndGoes, presence.alternative == nil else { return 0..<Int.max }
    var counts = 0..<Int.max
    if let show = presence.show {
      // An error in the edges is left for the building of the view, which may never come to it.
      if show.keepsSpace.constant == .bool(false), let edges = try? show.edges(in: scope, evaluation) {
        counts = schedule.eventCounts(from: edges.appears, until: edges.leaves)
      }
    } else if case .views(let members) = view.content {
      counts = members.reduce(0..<0) { $0.hull(with: lifetime(of: $1, in: scope)) }
    }
    guard let condition = presence.condition, condition.dependencies == .state else { return counts }
    return counts.clamped(to: conditions.eventCounts(where: condition, in: scope))
  }
}

extension Range<Int> {
  fileprivate func hull(with other: Self) -> Self {
    isEmpty
      ? other : other.isEmpty ? self : Swift.min(lowerBound, other.lowerBound)..<Swift.max(upperBound, other.upperBound)
  }
}
