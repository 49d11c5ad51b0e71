import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree
import FlipbookShaderIR

/// Plans pictures for a back end that paints them elsewhere. Its shapes keep their edges.
package final class GPUDisplayListBuilder {
  private let cache: ContentCache
  private let scratch: ThreadScratch = ThreadScratch()

  /// `cacheBudget` is the bytes of geometry kept from one picture to the next.
  package init(cacheBudget: Int) { cache = ContentCache(budget: cacheBudget) }

  package func plan(_ picture: Picture) throws(Diagnostic) -> DisplayList {
    defer {
      cache.endFrame()
      scratch.pool.trim()
      scratch.clock.reset()
    }
    return try DisplayListBuilder.plan(picture, cache: cache, scratch: scratch, storesPixels: false)
  }

  /// Any views and earlier targets that the vertex function samples are painted here, on the processor.
  package func geometry(of pass: PipelinePass, in plan: PipelinePlan, isOnOpaque: Bool) throws(Diagnostic)
    -> PassGeometry
  {
    guard pass.vertex?.textures.isEmpty == false else { return try PassGeometry(pass, of: plan, images: []) }
    let paintState = FramePaintState(size: 1, cache: cache, bandPixels: 32768, isOnOpaque: isOnOpaque)
    let painter = Painter<NativeLanes>(paintState: paintState, scratch: scratch)
    let starts = plan.targets.indices.map(plan.ending)
    defer { withExtendedLifetime(starts) { scratch.rasterizer.endFrame() } }
    let images = painter.images(of: pass.vertex, in: plan) {
      painter.texture(of: starts[$0])?.bitmap(width: plan.bounds.width) ?? .nothing
    }
    if let error = painter.error {
      cache.removeAll()
      throw error
    }
    return try PassGeometry(pass, of: plan, images: images)
  }

  /// Writes the cloud's visible sprites in the order that they are drawn, and returns how many they are.
  /// `room` holds one for each of its cells.
  package func sprites(of cloud: ParticleCloud, into room: UnsafeMutablePointer<Sprite>) throws(Diagnostic) -> Int {
    let sorted = SortedSprites(cellRows: cloud.particles.rows, sprites: room)
    sorted.sort(cloud, pool: scratch.pool, lanes: NativeLanes.self)
    guard sorted.tiles <= SortedSprites.mostTiles else { throw .tooManyParticles }
    return sorted.count
  }
}
