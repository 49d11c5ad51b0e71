/// Leads from one outline to any other. Contours are paired by their size and place, and the points of a pair by elastic
/// matching, so that corners go to corners and what the two share stays put.
package struct PathMorph: Sendable {
  private static let recent: LRUCache<Digest, PathMorph> = LRUCache(budget: 1000)

  private let commands: String
  private let pairs: [(from: Point, to: Point)]
  private let rules: (from: FillRule, to: FillRule)

  package init(from: Path, to: Path) {
    var commands = ""
    var pairs: [(from: Point, to: Point)] = []
    for (old, new) in Self.paired(SampledContour.all(of: from), SampledContour.all(of: to)) {
      let own = old.matched(with: new)
      commands += "M" + String(repeating: "L", count: own.count - 1) + (old.isClosed && new.isClosed ? "Z" : "")
      pairs += own
    }
    self.commands = commands
    self.pairs = pairs
    rules = (from.fillRule, to.fillRule)
  }

  package func path(at progress: Double) -> Path {
    Path(
      commands: commands, points: pairs.map { $0.from + ($0.to - $0.from) * progress },
      fillRule: progress < 0.5 ? rules.from : rules.to)
  }

  /// For small outlines, which come again in each frame of a change.
  package static func kept(from: Path, to: Path) -> PathMorph {
    recent.value(for: from.digest.adding(to.digest)) { PathMorph(from: from, to: to) }
  }

  /// Each leads from where those before it have got to. `morph` may keep what it has made.
  package static func mix(_ paths: [(path: Path, weight: Double)], morph: (Path, Path) -> PathMorph = PathMorph.init)
    -> Path
  {
    var (mixed, total) = (Path(), 0.0)
    for (path, weight) in paths where weight > 0 {
      mixed = total == 0 || mixed == path ? path : morph(mixed, path).path(at: weight / (total + weight))
      total += weight
    }
    return mixed
  }

  /// A contour without a partner grows from its own middle.
  private static func paired(_ olds: [SampledContour], _ news: [SampledContour]) -> [(SampledContour, SampledContour)] {
    // Holes stay holes only if both paths wind the same way round.
    let isMirrored = (olds.first?.area ?? 0) * (news.first?.area ?? 0) < 0 && olds[0].isClosed && news[0].isClosed
    var rest = isMirrored ? news.map(\.reversed) : news
    let found = olds.map { old in
      let alike = rest.indices.filter { rest[$0].area * old.area >= 0 || !old.isClosed || !rest[$0].isClosed }
      let nearest = alike.min { old.distance(to: rest[$0]) < old.distance(to: rest[$1]) }
      return (old, nearest.map { rest.remove(at: $0) } ?? old.collapsed)
    }
    return found + rest.map { ($0.collapsed, $0) }
  }
}
