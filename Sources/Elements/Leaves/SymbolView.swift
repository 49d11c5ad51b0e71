import FlipbookAssets
import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree
import FlipbookScene

struct SymbolView: InPlaceBehavior {
  private struct Icon: Appearance {
    let symbol: Symbol
    let side: Double
    let fontSize: Double
    let isReplaced: Bool

    var digest: Digest { symbol.outlines.reduce(Digest()) { $0.adding($1.digest) } }
    var stretches: Bool { true }
  }

  private static let name: Parameter<String> = Parameter(
    "name", .string, stage: .structure, "A Bootstrap Icons name, or a common SF Symbols name such as `star.fill`."
  ) { name, assets in _ = try assets.symbols.symbol(named: name.text) }

  var declaration: Declaration {
    Declaration(
      .view, "symbol", "An icon, sized by the font and coloured like text.",
      example: "{symbol: flame.fill, modifiers: [{font: {size: 64}}, {foregroundStyle: orange}]}",
      parameters: [Self.name], traits: [.showsText])
  }

  func content(_ arguments: Arguments, in context: BuildContext) throws -> (any Sendable)? {
    let settings = context.inherited[TextSettings.key]
    let size = settings.font.resolved.font.size
    let symbol = try context.blaming(Self.name) {
      try context.sceneContext.assets.symbols.symbol(named: arguments[Self.name])
    }
    return Icon(
      symbol: symbol, side: size * settings.imageScale, fontSize: size,
      isReplaced: context.inherited[ContentTransition.key] == .replace)
  }

  func spacing(of box: LayoutBox, at edge: Edge) -> Spacing { edge.axis == .vertical ? .symbol : .ordinary }

  /// Like a glyph, it has a little room around its ink.
  func size(of box: LayoutBox, in proposal: Proposal) -> Size {
    let side = ((box.node.content as? Icon)?.side ?? 0) * Self.roomPerSide
    return Size(width: side, height: side)
  }

  /// Its middle is level with the middle of capital letters.
  func baselines(of box: LayoutBox, in proposal: Proposal) -> Baselines? {
    let baseline = size(of: box, in: proposal).height / 2 + 0.36 * ((box.node.content as? Icon)?.fontSize ?? 0)
    return Baselines(first: baseline, last: baseline)
  }

  func draw(_ view: ShownView, children: [RenderNode]) throws -> RenderNode {
    guard let icon = view.placed.appearance as? Icon else { return .empty }
    // The rectangle's rounding must not change the icon's size, but its growth in flight must.
    let settled = view.placed.rects.drawn.size
    let shown = view.rect.size
    let side =
      icon.side
      * (settled.width > 0 && settled.height > 0 ? min(shown.width / settled.width, shown.height / settled.height) : 1)
    let origin = Rect(center: view.rect.center, size: Size(width: side, height: side)).origin
    let glyphs = icon.symbol.outlines.map { PlacedGlyph(outline: $0, origin: .zero, size: side) }
    return .glyphs(GlyphRun(glyphs, at: origin), try view.paint(view.foreground))
  }

  /// The old symbol is gone before the new one is half grown.
  func morph(_ contents: [WeightedContent]) throws -> [RenderNode]? {
    guard (contents.last?.view.placed.appearance as? Icon)?.isReplaced == true else { return nil }
    return try contents.map { content in
      let scale = max(0, 0.2 + 0.8 * content.pull)
      return try draw(content.view, children: []).transformed(
        by: Affine.scale(x: scale, y: scale).about(content.view.rect.center)
      )
      .faded(to: (2.5 * content.weight - 0.75).clamped(to: 0...1))
    }
  }

  private static let roomPerSide: Double = 1.15
}
