import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookRenderTree
import Synchronization

/// A paragraph broken into lines.
final class TextBlock: Appearance {
  /// What a stretch of one span draws, from the top left of the block.
  struct Run {
    let span: Int
    let glyphs: GlyphRun
    let bitmaps: [(bitmap: Bitmap, rect: Rect)]
  }

  let paragraph: Paragraph
  let shaped: ShapedText
  let scale: Double
  let size: Size
  /// From the top.
  let baselines: [Double]
  private let knownRuns: Mutex<(snapped: [Run]?, exact: [Run]?)> = Mutex((nil, nil))

  init(paragraph: Paragraph, shaped: ShapedText, scale: Double, size: Size, baselines: [Double]) {
    self.paragraph = paragraph
    self.shaped = shaped
    self.scale = scale
    self.size = size
    self.baselines = baselines
  }

  /// They are made once, for all the frames that show this layout.
  func runs(areExact: Bool, make: () -> [Run]) -> [Run] {
    knownRuns.withLock { known in
      let runs = (areExact ? known.exact : known.snapped) ?? make()
      if areExact { known.exact = runs } else { known.snapped = runs }
      return runs
    }
  }

  var stretches: Bool { false }

  var scaleInvariantKey: (digest: Digest, size: Double)? {
    let size = paragraph.spans[0].font.size * scale
    guard size > 1e-3 else { return nil }
    let words = paragraph.spans.reduce(Digest()) { $0.adding($1.text) }
    return (shaped.lines.reduce(words) { $0.adding($1.clusters.count) }, size)
  }

  var digest: Digest {
    var digest = paragraph.source.hashed(into: Digest()).adding(paragraph.settings.alignment ?? -1)
      .adding(paragraph.settings.language?.tag ?? "")
      .adding((paragraph.settings.isUnderlined ? 1 : 0) + (paragraph.settings.isStruck ? 2 : 0))
    for font in paragraph.spans.map(\.font) {
      digest = digest.adding(font.weight).adding(font.isItalic ? 1 : 0).adding(font.family ?? font.design.rawValue)
    }
    return zip(shaped.lines, baselines).reduce(digest) {
      $0.adding($1.0.clusters.count).adding($1.0.width).adding($1.1)
    }
  }
}
