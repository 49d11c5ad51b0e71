import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// The coverage of the glyphs that one thread has drawn on a `GlyphGrid`.
final class GlyphMasks {
  private struct Key: Hashable {
    let outline: Digest
    let size: Double
    /// The steps down from a whole pixel.
    let down: Int

    // swift-format-ignore: AlwaysUseLowerCamelCase, NoLeadingUnderscores
    func _rawHashValue(seed: Int) -> Int {
      Int(truncatingIfNeeded: scramble(outline.low ^ size.bitPattern ^ UInt64(truncatingIfNeeded: down)))
    }
  }

  private enum Slot {
    case unknown, clear
    case mask(CoverageAtlas.Mask)
  }

  private static let budget: Int = 8 << 20

  @exclusivity(unchecked) private var atlas: CoverageAtlas = CoverageAtlas()
  /// Where a key's slots begin, of which there is one for each step across.
  @exclusivity(unchecked) private var firstSlots: [Key: Int] = [:]
  @exclusivity(unchecked) private var slots: [Slot] = []
  private let rasterizer: Rasterizer

  init(rasterizer: Rasterizer) { self.rasterizer = rasterizer }

  func shape(of run: GlyphRun, on grid: GlyphGrid, visible: PixelRect, digest: Digest, cache: ContentCache) -> Shape? {
    if atlas.byteCount + slots.count * MemoryLayout<Slot>.stride > Self.budget {
      (atlas, firstSlots, slots) = (CoverageAtlas(), [:], [])
    }
    let glyphs = run.layout.glyphs
    let near = visible.blockAligned.outset(by: CoverageAtlas.largestSide / 2)
    let window = visible.blockAligned
    var placed = [CoverageAtlas.Mask]()
    placed.reserveCapacity(min(glyphs.count, 4096))
    for index in glyphs.indices {
      let place = grid.place(of: glyphs[index].origin)
      let (x, y) = (place.x >> 6, place.y >> 5)
      let (across, down) = (place.x & 63, place.y & 31)
      guard x >= near.minX, x < near.maxX, y >= near.minY, y < near.maxY else { continue }
      let key = Key(outline: glyphs[index].outline.digest, size: grid.size(of: glyphs[index].size), down: down)
      let slot = (firstSlots[key] ?? addSlots(for: key)) &+ across
      if case .unknown = slots[slot] {
        slots[slot] = rasterize(glyphs[index].outline, for: key, across: across, cache: cache)
      }
      guard case .mask(let mask) = slots[slot], case let moved = mask.moved(x: x, y: y), moved.bounds.overlaps(window)
      else { continue }
      placed.append(moved)
    }
    return Shape(placed, in: atlas, visible: visible, digest: digest)
  }

  @inline(never) private func addSlots(for key: Key) -> Int {
    let first = slots.count
    firstSlots[key] = first
    slots += repeatElement(.unknown, count: Int(GlyphGrid.steps.x))
    return first
  }

  @inline(never) private func rasterize(_ outline: Outline, for key: Key, across: Int, cache: ContentCache) -> Slot {
    let phase = (Vector(Double(across), Double(key.down)) / GlyphGrid.steps).point
    var glyph = PlacedGlyph(outline: outline, origin: phase, size: key.size)
    let box = glyph.placement.bounds(of: outline.bounds)
    // From a little beside column 0, a narrow glyph fits one block.
    let left = Int((box.minX - 1e-3).rounded(.down))
    glyph.origin.x -= Double(left)
    let side = CoverageAtlas.largestSide
    let visible = PixelRect(minX: 0, minY: -side / 2, maxX: side, maxY: side / 2)
    guard let flat = FlatOutline.find(glyph, stretch: 1, in: cache),
      let shape = Shape(flat.corners, under: glyph.placement, rule: .nonZero, visible: visible, digest: Digest())
    else { return .clear }
    let maxX = Int((box.maxX + 1e-3).rounded(.up)) - left
    return .mask(atlas.add(shape, maxX: maxX, by: rasterizer).moved(x: left, y: 0))
  }
}
