import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// The HTML in a `<foreignObject>`, as far as diagrams and design tools use it: lines of text, a background, or glass.
struct SVGLabel {
  private static let blocks: Set<String> = ["div", "p", "body", "html", "br"]
  private static let inlineStyles: [String: String] = [
    "b": "font-weight: bold", "strong": "font-weight: bold", "i": "font-style: italic", "em": "font-style: italic",
    "code": "font-family: monospace", "span": "", "a": "",
  ]
  /// Properties that would move or decorate a box.
  private static let boxProperties: [String] = [
    "margin", "padding", "border", "box-shadow", "background", "backdrop-filter", "transform", "position", "float",
    "justify-content", "align-items", "grid",
  ]

  private let lowering: SVGLowering
  private let rect: Rect
  private var backgrounds: [VectorLayer] = []
  private var paragraphs: [[(text: String, element: SVGElement)]] = [[]]

  init(_ element: SVGElement, _ lowering: SVGLowering) throws {
    self.lowering = lowering
    rect = Rect(
      origin: element.point("x", "y"),
      size: Size(width: element.length("width") ?? 0, height: element.length("height") ?? 0))
    if !rect.isEmpty { try addChildren(of: element) }
  }

  private mutating func addChildren(of parent: SVGElement) throws {
    for index in parent.children {
      let source = lowering.document[index]
      if source.isText {
        let follows = paragraphs.last?.last?.text.hasSuffix(" ") ?? true
        let text = String(scalars: parent.style.shown(source.text, afterSpace: follows))
        if !text.isEmpty { paragraphs[paragraphs.count - 1].append((text, parent)) }
        continue
      }
      let isBlock = Self.blocks.contains(source.name)
      guard let defaults = isBlock ? "" : Self.inlineStyles[source.name] else {
        if source.name != "style" { lowering.omit("foreignObject", at: index, "is HTML other than plain text") }
        continue
      }
      let outer = parent.style.child(
        MarkupDocument.Element(name: source.name, parent: parent.index), declarations: Declaration.all(in: defaults))
      let own = try lowering.element(at: index, in: outer, viewport: parent.viewport)
      guard own.isShown else { continue }
      try lowering.spend(1)
      try addBox(of: own)
      if isBlock { paragraphs.append([]) }
      try addChildren(of: own)
      if isBlock { paragraphs.append([]) }
    }
  }

  private mutating func addBox(of own: SVGElement) throws {
    for (name, value) in own.style.own.sorted(by: <) {
      var paint: Paint?
      if name == "backdrop-filter", let calls = value.calls, calls.count == 1, calls[0].name == "blur" {
        let sigma = calls[0].arguments.quantity.flatMap { own.length($0, whole: 0) } ?? 0
        paint = .backdrop(Backdrop(sigma: max(0, sigma), filter: .identity, tint: .clear))
      } else if name.hasPrefix("background"), let color = Color(css: value) {
        paint = .color(color)
      } else if Self.boxProperties.contains(where: name.hasPrefix),
        !["0", "0px", "none", "static", "relative"].contains(value)
      {
        lowering.omit("foreignObject", at: own.index, "is HTML with `\(name): \(value.prefix(40))`")
      }
      guard let paint else { continue }
      // A clip on HTML counts from the corner of its box.
      let box = VectorLayer.fill(Path(Rect(origin: .zero, size: rect.size)), .plain(paint))
      backgrounds.append(try lowering.clipped(box, bounds: nil, by: own).transformed(by: .translation(rect.origin)))
    }
  }

  func drawn() throws -> SVGLowering.Drawn? {
    var (layers, top) = (backgrounds, rect.minY)
    for var pieces in paragraphs {
      guard let last = pieces.last else { continue }
      if last.text.hasSuffix(" ") { pieces[pieces.count - 1].text.removeLast() }
      let (style, fonts) = (last.element.style, pieces.map { lowering.font(of: $0.element) })
      var request = TextRequest(spans: zip(pieces, fonts).map { TextRequest.Span(text: $0.text, font: $1) })
      if !["nowrap", "pre"].contains(style["white-space"]) { request.width = rect.width + 0.5 }
      let (metrics, size) = (lowering.library.fonts.metrics(of: fonts[0]), fonts[0].size)
      let given = style["line-height"]?.quantity.flatMap {
        $0.unit.isEmpty ? $0.value * size : last.element.length($0, whole: size)
      }
      let height = given ?? (metrics.ascent + metrics.descent + metrics.lineGap) * size
      for line in lowering.library.fonts.outlines(of: request) {
        try lowering.spend(line.count)
        let room = rect.width - line.reduce(0) { $0 + $1.advance }
        // The box was measured in its author's font, so text that is wider here stays centred on it.
        let share: Double = room < 0 ? 0.5 : ["center": 0.5, "right": 1, "end": 1][style["text-align"] ?? ""] ?? 0
        var pen = Point(x: rect.minX + room * share, y: top + (height + (metrics.ascent - metrics.descent) * size) / 2)
        for cluster in line {
          let paint = pieces[cluster.span].element.style.color("").map(VectorPaint.color) ?? .foreground(opacity: 1)
          layers.append(
            VectorLayer(grouping: [.fill(cluster.path, paint)] + cluster.pictures).transformed(by: .translation(pen)))
          pen.x += cluster.advance
        }
        top += height
      }
    }
    return layers.isEmpty ? nil : SVGLowering.Drawn(layer: .group(layers), bounds: rect)
  }
}
