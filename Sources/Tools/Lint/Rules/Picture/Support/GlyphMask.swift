import FlipbookCore
import FlipbookRenderTree
import FlipbookScene

/// What a text really does to the pixels of one frame, through all that is around it and over it.
///
/// The frame is drawn with the glyphs black and with them white. Where the two differ is the ink, and the pixels next
/// to it are what it is read against, be that a gradient, a material, or its own stroke or shadow.
struct GlyphMask {
  struct Glyph {
    let box: Rect
    /// How much of it gets through: 0 if it is covered or clipped, and 1 if nothing fades it.
    let strength: Double
    fileprivate let core: [Int]
    fileprivate let rim: [Int]
  }

  /// WCAG's ratios.
  struct Contrast {
    /// The one that a quarter of the glyphs do not exceed.
    let overall: Double
    /// That of the worst word, if it is lower. A word is as good as its best letter.
    let least: Double
  }

  private static let mostPixels: Double = 500_000

  let glyphs: [Glyph]
  private let tree: RenderNode
  private let framing: RegionRenderer.Framing
  private let sampled: SampledFrames

  /// `boxes` are those of the glyphs to look at.
  init(of leaf: Digest, boxes: [Rect], in still: FrameGeometry, _ sampled: SampledFrames) throws {
    self.sampled = sampled
    let size = max(still.placements[leaf]?.fontSize ?? 0, 1e-3)
    let area = boxes.reduce(Rect.zero) { $0.union($1) }.inset(by: -size / 8 - 2 * still.backdropBlur)
      .intersection(sampled.bounds)
    tree = still.tree(near: area)
    // Even thin letters need pixels that they cover whole.
    let wanted = (size * sampled.canvas.scale).clamped(to: 40...96) / size
    let affordable = min((Self.mostPixels / area.area).squareRoot(), 4096 / max(area.width, area.height))
    let framing = RegionRenderer.Framing(area, scale: min(wanted, affordable))
    self.framing = framing
    guard !area.isEmpty else {
      glyphs = []
      return
    }
    let ground = sampled.canvas.background.over(.black)
    let dark = try sampled.regionRenderer.shoot(tree.recoloring(leaf, .black), framing, on: ground)
    let light = try sampled.regionRenderer.shoot(tree.recoloring(leaf, .white), framing, on: ground)
    glyphs = boxes.map { Self.glyph(in: $0, between: dark, and: light, framing) }
  }

  var strength: Double { glyphs.map(\.strength).max() ?? 0 }

  /// `sample` and `words` name glyphs by their boxes. `nil` if no glyph shows.
  /// What a transparent canvas will be laid over is unknown, so it gets the better of black and white.
  func contrast(of sample: [Rect], words: [[Rect]]) throws -> Contrast? {
    let background = sampled.canvas.background
    let least = max(0.04, 0.7 * strength)
    let shown = glyphs.filter { $0.strength >= least }
    guard !shown.isEmpty else { return nil }
    return try (background.alpha < 1 ? [Color.black, .white] : [.black]).compactMap { base -> Contrast? in
      let frame = try sampled.regionRenderer.shoot(tree, framing, on: background.over(base))
      var ratios: [Rect: Double] = [:]
      for glyph in shown {
        guard let ink = glyph.core.map({ Luminance.of($0, in: frame) }).quantile(0.5) else { continue }
        // Past the middle, so that a shadow on one side counts.
        ratios[glyph.box] = glyph.rim.map { Luminance.contrast(ink, Luminance.of($0, in: frame)) }.quantile(0.6)
      }
      let worstWord = words.compactMap { word in word.compactMap { ratios[$0] }.max() }.min()
      return (sample.compactMap { ratios[$0] }.quantile(0.25) ?? worstWord).map {
        Contrast(overall: $0, least: min($0, worstWord ?? $0))
      }
    }.max { $0.least < $1.least }
  }

  private static func glyph(in box: Rect, between dark: Frame, and light: Frame, _ framing: RegionRenderer.Framing)
    -> Glyph
  {
    let (columns, rows) = framing.pixels(of: box, margin: 2)
    var amounts: [Int] = []
    for row in rows {
      for column in columns {
        let at = 4 * (row * dark.width + column)
        func change(_ channel: Int) -> Int { abs(Int(light.pixels[at + channel]) - Int(dark.pixels[at + channel])) }
        amounts.append(max(change(0), change(1), change(2)))
      }
    }
    let peak = amounts.max() ?? 0
    let width = columns.count
    var core = [Int]()
    var rim = [Int]()
    for index in amounts.indices where peak > 0 {
      let x = index % width
      let y = index / width
      let pixel = (rows.lowerBound + y) * dark.width + columns.lowerBound + x
      func isInked(_ index: Int) -> Bool { amounts[index] * 50 > peak }
      if amounts[index] * 20 >= peak * 19 {
        core.append(pixel)
      } else if !isInked(index),
        (x > 0 && isInked(index - 1)) || (x + 1 < width && isInked(index + 1)) || (y > 0 && isInked(index - width))
          || (y + 1 < rows.count && isInked(index + width))
      {
        rim.append(pixel)
      }
    }
    return Glyph(box: box, strength: Double(peak) / 255, core: core, rim: rim)
  }
}
