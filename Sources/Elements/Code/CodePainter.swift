import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws code, or the contents that it is changing between, in its frame.
struct CodePainter {
  private let contents: [(block: CodeBlock, weight: Double, pull: Double)]
  private let view: ShownView

  /// `nil` unless all are code.
  init?(_ weighted: [WeightedContent]) {
    contents = weighted.compactMap { own in
      (own.view.placed.appearance as? CodeBlock).map { ($0, own.weight, own.pull) }
    }
    guard contents.count == weighted.count, let last = weighted.last else { return nil }
    view = last.view
  }

  func draw(progress: Double) throws -> RenderNode {
    var painter = TokenPainter(
      contents.map { block, weight, pull in
        TokenPainter.Content(
          layout: block.layout, weight: weight, pull: pull, offset: block.offset,
          focus: block.source.focus?.isEmpty == false ? block.source.focus : nil)
      }, in: view)
    painter.progress = progress
    let scrolls = contents.contains(where: \.block.scrolls)
    if scrolls || (contents.count > 1 && contents.allSatisfy { $0.block.source.frame != .none }) {
      let (top, bottom) = (mean { $0.metrics.barHeight + $0.metrics.padding.y }, mean(\.metrics.padding.y))
      let rows = mean { Double($0.lines.count) * $0.metrics.lineHeight }
      // The margin spares the ink of letters that reach out of their columns.
      let margin = mean { $0.source.frame == .none ? $0.metrics.advance : 0 }
      painter.window = Rect(
        x: view.rect.minX - margin, y: view.rect.minY + top, width: view.rect.width + 2 * margin,
        height: scrolls ? rows : max(0, view.rect.height - top - bottom / 2))
    }
    let text = RenderNode(grouping: [try painter.draw(), caret(at: progress, from: painter.origin)])
    return RenderNode(grouping: try frame() + [painter.window.map { .clip(Path($0), text) } ?? text])
  }

  private func mean(_ value: (CodeBlock) -> Double) -> Double {
    let last = value(contents[contents.count - 1].block)
    return contents.reduce(last) { $0 + (value($1.block) - last) * $1.weight }
  }

  private func meanColor(_ color: (CodeTheme) -> Color) -> Color {
    Color(meanOf: contents.map { (color($0.block.source.theme), $0.weight) })
  }

  private func caret(at progress: Double, from origin: Point) -> RenderNode {
    let block = contents[contents.count - 1].block
    let (layout, typed) = (block.layout, Int(progress * Double(block.layout.length) + 1e-9))
    guard progress < 1, typed > 0 else { return .empty }
    let place = layout.starts.partitionIndex { $0 >= typed } - 1
    let (frame, count) = (layout.tokens[place].frame, max(1, layout.tokens[place].shape.glyphs.count))
    let x = frame.minX + frame.width * Double(typed - layout.starts[place]) / Double(count)
    let bar = Rect(
      x: x, y: frame.minY + 0.1 * frame.height, width: 0.1 * block.metrics.size, height: 0.8 * frame.height)
    return .fill(Path(bar.offset(by: origin)), .color(block.source.theme[.function]))
  }

  private func frame() throws -> [RenderNode] {
    let presence = mean { $0.source.frame == .none ? 0 : 1 }
    guard presence > 0 else { return [] }
    let (rect, size) = (view.rect, mean(\.metrics.size))
    let width = max(1 / view.canvas.scale, size / 24)
    let line = Paint.color(meanColor { $0[.text] }.opacity(0.13 * presence))
    var nodes: [RenderNode] = [
      .fill(
        Path(rect, cornerRadius: 0.6 * size, style: .continuous), .color(meanColor(\.background).opacity(presence))),
      .stroke(
        Path(rect.inset(by: width / 2), cornerRadius: 0.6 * size - width / 2, style: .continuous),
        StrokeStyle(width: width), line),
    ]
    let (height, bar) = (mean(\.metrics.barHeight), mean { $0.source.frame == .window ? 1 : 0 })
    guard bar > 0 else { return nodes }
    nodes.append(
      .fill(
        Path(
          Rect(
            x: rect.minX + width, y: rect.minY + height - width, width: max(0, rect.width - 2 * width), height: width)),
        line))
    for (place, hex) in [0xF2665E, 0xF5BD45, 0x4DC45C].enumerated() {
      let center = rect.origin + Point(x: size * (1.25 + 0.9 * Double(place)), y: height / 2)
      nodes.append(
        .fill(
          Path(ellipseIn: Rect(center: center, size: Size(width: 0.56 * size, height: 0.56 * size))),
          .color(Color(hex: hex, alpha: bar))))
    }
    let middle = Point(x: rect.center.x, y: rect.minY + height / 2)
    for (place, content) in contents.enumerated() {
      guard let title = content.block.title,
        !contents[(place + 1)...].contains(where: { $0.block.title?.words == title.words })
      else { continue }
      var painter = TextPainter(title, view: view.moved(to: Rect(center: middle, size: title.size)))
      painter.spanStyles = [0: .color(meanColor { $0[.comment] })]
      let scale = size / max(content.block.source.fontSize, 1e-9)
      let share = mean { $0.title?.words == title.words ? 1 : 0 }
      nodes.append(try painter.draw().transformed(by: Affine.scale(x: scale, y: scale).about(middle)).faded(to: share))
    }
    return nodes
  }
}
