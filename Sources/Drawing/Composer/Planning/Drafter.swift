import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

/// Plans pictures for a back end that paints them elsewhere. Its shapes keep their edges.
package final class Drafter {
  private let cache: ContentCache
  private let kit: Toolkit = Toolkit()

  /// `cacheBudget` is the bytes of geometry kept from one picture to the next.
  package init(cacheBudget: Int) { cache = ContentCache(budget: cacheBudget) }

  package func plan(_ picture: Picture) throws(Diagnostic) -> Plan {
    defer {
      cache.endFrame()
      kit.pool.trim()
      kit.clock.reset()
    }
    return try Planner.plan(picture, cache: cache, kit: kit, storesPixels: false)
  }

  /// Writes the cloud's visible sprites in the order that they are drawn, and returns how many they are.
  /// `room` holds one for each of its cells.
  package func sprites(of cloud: ParticleCloud, into room: UnsafeMutablePointer<Sprite>) throws(Diagnostic) -> Int {
    let sorted = SortedSprites(cellRows: 0..<cloud.grid.rows, sprites: room)
    sorted.sort(cloud, pool: kit.pool, lanes: NativeLanes.self)
    guard sorted.tiles <= SortedSprites.mostTiles else { throw .tooMuchDust }
    return sorted.count
  }
}
