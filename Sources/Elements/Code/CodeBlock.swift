import FlipbookCore
import FlipbookLayout
import FlipbookNotation

/// Code at its final size, scrolled to its focus.
struct CodeBlock: PartedAppearance, Lettering {
  private struct Key: Hashable {
    let glyphs: ObjectIdentifier
    let lines: Range<Int>
    let lengths: [Double]
    let theme: CodeTheme
  }

  private static let layouts: LRUCache<Key, (layout: TokenLayout, glyphs: CodeGlyphs)> = LRUCache(budget: 500_000)

  let source: CodeSource
  let metrics: CodeSource.Metrics
  let layout: TokenLayout
  let title: TextBlock?
  /// Those that show.
  let lines: Range<Int>
  /// Of the layout, from the top left of the view.
  let offset: Point

  init(_ source: CodeSource, in proposal: Proposal) {
    let metrics = source.metrics(in: proposal)
    let key = Key(
      glyphs: ObjectIdentifier(source.glyphs), lines: source.lines,
      lengths: [metrics.size, metrics.lineHeight, metrics.baseline, metrics.gutter, Double(source.columns.lowerBound)],
      theme: source.theme)
    layout =
      Self.layouts.value(for: key, costing: 1000 + 10 * source.lines.count) {
        (Self.layout(of: source, metrics), source.glyphs)
      }.layout
    let rows = source.rowCount(metrics, in: proposal)
    let focus = source.focus ?? []
    let (first, last) = (focus.min() ?? 0, focus.max() ?? 0)
    let top = min(first, (first + last + 2 - rows) / 2).clamped(
      to: source.lines.lowerBound...(source.lines.upperBound - rows))
    self.source = source
    self.metrics = metrics
    title = source.title?.block(in: Proposal())
    lines = top..<top + rows
    offset =
      metrics.padding + Point(x: 0, y: metrics.barHeight - Double(top - source.lines.lowerBound) * metrics.lineHeight)
  }

  var scrolls: Bool { lines.count < source.lines.count }
  var stretches: Bool { true }
  var isTruncated: Bool { false }
  var breaksWord: Bool { false }
  var isBold: Bool { false }

  var words: String {
    lines.filter { source.focus?.isEmpty != false || source.focus?.contains($0) == true }
      .map { source.listing.lines[$0].text.trimmed }.joined(separator: "\n")
  }

  var digest: Digest {
    let ground = source.frame == .none ? .clear : source.theme.background
    var digest = layout.digest.adding(offset).adding(lines.count).adding(title?.digest ?? Digest())
      .adding(ground.red).adding(ground.green).adding(ground.blue).adding(ground.alpha)
    for line in source.focus?.sorted() ?? [] { digest = digest.adding(line) }
    return parts.digest(into: digest)
  }

  /// What has scrolled out of view is absent.
  var parts: [String: Rect] {
    source.parts.filter { $1.maxY > Double(lines.lowerBound) && $1.minY < Double(lines.upperBound) }
      .mapValues { Self.rect(ofCells: $0, source, metrics).offset(by: offset) }
  }

  private static func rect(ofCells cells: Rect, _ source: CodeSource, _ metrics: CodeSource.Metrics) -> Rect {
    Rect(
      x: metrics.gutter + (cells.minX - Double(source.columns.lowerBound)) * metrics.advance,
      y: (cells.minY - Double(source.lines.lowerBound)) * metrics.lineHeight, width: cells.width * metrics.advance,
      height: cells.height * metrics.lineHeight)
  }

  private static func layout(of source: CodeSource, _ metrics: CodeSource.Metrics) -> TokenLayout {
    let colors = Dictionary(uniqueKeysWithValues: SyntaxKind.allCases.map { ($0, source.theme[$0]) })
    let shapes = source.glyphs.tokens.mapValues { glyphs in
      TokenShape(glyphs.map { $0.placed(at: Point(x: 0, y: metrics.baseline), scale: metrics.size) })
    }
    var tokens: [TokenLayout.Token] = []
    func add(
      _ text: String, key: Digest, _ kind: TokenLayout.Token.Kind, _ syntax: SyntaxKind, line: Int, column: Int,
      width: Int
    ) {
      guard let shape = shapes[text] else { return }
      let frame = rect(
        ofCells: Rect(x: Double(column), y: Double(line), width: Double(width), height: 1), source, metrics)
      tokens.append(
        TokenLayout.Token(
          key: key.adding(text), kind: kind, line: line, frame: frame, color: colors[syntax], shape: shape))
    }
    for line in source.lines {
      for (place, digit) in String(line + 1).reversed().enumerated() where source.hasNumbers {
        add(
          String(digit), key: Digest().adding(line).adding(place), .label, .comment, line: line,
          column: source.columns.lowerBound - 3 - place, width: 1)
      }
      for token in source.listing.lines[line].tokens {
        add(
          token.text, key: Digest(), token.isWord && token.kind != .number ? .word : .mark, token.kind, line: line,
          column: token.column,
          width: token.width)
      }
    }
    return TokenLayout(tokens, source: source.listing.digest)
  }
}
