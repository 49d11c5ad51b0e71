import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation
import FlipbookRenderTree
import FlipbookScene

struct Math: InPlaceBehavior, TaggingElement {
  struct Source: Sendable {
    let set: SetFormula
    let fontSize: Double
    let grid: Double?
    var fits: Bool = true
    /// In ems.
    var parts: [String: Rect] = [:]

    fileprivate func size(in proposal: Proposal) -> Double {
      guard fits, let room = proposal.width, set.formula.width * fontSize > room + 1e-6 else { return fontSize }
      return max(0, room) / set.formula.width
    }

    fileprivate func roundedUp(_ length: Double) -> Double {
      grid.map { (length * $0 - 1e-7).rounded(.up) / $0 + 0 } ?? length
    }
    fileprivate func baseline(in proposal: Proposal) -> Double { roundedUp(set.formula.ascent * size(in: proposal)) }
  }

  private struct Block: PartedAppearance, Lettering {
    let layout: TokenLayout
    let parts: [String: Rect]
    let words: String

    var digest: Digest { parts.digest(into: layout.digest) }
    var stretches: Bool { true }
    var isTruncated: Bool { false }
    var breaksWord: Bool { false }
    var isBold: Bool { false }
  }

  private static let formula: Parameter<String> = Parameter(
    "formula", .string, stage: .structure, "LaTeX as KaTeX reads it, in single quotes. It may have `${}` holes.",
    reading: .latex
  ) { latex, _ in try Formula.check(latex.text, isDisplay: true) }
  private static let tags: Parameter<Value?> = Parameter(
    "tags", .optional(.record), stage: .structure,
    "Tags for parts of it. Each is LaTeX to find, or `{text, occurrence}`.")
  private static let progress: Parameter<Double> = Parameter(
    "progress", .number(in: 0...1), default: "1", "Take it from 0 to 1 to write it on.")
  private static let fit: Parameter<Bool> = Parameter(
    "fit", .bool, default: "true", stage: .layout,
    "Whether it shrinks from the font's size to the width that it is offered.")

  var declaration: Declaration {
    Declaration(
      .view, "math", "An equation. When it changes, the symbols that stay glide to their new places.",
      example: #"{math: 'x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}', modifiers: [{font: {size: 24}}]}"#,
      parameters: [Self.formula, Self.tags, Self.progress, Self.fit], traits: [.showsText])
  }

  var tagParameter: any AnyParameter { Self.tags }
  var tagsParts: Bool { true }

  func textLength(_ arguments: Arguments) -> Int { arguments[Self.formula].utf8.count }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let set = try context.blaming(Self.formula) {
      try SetFormula.of(arguments[Self.formula], isDisplay: true, in: context)
    }
    var source = Source(
      set: set, fontSize: context.inherited.textSettings(emsAcross: 14).font.resolved.font.size, grid: context.grid,
      fits: arguments[Self.fit])
    try context.blaming(Self.tags) {
      guard let tags = arguments[Self.tags]?.record else { return }
      for (name, value) in zip(tags.names, tags.values) {
        let tag = try PartTag(name, value, takesLine: false)
        // Limits stand beside a sum in a fraction, and above and below it outside one.
        for isDisplay in [true, false] where source.parts[name] == nil {
          source.parts[name] = set.bounds(
            of: try .of(tag.text, isDisplay: isDisplay, in: context), occurrence: tag.occurrence)
        }
        if source.parts[name] == nil, context.isFixed(Self.formula, Self.tags) {
          throw PartTag.notFound(name, value, in: "formula")
        }
      }
    }
    return source
  }

  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    guard let source = box.node.content as? Source else { return .zero }
    let size = source.size(in: proposal)
    return Size(
      width: min(
        source.roundedUp(max(0, source.set.formula.width) * size), source.fits ? proposal.width ?? .infinity : .infinity
      ),
      height: source.baseline(in: proposal) + source.roundedUp(source.set.formula.descent * size))
  }

  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    (box.node.content as? Source).map { Baselines(first: $0.baseline(in: proposal), last: $0.baseline(in: proposal)) }
  }

  func appearance(of box: LayoutBox, in proposal: Proposal) -> (any Appearance)? {
    guard let source = box.node.content as? Source else { return nil }
    let (size, baseline) = (source.size(in: proposal), source.baseline(in: proposal))
    let map = Affine.scale(x: size, y: size).then(.translation(Point(x: 0, y: baseline)))
    return Block(
      layout: source.set.layout(size: size, baseline: baseline), parts: source.parts.mapValues(map.bounds),
      words: source.set.latex)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    try blend([WeightedContent(view, weight: 1, pull: 1)]) ?? .empty
  }

  func blend(_ contents: [WeightedContent]) throws -> RenderNode? {
    let layouts = contents.compactMap { own in
      (own.view.placed.appearance as? Block).map {
        TokenPainter.Content(layout: $0.layout, weight: own.weight, pull: own.pull)
      }
    }
    guard layouts.count == contents.count, let view = contents.last?.view else { return nil }
    var painter = TokenPainter(layouts, in: view)
    painter.arrival = .written
    painter.progress = view[Self.progress]
    return try painter.draw()
  }
}
