import FlipbookAssets
import FlipbookCore

/// A formula as outlines. Lengths are in ems, from the left end of its first baseline.
package struct Formula: Sendable {
  /// A letter, an operator, a bracket or a bar.
  package struct Symbol: Sendable {
    /// The same wherever the symbol stands, and however large it is.
    package let key: Digest
    package var glyphs: [ShapedText.Glyph]
    /// Around its ink.
    package var frame: Rect
    /// `nil` for the foreground style.
    package let color: Color?
    let isBackground: Bool
    /// The baseline of its row, while a table is being set.
    var row: Double = 0

    init(key: Digest, glyphs: [ShapedText.Glyph], color: Color?, isBackground: Bool = false) {
      self.key = key
      self.glyphs = glyphs
      self.color = color
      self.isBackground = isBackground
      frame = glyphs.reduce(.zero) { $0.union($1.bounds) }
    }

    func moved(by shift: Point) -> Symbol {
      var moved = self
      moved.glyphs = glyphs.map { $0.placed(at: shift) }
      moved.frame = frame.offset(by: shift)
      return moved
    }
  }

  /// The backgrounds of boxes, and then the rest in the order in which one would write them.
  package private(set) var symbols: [Symbol] = []
  package private(set) var width: Double = 0
  package private(set) var ascent: Double = 0
  package private(set) var descent: Double = 0
  /// Characters that no font has.
  package private(set) var missing: [Unicode.Scalar] = []

  /// Throws what setting it would, apart from a wrong colour or a missing font.
  package static func check(_ latex: String, isDisplay: Bool) throws {
    _ = try KaTeX.boxes(of: latex, isDisplay: isDisplay)
  }

  /// In display style, sums and fractions are large. `namedColor` is asked before CSS's names are tried.
  package init(_ latex: String, isDisplay: Bool, fonts: FontLibrary, namedColor: @escaping (String) -> Color?) throws {
    let pieces = try KaTeX.boxes(of: latex, isDisplay: isDisplay).first("katex-html")?.children ?? []
    let setter = try MathSetter(fonts: fonts, namedColor: namedColor)
    var lines = [(box: MathBox(), ascent: 0.8, descent: 0.25, gap: 0.0)]
    for piece in pieces {
      guard !piece.has("newline") else {
        lines.append((MathBox(), 0.8, 0.25, 0.15 + (piece.length("margin-top") ?? 0)))
        continue
      }
      var line = lines.removeLast()
      let box = try setter.box(of: piece, in: MathStyle())
      if piece.has("tag"), box.width > 0 { line.box.width += 1.5 }
      line.box.append(box)
      let depth = -(piece.first("strut")?.length("vertical-align") ?? 0)
      line.ascent = max(line.ascent, (piece.first("strut")?.length("height") ?? 0) - depth)
      line.descent = max(line.descent, depth)
      lines.append(line)
    }
    width = lines.reduce(0) { max($0, $1.box.width) }
    ascent = lines[0].ascent
    descent = -ascent
    for line in lines {
      let baseline = descent + line.gap + line.ascent
      symbols += line.box.symbols.map { $0.moved(by: Point(x: (width - line.box.width) / 2, y: baseline)) }
      descent = baseline + line.descent
    }
    symbols = symbols.filter(\.isBackground) + symbols.filter { !$0.isBackground }
    missing = setter.missing
  }
}

extension ShapedText.Glyph {
  package var bounds: Rect {
    switch self {
    case .outline(let outline, let origin, let size):
      Affine.scale(x: size, y: size).bounds(of: outline.bounds).offset(by: origin)
    case .bitmap(_, let rect): rect
    }
  }
}
