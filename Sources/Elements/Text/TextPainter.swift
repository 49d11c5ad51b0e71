import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

/// Lowers a block of text to glyphs, whole or unit by unit.
struct TextPainter {
  /// A cluster, with the left end of its line's baseline, from the top left of the block.
  struct Piece {
    let cluster: ShapedText.Cluster
    let line: Int
    let origin: Point
    /// Its stretch of an underline or a strikethrough, along the line. It takes in such spaces after it.
    var underline: Range<Double>?
  }

  private enum TextPaint {
    case outline, fill
  }

  /// What the text inherits, looked up once for all its units.
  private struct Pen {
    let style: Style
    var stroke: (style: Style?, width: Double)?

    init(_ inherited: Inherited, _ view: ShownView) {
      style = inherited.foreground(on: view.canvas)
      stroke = inherited[TextStroke.key]
    }
  }

  private static let silhouettes: LRUCache<Digest, Path> = LRUCache(budget: 10_000)

  let block: TextBlock
  private let view: ShownView
  /// The top left of the block.
  let origin: Point
  /// By span, in place of its own style.
  var spanStyles: [Int: Style] = [:]
  /// In place of an inherited `textStroke`.
  var outline: (style: Style?, width: Double)?
  /// Takes each cluster elsewhere, given the middle of its baseline.
  var bend: ((Point) -> Affine)?

  init(_ block: TextBlock, view: ShownView) {
    self.block = block
    self.view = view
    origin = Rect(center: view.rect.center, size: block.size).origin
  }

  private var isEnlarged: Bool { hypot(view.painter.toCanvas.a, view.painter.toCanvas.b) > 1.5 }

  /// All outlines go beneath all fills, so that none covers a neighbouring letter.
  func draw() throws -> RenderNode {
    if block.isTruncated { view.painter.sceneContext.hasTruncatedText.store(true, ordering: .relaxed) }
    var pen = Pen(view.inherited, view)
    pen.stroke = outline ?? pen.stroke
    let inks: [TextPaint] = pen.stroke == nil ? [.fill] : [.outline, .fill]
    if let stagger = view.inherited[TextRenderer.key] {
      return .merging(try inks.flatMap { try draw($0, staggered: stagger) })
    }
    guard bend == nil else { return .merging(try inks.map { try draw(pieces[...], $0, shift: .zero, pen) }) }
    let runs = block.runs(areExact: isEnlarged) { self.runs(of: pieces[...], shift: .zero) }
    let nodes = try inks.map { try draw(runs, $0, pen) }
    if nodes.count == 1, case .glyphs = nodes[0] { return nodes[0] }
    return .merging(nodes)
  }

  /// Draws some stretches of `pieces` apart, and hands each to `change`.
  func draw(_ units: [ArraySlice<Piece>], change: (_ unit: Int, RenderNode) -> RenderNode) throws -> RenderNode {
    let pen = Pen(view.inherited, view)
    let inks: [TextPaint] = pen.stroke == nil ? [.fill] : [.outline, .fill]
    return RenderNode(
      grouping: try inks.flatMap { ink in
        try units.indices.map { change($0, try draw(units[$0], ink, shift: .zero, pen)) }
      })
  }

  /// Draws the letters of each range of spans as a view with these modifiers. It takes in some of the space on either side.
  func draw(_ units: [(spans: Range<Int>, scope: Scope)], with modifiers: [ElementTemplate]) throws -> RenderNode {
    let pieces = pieces
    return RenderNode(
      grouping: try units.flatMap { spans, scope in
        try Self.units(of: pieces.filter { spans.contains($0.cluster.span) }, by: .line).map { unit in
          let own = rect(of: unit)
          let wider = Rect(center: own.center, size: Size(width: own.width + 0.3 * own.height, height: own.height))
          return try view.painter.decorate(wider, with: modifiers, in: scope, inheriting: view.inherited) {
            shift, inherited in
            let pen = Pen(inherited, view)
            return RenderNode(
              grouping: try (pen.stroke == nil ? [.fill] : [.outline, .fill]).map {
                try draw(unit, $0, shift: shift, pen)
              })
          }
        }
      })
  }

