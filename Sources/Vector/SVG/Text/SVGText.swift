import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// The characters of a `<text>`, each with the element that styles it and the places that it is given.
struct SVGText {
  /// A `<text>`, a `<tspan>` or a `<textPath>`.
  struct Span {
    let element: SVGElement
    let font: Font
    /// Those around it, and then itself.
    let ancestors: [Int]
    /// How far its baseline lies below the line.
    let drop: Double
    /// The `<textPath>` that it is in.
    let guide: Int?
    var characters: Range<Int>
  }

  struct Character {
    let scalar: Unicode.Scalar
    let span: Int
    var x: Double?
    var y: Double?
    var shift: Point = .zero
    var degrees: Double = 0
  }

  let lowering: SVGLowering
  let context: SVGLowering.Context
  let isVertical: Bool
  private(set) var spans: [Span] = []
  private(set) var characters: [Character] = []

  init(_ element: SVGElement, _ lowering: SVGLowering, _ context: SVGLowering.Context) throws {
    (self.lowering, self.context) = (lowering, context)
    isVertical = element.style["writing-mode"].map { $0.hasPrefix("tb") || $0.hasPrefix("vertical") } ?? false
    try add(element, in: nil)
    while let last = characters.last, last.scalar == " ", !spans[last.span].element.style.keepsSpaces {
      characters.removeLast()
    }
    try lowering.spend(characters.count / 2)
    // Inner spans come later, and so overrule outer ones.
    for span in spans where span.element.name != "textPath" {
      let (own, range) = (span.element, span.characters.clamped(to: characters.indices))
      for (index, x) in zip(range, own.lengths("x")) { characters[index].x = x }
      for (index, y) in zip(range, own.lengths("y")) { characters[index].y = y }
      for (index, x) in zip(range, own.lengths("dx")) { characters[index].shift.x = x }
      for (index, y) in zip(range, own.lengths("dy")) { characters[index].shift.y = y }
      guard let turns = own.attributes["rotate"]?.numbers, !turns.isEmpty else { continue }
      for index in range { characters[index].degrees = turns[min(index - range.lowerBound, turns.count - 1)] }
    }
  }

  private mutating func add(_ own: SVGElement, in parent: Span?) throws {
    let (index, font, start) = (spans.count, lowering.font(of: own), characters.count)
    let outer = parent.map { $0.drop - baseline($0.element.style["dominant-baseline"], of: $0.font) } ?? 0
    let aligned = own.style["alignment-baseline"].flatMap { ["auto", "baseline"].contains($0) ? nil : $0 }
    let drop =
      outer + baseline(aligned ?? own.style["dominant-baseline"], of: font) - (parent == nil ? 0 : rise(of: own, font))
    let span = Span(
      element: own, font: font, ancestors: (parent?.ancestors ?? []) + [index], drop: drop,
      guide: own.name == "textPath" ? index : parent?.guide, characters: start..<start)
    spans.append(span)
    for child in own.children {
      let source = lowering.document[child]
      if source.isText {
        characters += own.style.shown(source.text, afterSpace: characters.last?.scalar ?? " " == " ").map {
          Character(scalar: $0, span: index)
        }
      } else if !source.isForeign,
        ["tspan", "a"].contains(source.name) || (source.name == "textPath" && own.name != "tspan" && span.guide == nil)
      {
        let inner = try lowering.element(at: child, in: own.style, viewport: own.viewport)
        if inner.isShown { try add(inner, in: span) }
      }
    }
    spans[index].characters = start..<characters.count
  }

  /// How far below that baseline the alphabetic one lies.
  private func baseline(_ name: String?, of font: Font) -> Double {
    let metrics = lowering.library.fonts.metrics(of: font)
    switch name ?? (isVertical ? "central" : "auto") {
    case "central": return (metrics.ascent - metrics.descent) / 2 * font.size
    case "hanging": return 0.8 * metrics.ascent * font.size
    case "mathematical": return metrics.ascent / 2 * font.size
    case "text-before-edge", "before-edge", "text-top": return metrics.ascent * font.size
    case "text-after-edge", "after-edge", "text-bottom", "ideographic": return -metrics.descent * font.size
    case "middle":
      let letter = lowering.library.fonts.outlines(of: TextRequest(spans: [.init(text: "x", font: font)])).first?.first
      return -(letter?.path.exactBounds.minY ?? 0) / 2
    default: return 0
    }
  }

  private func rise(of own: SVGElement, _ font: Font) -> Double {
    guard let value = own.style["baseline-shift"] else { return 0 }
    let metrics = lowering.library.fonts.metrics(of: font)
    let step = (metrics.ascent + metrics.descent) / 2 * font.size
    return ["super": step, "sub": -step][value] ?? value.quantity.flatMap { own.length($0, whole: font.size) } ?? 0
  }

  func drawn() throws -> SVGLowering.Drawn? {
    let glyphs = placedGlyphs()
    guard !glyphs.isEmpty else { return nil }
    func bounds(of glyphs: some Sequence<Glyph>) -> Rect {
      Rect(
        enclosing: glyphs.flatMap { glyph in
          let font = spans[glyph.span].font
          let metrics = lowering.library.fonts.metrics(of: font)
          return Rect(
            minX: 0, minY: -metrics.ascent * font.size, maxX: glyph.cluster.advance, maxY: metrics.descent * font.size
          )
          .corners.map(glyph.placement.apply)
        })
    }
    let whole = bounds(of: glyphs)
    let starts = glyphs.indices.filter { $0 == 0 || glyphs[$0].span != glyphs[$0 - 1].span }
    let layers: [VectorLayer] = try zip(starts, starts.dropFirst() + [glyphs.count]).map { start, end in
      let (run, span) = (glyphs[start..<end], spans[glyphs[start].span])
      func lines(_ kinds: [(name: String, top: Double)]) throws -> [VectorLayer] {
        try kinds.flatMap { name, top in
          try span.ancestors.map { spans[$0] }.filter { $0.element.style["text-decoration"]?.contains(name) == true }
            .map { owner in
              let size = owner.font.size
              let bars = run.flatMap {
                Path(Rect(x: 0, y: top * size, width: $0.cluster.advance, height: size / 20)).transformed(
                  by: $0.placement
                ).segments
              }
              return try lowering.painted(Path(bars), as: owner.element, bounds: whole, context)
            }
        }
      }
      let outline = Path(run.flatMap { $0.cluster.path.transformed(by: $0.placement).segments })
      let pictures =
        span.element.style.isVisible
        ? run.flatMap { glyph in glyph.cluster.pictures.map { $0.transformed(by: glyph.placement) } } : []
      let ascent = lowering.library.fonts.metrics(of: span.font).ascent
      let letters = try lowering.painted(outline, as: span.element, bounds: whole, context)
      let all =
        try lines([("underline", 0.075), ("overline", -ascent)]) + [letters] + pictures
        + lines([("line-through", -0.345)])
      guard !context.isClip else { return VectorLayer(grouping: all) }
      return span.ancestors.dropFirst().reversed().reduce(VectorLayer(grouping: all)) {
        lowering.named(
          $0.faded(to: spans[$1].element.style.opacity("opacity")), after: spans[$1].element, bounds: bounds(of: run))
      }
    }
    return SVGLowering.Drawn(layer: VectorLayer(grouping: layers), bounds: whole)
  }
}
