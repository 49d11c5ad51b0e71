import FlipbookCore

/// An outline one em high, with its origin on the baseline and y downward, scaled to `size` and moved to `origin`.
package struct PlacedGlyph: Sendable {
  package var outline: Outline
  package var origin: Point
  package var size: Double

  package init(outline: Outline, origin: Point, size: Double) {
    self.outline = outline
    self.origin = origin
    self.size = size
  }
}

/// Glyphs that move as one. Copies share them, so text that only moves costs nothing for each glyph.
package struct GlyphRun: RandomAccessCollection, ExpressibleByArrayLiteral, Sendable {
  /// The glyphs relative to the run's origin, with what is worked out from them once.
  package final class Layout: Sendable {
    package let glyphs: [PlacedGlyph]
    package let digest: Digest
    /// Around the outlines' control points. It is not finite if any of them is not.
    package let bounds: Rect
    /// How far any outline reaches from its own origin, across or down.
    package let reach: Double
    /// Of the glyphs, without those that repeat the one before.
    package let sizes: [Double]
    package let hasEvenOddOutline: Bool

    init(_ glyphs: [PlacedGlyph]) {
      var hasher = Fingerprint()
      var low = SIMD2<Double>(repeating: .infinity)
      var high = -low
      var (reach, check, hasEvenOddOutline) = (SIMD2<Double>.zero, SIMD2<Double>.zero, false)
      var sizes = [Double]()
      for index in glyphs.indices {
        let (outline, origin, size) = (glyphs[index].outline, glyphs[index].origin, glyphs[index].size)
        hasher.add(outline.digest)
        hasher.add(origin)
        if size != sizes.last {
          sizes.append(size)
          hasher.add(tag: index, size)
        }
        let first = SIMD2(outline.bounds.minX, outline.bounds.minY) * size
        let last = SIMD2(outline.bounds.maxX, outline.bounds.maxY) * size
        let least = first.replacing(with: last, where: last .< first)
        let most = first.replacing(with: last, where: last .> first)
        let place = SIMD2(origin.x, origin.y)
        low.replace(with: place + least, where: place + least .< low)
        high.replace(with: place + most, where: place + most .> high)
        reach.replace(with: most, where: most .> reach)
        reach.replace(with: -least, where: -least .> reach)
        check += (place + first + last) * 0
        if case .evenOdd = outline.path.fillRule { hasEvenOddOutline = true }
      }
      self.glyphs = glyphs
      hasher.add(glyphs.count, sizes.count)
      digest = hasher.digest
      bounds = glyphs.isEmpty ? .zero : Rect(minX: low.x, minY: low.y, maxX: high.x + check.x, maxY: high.y + check.y)
      self.sizes = sizes
      self.reach = reach.max()
      self.hasEvenOddOutline = hasEvenOddOutline
    }
  }

  package let layout: Layout
  package var origin: Point

  package init(_ glyphs: [PlacedGlyph], at origin: Point = .zero) {
    layout = Layout(glyphs)
    self.origin = origin
  }

  package init(arrayLiteral glyphs: PlacedGlyph...) { self.init(glyphs) }

  package var startIndex: Int { 0 }
  package var endIndex: Int { layout.glyphs.count }

  /// In the node's space.
  package subscript(index: Int) -> PlacedGlyph {
    var glyph = layout.glyphs[index]
    glyph.origin = origin + glyph.origin
    return glyph
  }
}

extension Fingerprint {
  package mutating func add(_ run: GlyphRun) {
    add(run.layout.digest)
    add(run.origin)
  }
}