  /// All clusters but spaces, in reading order.
  var pieces: [Piece] {
    var pieces = [Piece]()
    pieces.reserveCapacity(block.shaped.lines.reduce(0) { $0 + $1.clusters.count })
    let lines = block.paragraph.spans.map { ($0.isUnderlined ? 1 : 0) + ($0.isStruck ? 2 : 0) }
    for (index, line) in block.shaped.lines.enumerated() {
      let share = block.paragraph.settings.alignment ?? (line.isRightToLeft ? 1 : 0)
      let origin = Point(x: (block.size.width - line.width) * share, y: block.baselines[index])
      for (place, cluster) in line.clusters.enumerated() where !cluster.isSpace {
        var piece = Piece(cluster: cluster, line: index, origin: origin)
        if lines[cluster.span] != 0 {
          let covered =
            [cluster] + line.clusters[(place + 1)...].prefix { $0.isSpace && lines[$0.span] == lines[cluster.span] }
          piece.underline =
            covered.reduce(cluster.x) { min($0, $1.x) }..<covered.reduce(cluster.x) { max($0, $1.x + $1.advance) }
        }
        pieces.append(piece)
      }
    }
    return pieces
  }

  private func draw(_ ink: TextPaint, staggered stagger: TextRenderer.Stagger) throws -> [RenderNode] {
    func isChosen(_ piece: Piece) -> Bool {
      stagger.attribute == nil || block.paragraph.spans[piece.cluster.span].attribute == stagger.attribute
    }
    let pieces = pieces
    let chosen = pieces.filter(isChosen)
    let rest = pieces.filter { !isChosen($0) }
    let units = Self.units(of: chosen, by: stagger.unit)
    var inherited = view.inherited
    inherited[TextRenderer.key] = nil
    let chain = stagger.modifiers.flatMap { PaintChain($0, for: view.painter) }
    let pen = Pen(inherited, view)
    return try [draw(rest[...], ink, shift: .zero, pen).faded(to: stagger.progress)]
      + units.enumerated().map { index, unit in
        guard let modifiers = stagger.modifiers else {
          return try draw(unit, ink, shift: .zero, pen).faded(
            to: stagger.progress(ofUnit: index, count: units.count))
        }
        let rect = rect(of: unit)
        let scope = stagger.scope(ofUnit: index, count: units.count)
        if let chain { return try chain.decorate(rect, in: scope) { try draw(unit, ink, shift: $0, pen) } }
        return try view.painter.decorate(rect, with: modifiers, in: scope, inheriting: inherited) {
          try draw(unit, ink, shift: $0, Pen($1, view))
        }
      }
  }

  private static func units(of pieces: [Piece], by unit: TextRenderer.Unit) -> [ArraySlice<Piece>] {
    let starts = pieces.indices.filter { index in
      index == 0 || unit == .glyph || pieces[index - 1].line != pieces[index].line
        || (unit == .word && pieces[index - 1].cluster.word != pieces[index].cluster.word)
    }
    return zip(starts, starts.dropFirst() + [pieces.count]).map { pieces[$0..<$1] }
  }

  /// Its advance by its fonts' line height.
  private func rect(of unit: ArraySlice<Piece>) -> Rect {
    var low = SIMD2<Double>(repeating: .infinity)
    var high = SIMD2<Double>(repeating: -.infinity)
    for piece in unit {
      let left = piece.origin.x + piece.cluster.x
      let span = piece.cluster.span
      let top = SIMD2(left, piece.origin.y - block.paragraph.spans[span].ascent * block.scale)
      let bottom = SIMD2(
        left + piece.cluster.advance, piece.origin.y + block.paragraph.spans[span].descent * block.scale)
      (low, high) = (pointwiseMin(low, pointwiseMin(top, bottom)), pointwiseMax(high, pointwiseMax(top, bottom)))
    }
    return Rect(minX: low.x, minY: low.y, maxX: high.x, maxY: high.y).offset(by: origin)
  }

  private func draw(_ pieces: ArraySlice<Piece>, _ ink: TextPaint, shift: Point, _ pen: Pen) throws -> RenderNode {
    guard let bend else { return try draw(runs(of: pieces, shift: shift), ink, pen) }
    return RenderNode(
      grouping: try pieces.map { piece in
        let middle = origin + piece.origin + Point(x: piece.cluster.x + piece.cluster.advance / 2 + shift.x, y: 0)
        return try draw(runs(of: [piece], shift: shift), ink, pen).transformed(by: bend(middle))
      })
  }

