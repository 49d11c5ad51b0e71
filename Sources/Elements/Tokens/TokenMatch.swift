import FlipbookCore

/// Which tokens of one layout carry on as which of the next.
///
/// Whole lines are paired first, also past each other. Between the lines that stay, those that are most alike share their
/// tokens, and then the words that are left are paired across lines.
struct TokenMatch {
  /// Pairing takes time and memory with the square of the differences, and nobody follows so many.
  private static let mostDifferences: Int = 3000

  private let old: [TokenLayout.Token]
  private let new: [TokenLayout.Token]
  /// For each new token, the old one that it continues.
  private(set) var sources: [Int?]

  init(from before: TokenLayout, to after: TokenLayout) {
    old = before.tokens
    new = after.tokens
    sources = before.digest == after.digest ? Array(new.indices) : Array(repeating: nil, count: new.count)
    guard before.digest != after.digest else { return }
    let labels = Dictionary(old.indices.filter { old[$0].kind == .label }.map { (old[$0].key, $0) }) { first, _ in first
    }
    for place in new.indices where new[place].kind == .label { sources[place] = labels[new[place].key] }

    var (olds, news) = (Self.lines(of: old), Self.lines(of: new))
    if before.source != nil, before.source == after.source {
      let numbered = Dictionary(uniqueKeysWithValues: olds.map { (old[$0[0]].line, $0) })
      for line in news {
        for (source, place) in zip(numbered[new[line[0]].line] ?? [], line) { sources[place] = source }
      }
      return
    }
    func keys(_ lines: [[Int]], _ tokens: [TokenLayout.Token]) -> [Digest] {
      lines.map { $0.reduce(Digest()) { $0.adding(tokens[$1].key) } }
    }
    let (kept, moved) = Self.shared(keys(olds, old), keys(news, new))
    // A lone bracket that flew in from far away would only distract.
    for (from, to) in kept + moved.filter({ news[$0.new].contains { new[$0].kind == .word } && news[$0.new].count > 1 })
    {
      for (source, place) in zip(olds[from], news[to]) { sources[place] = source }
      (olds[from], news[to]) = ([], [])
    }
    for (start, end) in zip([(old: -1, new: -1)] + kept, kept + [(old: olds.count, new: news.count)]) {
      pair(
        lines: olds[(start.old + 1)..<end.old].filter { !$0.isEmpty },
        news[(start.new + 1)..<end.new].filter { !$0.isEmpty })
    }
  }

  private mutating func pair(lines olds: [[Int]], _ news: [[Int]]) {
    for (from, to) in alike(olds, news) { pair(olds[from], news[to]) }
    let taken = Set(news.joined().compactMap { sources[$0] })
    pair(olds.joined().filter { !taken.contains($0) }, news.joined().filter { sources[$0] == nil })
  }

  /// The lines, in order, that have the most in common. Two are alike if half of the shorter is in the other.
  private func alike(_ olds: [[Int]], _ news: [[Int]]) -> [(old: Int, new: Int)] {
    guard olds.count * news.count <= Self.mostDifferences, olds.count + news.count > 2 else { return [] }
    let keys = (old: olds.map { Set($0.map { old[$0].key }) }, new: news.map { Set($0.map { new[$0].key }) })
    var best = Array(repeating: Array(repeating: 0, count: news.count + 1), count: olds.count + 1)
    for from in olds.indices.reversed() {
      for to in news.indices.reversed() {
        let shared = keys.old[from].count(where: keys.new[to].contains)
        let gain = 2 * shared > min(keys.old[from].count, keys.new[to].count) ? shared : 0
        best[from][to] = max(best[from + 1][to], best[from][to + 1], best[from + 1][to + 1] + gain)
      }
    }
    var (from, to, pairs) = (0, 0, [(old: Int, new: Int)]())
    while best[from][to] > 0 {
      let isSkipped = (old: best[from + 1][to] == best[from][to], new: best[from][to + 1] == best[from][to])
      if !isSkipped.old, !isSkipped.new { pairs.append((from, to)) }
      if isSkipped.old || !isSkipped.new { from += 1 }
      if !isSkipped.old { to += 1 }
    }
    return pairs
  }

  private mutating func pair(_ olds: [Int], _ news: [Int]) {
    guard !olds.isEmpty, !news.isEmpty else { return }
    let (kept, moved) = Self.shared(olds.map { old[$0].key }, news.map { new[$0].key })
    let pairs = (kept + moved).map { (old: olds[$0.old], new: news[$0.new]) }
    func lines(_ pair: (old: Int, new: Int)) -> SIMD2<Int> { SIMD2(old[pair.old].line, new[pair.new].line) }
    let linked = Set(pairs.filter { new[$0.new].kind == .word }.map(lines))
    for (rank, pair) in pairs.enumerated()
    where new[pair.new].kind == .word || (rank < kept.count && linked.contains(lines(pair))) {
      sources[pair.new] = pair.old
    }
  }

  private static func lines(of tokens: [TokenLayout.Token]) -> [[Int]] {
    var lines: [[Int]] = []
    for place in tokens.indices where tokens[place].kind != .label {
      if lines.last.map({ tokens[$0[0]].line }) == tokens[place].line {
        lines[lines.count - 1].append(place)
      } else {
        lines.append([place])
      }
    }
    return lines
  }

  /// As `sharedItems`, after setting aside the ends that agree and what only one side has.
  private static func shared(_ old: [Digest], _ new: [Digest]) -> (
    kept: [(old: Int, new: Int)], moved: [(old: Int, new: Int)]
  ) {
    let head = zip(old, new).prefix { $0 == $1 }.count
    let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
    let (inOld, inNew) = (Set(old[head..<old.count - tail]), Set(new[head..<new.count - tail]))
    let olds = (head..<old.count - tail).filter { inNew.contains(old[$0]) }
    let news = (head..<new.count - tail).filter { inOld.contains(new[$0]) }
    let keys = (old: olds.map { old[$0] }, new: news.map { new[$0] })
    // Long lists are paired in stretches that face each other.
    let parts = (olds.count + news.count) / mostDifferences + 1
    var (kept, moved) = ((0..<head).map { (old: $0, new: $0) }, [(old: Int, new: Int)]())
    for part in 0..<parts {
      let (from, to) = (
        part * olds.count / parts..<(part + 1) * olds.count / parts,
        part * news.count / parts..<(part + 1) * news.count / parts
      )
      let found = sharedItems(Array(keys.old[from]), Array(keys.new[to]))
      func places(_ pair: (old: Int, new: Int)) -> (old: Int, new: Int) {
        (olds[from.lowerBound + pair.old], news[to.lowerBound + pair.new])
      }
      kept += found.kept.map(places)
      moved += found.moved.map(places)
    }
    return (kept + (0..<tail).map { (old.count - tail + $0, new.count - tail + $0) }, moved)
  }
}
