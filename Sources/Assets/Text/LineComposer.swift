import FlipbookCore

/// Gives shaped text its size and tracking, and fills lines with it.
///
/// Nothing is shaped again at a break, and no advance is negative. So a line's width only grows as it fills, and any
/// limit between the widest line and the one asked for breaks the text in the same places.
struct LineComposer {
  typealias Cluster = UnbrokenText.Cluster

  let text: UnbrokenText
  let request: TextRequest
  /// Shapes a hyphen or an ellipsis.
  let shapeMark: (String, Font) -> UnbrokenText
  /// Of each span's font.
  private let sizes: [Double]
  private var glyphs: [ShapedText.Glyph]

  init(text: UnbrokenText, request: TextRequest, shapeMark: @escaping (String, Font) -> UnbrokenText) {
    self.text = text
    self.request = request
    self.shapeMark = shapeMark
    sizes = request.spans.map(\.font.size)
    glyphs = text.glyphs
  }

  mutating func compose() -> ShapedText {
    var limit = request.width ?? .infinity
    while true {
      // The slack forgives a caller whose arithmetic took a rounding error off a width that it measured.
      let result = compose(within: limit > 0 ? limit * (1 + 1e-9) : -.leastNonzeroMagnitude)
      let widest = result.lines.reduce(0) { max($0, $1.width) }
      // A cluster wider than the limit sets the text's width, which the other lines may then fill.
      guard limit > 0, widest > limit * (1 + 1e-9) else { return result }
      limit = widest
    }
  }

  private mutating func compose(within limit: Double) -> ShapedText {
    var lines = [ShapedText.Line]()
    var breaksWord = false
    for (index, paragraph) in text.paragraphs.enumerated() {
      var rest = paragraph.clusters[...]
      repeat {
        let (shown, next) = nextLine(of: rest, within: limit)
        if lines.count + 1 == request.lineLimit, next < rest.endIndex || index + 1 < text.paragraphs.count {
          lines.append(place(truncated(rest, of: paragraph, within: limit), in: paragraph))
          return ShapedText(lines: lines, glyphs: glyphs, isTruncated: true, breaksWord: breaksWord, source: text)
        }
        lines.append(place(shown, in: paragraph))
        rest = rest[next...]
        if case .never? = rest.first?.breakBefore { breaksWord = true }
      } while !rest.isEmpty
    }
    return ShapedText(lines: lines, glyphs: glyphs, isTruncated: false, breaksWord: breaksWord, source: text)
  }

  /// What the next line shows, and where the line after it starts.
  private mutating func nextLine(of clusters: ArraySlice<Cluster>, within limit: Double) -> (
    shown: [Cluster], next: Int
  ) {
    if limit == .infinity { return (Array(clusters), clusters.endIndex) }
    var pen = 0.0
    var inkEnd = clusters.startIndex
    var isEmpty = true
    var followsInk = false
    var lastBreak: (inkEnd: Int, hyphen: Cluster?, next: Int)?
    for index in clusters.indices {
      let cluster = clusters[index]
      if !isEmpty, cluster.breakBefore != .never {
        let hyphen = cluster.breakBefore == .withHyphen && followsInk ? mark("-", after: clusters[index - 1]) : nil
        if hyphen.map({ pen + advance(of: $0, at: pen) <= limit }) ?? true { lastBreak = (inkEnd, hyphen, index) }
      }
      pen += advance(of: cluster, at: pen)
      if cluster.isInvisible { continue }
      if pen > limit, !isEmpty, !cluster.hangs {
        let (end, hyphen, next) = lastBreak ?? (inkEnd, nil, index)
        return (clusters[..<end] + (hyphen.map { [$0] } ?? []), next)
      }
      isEmpty = false
      followsInk = !cluster.hangs
      if followsInk { inkEnd = index + 1 }
    }
    // Spaces that end a paragraph were put there on purpose, so they count if there is room.
    return (Array(pen <= limit ? clusters : clusters[..<inkEnd]), clusters.endIndex)
  }

  /// As many clusters as leave room for an ellipsis, and the ellipsis.
  private mutating func truncated(
    _ clusters: ArraySlice<Cluster>, of paragraph: UnbrokenText.Paragraph, within limit: Double
  )
    -> [Cluster]
  {
    var pen = 0.0
    var end = clusters.startIndex
    var ellipsis = mark(
      "…", after: clusters.first ?? Cluster(span: paragraph.span, level: 0, kind: .ink, breakBefore: .never))
    for index in clusters.indices {
      pen += advance(of: clusters[index], at: pen)
      if pen > limit { break }
      if clusters[index].isSpace || clusters[index].isInvisible { continue }
      let candidate = ellipsis?.span == clusters[index].span ? ellipsis : mark("…", after: clusters[index])
      // A later span may be smaller, and its ellipsis fit where this one does not.
      guard pen + (candidate.map { advance(of: $0, at: pen) } ?? 0) <= limit else { continue }
      end = index + 1
      ellipsis = candidate
      ellipsis?.word = clusters[index].word
    }
    ellipsis?.level = paragraph.isRightToLeft ? 1 : 0
    return clusters[..<end] + (ellipsis.map { [$0] } ?? [])
  }

  private mutating func mark(_ character: String, after neighbour: Cluster) -> Cluster? {
    let shaped = shapeMark(character, request.spans[neighbour.span].font)
    guard var mark = shaped.paragraphs.first?.clusters.first else { return nil }
    mark.glyphs = mark.glyphs.moved(by: glyphs.count)
    glyphs += shaped.glyphs
    mark.span = neighbour.span
    mark.word = neighbour.word
    mark.level = neighbour.level
    return mark
  }

  /// In points. A tab reaches to the next multiple of four spaces.
  private func advance(of cluster: Cluster, at pen: Double) -> Double {
    let tracking = cluster.kind == .joinedInk || cluster.isInvisible ? 0 : request.tracking
    let own = max(0, cluster.advance * sizes[cluster.span] + tracking)
    guard cluster.kind == .tab, own > 1e-100 else { return own }
    return max(0, ((pen / (4 * own) + 1e-6).rounded(.down) + 1) * 4 * own - pen)
  }

  private func place(_ clusters: [Cluster], in paragraph: UnbrokenText.Paragraph) -> ShapedText.Line {
    var placed = [ShapedText.Cluster]()
    placed.reserveCapacity(clusters.count)
    var width = 0.0
    for cluster in clusters where !cluster.isInvisible {
      let advance = advance(of: cluster, at: width)
      placed.append(
        ShapedText.Cluster(
          glyphs: cluster.glyphs, size: sizes[cluster.span], x: width, advance: advance, span: cluster.span,
          word: cluster.word, isSpace: cluster.isSpace, character: cluster.character))
      width += advance
    }
    if clusters.contains(where: { $0.level > 0 }) {
      var x = 0.0
      for index in visualOrder(ofLevels: clusters.filter { !$0.isInvisible }.map(\.level)) {
        placed[index].x = x
        x += placed[index].advance
      }
    }
    return ShapedText.Line(clusters: placed, width: width, isRightToLeft: paragraph.isRightToLeft)
  }
}

/// Rule L2 of Unicode's bidirectional algorithm: from the highest level down, reverse each stretch at or above it.
private func visualOrder(ofLevels levels: [UInt8]) -> [Int] {
  var order = Array(levels.indices)
  for level in stride(from: levels.max() ?? 0, to: 0, by: -1) {
    var start = 0
    while start < order.count {
      let end = order[start...].firstIndex { levels[$0] < level } ?? order.count
      order[start..<end].reverse()
      start = end + 1
    }
  }
  return order
}