  private func runs(of pieces: ArraySlice<Piece>, shift: Point) -> [TextBlock.Run] {
    var runs = [TextBlock.Run]()
    var rest = pieces
    let shaped = block.shaped
    // Letters on eighths of a pixel share their coverage far more often, but a zoom would magnify the error.
    let steps = isEnlarged ? 0 : 8 * (block.paragraph.grid ?? 0)
    while let first = rest.first {
      let run = rest.prefix { $0.cluster.span == first.cluster.span }
      rest = rest.dropFirst(run.count)
      var glyphs: [PlacedGlyph] = []
      var bitmaps: [(bitmap: Bitmap, rect: Rect)] = []
      glyphs.reserveCapacity(run.count)
      for piece in run {
        shaped.forEachGlyph(of: piece.cluster) { glyph in
          switch glyph {
          case .outline(let outline, let origin, let size):
            var place = piece.origin + origin
            if size * steps >= 64 { place.x = (place.x * steps + 0.500_001).rounded(.down) / steps }
            glyphs.append(PlacedGlyph(outline: outline, origin: place + shift, size: size))
          case .bitmap(let bitmap, let rect): bitmaps.append((bitmap, rect.offset(by: piece.origin + shift)))
          }
        }
      }
      if first.underline != nil { glyphs += underlines(of: run, shift: shift) }
      runs.append(TextBlock.Run(span: first.cluster.span, glyphs: GlyphRun(glyphs), bitmaps: bitmaps))
    }
    return runs
  }

  private func draw(_ runs: [TextBlock.Run], _ ink: TextPaint, _ pen: Pen) throws -> RenderNode {
    var nodes = [RenderNode]()
    for run in runs {
      if ink == .fill { for (bitmap, rect) in run.bitmaps { nodes.append(.image(bitmap, rect.offset(by: origin))) } }
      guard !run.glyphs.isEmpty else { continue }
      let style = spanStyles[run.span] ?? block.paragraph.spans[run.span].style ?? pen.style
      var glyphs = run.glyphs
      glyphs.origin = origin
      if ink == .fill {
        let node = RenderNode.glyphs(glyphs, try view.paint(style))
        if nodes.isEmpty, runs.count == 1 { return node }
        nodes.append(node)
      } else if let stroke = pen.stroke {
        var line = StrokeStyle(width: stroke.width)
        line.join = .round
        // An opaque fill hides the edges that lie inside a letter, where a variable font's strokes overlap.
        let isHollow = try view.paint(style).isOpaque != true
        if isHollow { line.cap = .round }
        let segments = glyphs.flatMap {
          (isHollow ? Self.silhouette(of: $0.outline) : $0.outline.path).transformed(
            by: Affine.scale(x: $0.size, y: $0.size).then(.translation($0.origin))
          ).segments
        }
        nodes.append(.stroke(Path(segments), line, try view.paint(stroke.style ?? style)))
      }
    }
    return RenderNode(grouping: nodes)
  }

  /// One for each line, as a glyph so that it is painted as the letters are. They overlap a little, and so leave no seam.
  private func underlines(of run: ArraySlice<Piece>, shift: Point) -> [PlacedGlyph] {
    Self.units(of: Array(run), by: .line).flatMap { line -> [PlacedGlyph] in
      let stretches = line.compactMap(\.underline)
      guard let piece = line.first, let left = stretches.map(\.lowerBound).min(),
        let right = stretches.map(\.upperBound).max(),
        case let size = block.paragraph.spans[piece.cluster.span].font.size * block.scale, size > 0
      else { return [] }
      let span = block.paragraph.spans[piece.cluster.span]
      return ((span.isUnderlined ? [0.11] : []) + (span.isStruck ? [-0.31] : [])).map { top in
        let bar = Path(Rect(x: -0.02, y: top, width: (right - left) / size + 0.04, height: 0.07))
        return PlacedGlyph(outline: Outline(bar), origin: piece.origin + shift + Point(x: left, y: 0), size: size)
      }
    }
  }

  private static func silhouette(of outline: Outline) -> Path {
    silhouettes.value(for: outline.digest) { outline.path.silhouette }
  }
}
