import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookNotation

/// A formula in one scene's fonts and colours.
final class SetFormula: Sendable {
  private struct Key: Hashable {
    let latex: String
    let isDisplay: Bool
    let scheme: ColorScheme
    let fonts: ObjectIdentifier
  }

  /// The maths font's small letters are as high as those of text at this many times the size.
  static let scaleInText: Double = 1.21
  private static let recent: LRUCache<Key, SetFormula> = LRUCache(budget: 200_000)

  let latex: String
  let formula: Formula
  /// Held so that its address in the key stays its own.
  private let fonts: FontLibrary
  private let layouts: LRUCache<SIMD2<Double>, TokenLayout> = LRUCache(budget: 4)

  static func of(_ latex: String, isDisplay: Bool, in context: BuildContext) throws -> SetFormula {
    let (fonts, scheme) = (context.sceneContext.assets.fonts, context.sceneContext.canvas.colorScheme)
    let key = Key(latex: latex, isDisplay: isDisplay, scheme: scheme, fonts: ObjectIdentifier(fonts))
    let set = try recent.value(for: key, costing: 100 + latex.utf8.count) {
      let formula = try Formula(latex, isDisplay: isDisplay, fonts: fonts) {
        (try? Value.string($0).converted(to: .color, in: scheme))?.color
      }
      return SetFormula(latex: latex, formula: formula, fonts: fonts)
    }
    context.warn(ofMissing: set.formula.missing, at: context.template?.span)
    return set
  }

  private init(latex: String, formula: Formula, fonts: FontLibrary) {
    self.latex = latex
    self.formula = formula
    self.fonts = fonts
  }

  func layout(size: Double, baseline: Double) -> TokenLayout {
    layouts.value(for: SIMD2(size, baseline)) {
      let map = Affine.scale(x: size, y: size).then(.translation(Point(x: 0, y: baseline)))
      return TokenLayout(
        formula.symbols.map { symbol in
          let shape = TokenShape(symbol.glyphs.map { $0.placed(at: -symbol.frame.origin * size, scale: size) })
          return TokenLayout.Token(
            key: symbol.key, kind: .word, line: 0, frame: map.bounds(of: symbol.frame), color: symbol.color,
            shape: shape)
        })
    }
  }

  /// Around a place where the symbols of `part` follow each other, in ems.
  func bounds(of part: SetFormula, occurrence: Int) -> Rect? {
    guard !part.formula.symbols.isEmpty else { return nil }
    return formula.symbols.map(\.key).ranges(of: part.formula.symbols.map(\.key)).dropFirst(occurrence - 1).first.map {
      found in
      formula.symbols[found].reduce(.zero) { $0.union($1.frame) }
    }
  }

  /// For a line of text: one for each colour, all at one place.
  func spans(like model: TextSpan, font: FontChoice) -> [TextSpan] {
    let colors = formula.symbols.isEmpty ? [nil] : formula.symbols.map(\.color).withoutRepeats
    return colors.indices.map { place in
      let isLast = place == colors.count - 1
      var span = TextSpan(
        isLast ? latex : "", font: font, style: colors[place].map(Style.color) ?? model.style,
        attribute: model.attribute, fonts: fonts)
      let glyphs = formula.symbols.filter { $0.color == colors[place] }.flatMap(\.glyphs)
      span.drawing = InlineDrawing(
        glyphs: glyphs.map { $0.placed(at: .zero, scale: Self.scaleInText) },
        advance: isLast ? formula.width * Self.scaleInText : 0,
        digest: Digest().adding(latex).adding(place))
      // The least height of a formula is meant for one that stands alone, and would push lines apart.
      let ink = formula.symbols.reduce(Rect.zero) { $0.union($1.frame) }
      let em = span.font.size * Self.scaleInText
      span.ascent = max(span.ascent, (0.05 - ink.minY) * em - 0.1 * span.ascent)
      span.descent = max(span.descent, ink.maxY * em - 0.3 * span.descent)
      return span
    }
  }
}
