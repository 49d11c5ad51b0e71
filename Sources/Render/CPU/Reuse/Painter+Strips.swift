import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Where the first draws of a list keep still and are costly, what they paint is cached in strips of rows. Where
/// they move but glass paints them again, the strips last for the frame.
extension Painter {
  private static var stripHeight: Int { 16 }
  /// What it costs to copy a pixel of a strip, in the units of `Draw.effort`, and a little more.
  private static var copyingEffort: Int { 4 }

  /// Overwrites the region with the still draws at the start of the list, if that pays, and returns how many they are.
  /// Those before `first` are covered there.
  func paintStill(_ draws: UnsafeBufferPointer<Draw>, from first: Int, onto target: Surface, in region: PixelRect)
    -> Int?
  {
    guard !isFillingCache, first < draws.count else { return nil }
    let rows = region.minY & -Self.stripHeight..<(region.maxY + Self.stripHeight - 1) & -Self.stripHeight
    let window = PixelRect(columns: -1 << 40..<1 << 40, rows: rows)
    var end = 0
    var effort = 0
    while end < draws.count, draws[end].isStill || draws[end].isBehindGlass || !draws[end].bounds.overlaps(window) {
      if end >= first { effort += draws[end].effort(in: region) }
      end += 1
    }
    guard effort >= Self.copyingEffort * region.area else { return nil }
    let still = UnsafeBufferPointer(rebasing: draws[..<end])
    for top in stride(from: rows.lowerBound, to: rows.upperBound, by: Self.stripHeight) {
      let band = PixelRect(columns: window.columns, rows: top..<top + Self.stripHeight)
      let part = region.intersection(band)
      guard let strip = strip(of: still, in: band) else {
        fillingCache { paint(still, onto: target, in: part, clearing: true) }
        continue
      }
      let shared = part.intersection(strip.bounds)
      if shared != part { clear(target, in: part) }
      copy(strip, to: target, in: shared)
    }
    return end
  }

  /// `nil` until it is asked for in two frames running, or if there is no room.
  private func strip(of draws: UnsafeBufferPointer<Draw>, in band: PixelRect) -> Surface? {
    var bounds = PixelRect.empty
    var isStill = true
    let digest = Digest(of: .strip) { hasher in
      for index in draws.indices where draws[index].bounds.overlaps(band) {
        hasher.add(draws[index].digest)
        bounds = bounds.union(draws[index].bounds.intersection(band))
        isStill = isStill && draws[index].isStill
      }
      hasher.add(bounds)
    }
    if let strip = strips[digest] { return strip.surface }
    guard !bounds.isEmpty else { return nil }
    let key = paintState.key(for: digest)
    var stored: StoredSurface? = cache.find(key)
    let surface: Surface
    if let stored {
      surface = stored.surface
    } else {
      if isStill {
        guard cache.admits(key, byteCount: Surface.byteCount(bounds, planes: 4)) else { return nil }
        stored = StoredSurface(bounds, planes: 4)
      }
      surface = stored?.surface ?? keptSurface(bounds)
      fillingCache { paint(draws, onto: surface, in: bounds, clearing: true) }
      if let stored { cache.keep(stored, for: key) }
    }
    strips[digest] = (surface, stored)
    return surface
  }

  /// What is painted meanwhile is kept as a whole, so no strips are kept of its parts.
  @inline(__always) func fillingCache(if isKept: Bool = true, _ body: () -> Void) {
    let before = isFillingCache
    isFillingCache = before || isKept
    body()
    isFillingCache = before
  }
}
