import FlipbookCore
import FlipbookLayout
import FlipbookMedia
import FlipbookRenderTree

/// Lowers a block of text to glyphs, whole or unit by unit.
struct TextPainter {
  /// A cluster, with the left end of its line's baseline.
  private struct Piece {
    let cluster: ShapedText.Cluster
    let line: Int
    let origin: Point
  }

  private enum Ink {
    case outline, fill
  }

  private let block: TextBlock
  private let view: ShownView
  private var pieces: [Piece] = []

  init(_ block: TextBlock, view: ShownView) {
    (self.block, self.view) = (block, view)
    let box = Rect(center: view.rect.center, size: block.size)
    for (index, line) in block.shaped.lines.enumerated() {
      let share = block.paragraph.settings.alignment ?? (line.isRightToLeft ? 1 : 0)
      let origin = box.origin + Point(x: (box.width - line.width) * share, y: block.baselines[index])
      pieces += line.clusters.lazy.filter { !$0.isSpace }.map { Piece(cluster: $0, line: index, origin: origin) }
    }
  }

  /// All outlines go beneath all fills, so that none covers a neighbouring letter.
  func draw() throws -> RenderNode {
    let inks: [Ink] = view.inherited[TextStroke.key] == nil ? [.fill] : [.outline, .fill]
    let nodes = try inks.flatMap { ink in
      try view.inherited[TextRenderer.key].map { try draw(ink, staggered: $0) } ?? [
        try draw(pieces, ink, shift: .zero, view.inherited)
      ]
    }
    return RenderNode(grouping: Self.merging(nodes))
  }

  private func draw(_ ink: Ink, staggered stagger: TextRenderer.Stagger) throws -> [RenderNode] {
    var (units, rest) = ([[Piece]](), [Piece]())
    for piece in pieces {
      if let wanted = stagger.attribute, block.paragraph.spans[piece.cluster.span].attribute != wanted {
        rest.append(piece)
      } else if let last = units.last?.last, stagger.unit != .glyph, last.line == piece.line,
        stagger.unit == .line || last.cluster.word == piece.cluster.word
      {
        units[units.count - 1].append(piece)
      } else {
        units.append([piece])
      }
    }
    var inherited = view.inherited
    inherited[TextRenderer.key] = nil
    return try [draw(rest, ink, shift: .zero, inherited).faded(to: stagger.progress)]
      + units.enumerated().map { index, unit in
        guard let modifiers = stagger.modifiers else {
          return try draw(unit, ink, shift: .zero, inherited).faded(
            to: stagger.progress(ofUnit: index, count: units.count))
        }
        return try view.presenter.decorate(
          rect(of: unit), with: modifiers, in: stagger.scope(ofUnit: index, count: units.count), inheriting: inherited
        ) { try draw(unit, ink, shift: $0, $1) }
      }
  }

  /// Its advance by its fonts' line height.
  private func rect(of unit: [Piece]) -> Rect {
    let corners = unit.flatMap { piece in
      let span = block.paragraph.spans[piece.cluster.span]
      return [
        piece.origin + Point(x: piece.cluster.x, y: -span.ascent * block.scale),
        piece.origin + Point(x: piece.cluster.x + piece.cluster.advance, y: span.descent * block.scale),
      ]
    }
    return Rect(enclosing: corners)
  }

  private func draw(_ pieces: [Piece], _ ink: Ink, shift: Point, _ inherited: Inherited) throws -> RenderNode {
    var (nodes, rest) = ([RenderNode](), pieces[...])
    while let first = rest.first {
      let run = rest.prefix { $0.cluster.span == first.cluster.span }
      rest = rest.dropFirst(run.count)
      var glyphs: [PlacedGlyph] = []
      for piece in run {
        for glyph in piece.cluster.glyphs {
          switch glyph {
          case .outline(let outline, let origin, let size):
            glyphs.append(PlacedGlyph(outline: outline, origin: piece.origin + origin + shift, size: size))
          case .bitmap(let bitmap, let rect):
            if ink == .fill { nodes.append(.image(bitmap, rect.offset(by: piece.origin + shift))) }
          }
        }
      }
      let style = block.paragraph.spans[first.cluster.span].style ?? inherited.foreground(on: view.canvas)
      guard !glyphs.isEmpty else { continue }
      if ink == .fill {
        nodes.append(.glyphs(glyphs, try view.paint(style)))
      } else if let stroke = inherited[TextStroke.key] {
        var line = StrokeStyle(width: stroke.width)
        line.join = .round
        let segments = glyphs.flatMap {
          $0.outline.path.transformed(by: Affine.scale(x: $0.size, y: $0.size).then(.translation($0.origin))).segments
        }
        nodes.append(.stroke(Path(segments), line, try view.paint(stroke.style ?? style)))
      }
    }
    return RenderNode(grouping: nodes)
  }

  /// Joins neighbours that are drawn alike, so that units which are in place give the very pixels of plain text.
  private static func merging(_ nodes: [RenderNode]) -> [RenderNode] {
    var (merged, bitmaps) = ([RenderNode](), [RenderNode]())
    for node in nodes.flatMap({ if case .group(let members) = $0 { members } else { [$0] } }) {
      switch (merged.popLast(), node) {
      case (.glyphs(var glyphs, let paint), .glyphs(let more, let next)) where paint == next:
        glyphs += more
        merged.append(.glyphs(glyphs, paint))
      case (.stroke(var path, let line, let paint), .stroke(let more, let nextLine, let next))
      where line == nextLine && paint == next:
        path.segments += more.segments
        merged.append(.stroke(path, line, paint))
      case (let last, .image):
        merged += last.map { [$0] } ?? []
        bitmaps.append(node)
      case (let last, _): merged += (last.map { [$0] } ?? []) + [node]
      }
    }
    return merged + bitmaps
  }
}
