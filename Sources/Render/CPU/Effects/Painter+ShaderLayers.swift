import FlipbookCore
import FlipbookRaster
import FlipbookRenderTree

private final class ShaderLayerJob {
  let sharedJob: SharedJob = SharedJob()
  let surface: Surface
  /// The same pixels, if the cache has them or is to have them.
  let stored: StoredSurface?
  let isFound: Bool

  init(_ surface: Surface, stored: StoredSurface?, isFound: Bool) {
    self.surface = surface
    self.stored = stored
    self.isFound = isFound
  }
}

extension Painter {
  /// Other threads and frames may read the surface too, so it must not be changed. With a shape, its rim is filled.
  func painted(_ layer: ShadedArea.Layer, fillingRimOf shape: Shape? = nil) -> Surface {
    let digest = Digest(of: .shaderLayer) {
      $0.add(layer.content)
      $0.add(layer.bounds)
      $0.add(shape?.digest ?? Digest())
    }
    let key = paintState.key(for: digest)
    let job = paintState.job(for: layer) {
      if let found: StoredSurface = cache.find(key) {
        return ShaderLayerJob(found.surface, stored: found, isFound: true)
      }
      let isKept = cache.admits(key, byteCount: Surface.byteCount(layer.bounds, planes: 4))
      let stored = isKept ? StoredSurface(layer.bounds, planes: 4) : nil
      return ShaderLayerJob(stored?.surface ?? keptSurface(layer.bounds), stored: stored, isFound: false)
    }
    if job.isFound { return job.surface }
    let pieces = paintState.pieces(of: layer.bounds)
    var sharedJob = job.sharedJob
    sharedJob.step(pieces: pieces.count) { piece in
      fillingCache(if: job.stored != nil) {
        for band in bands(of: pieces[piece]) { paint(layer.content, onto: job.surface, in: band, clearing: true) }
      }
      if let shape { fillRim(of: job.surface.cropped(to: pieces[piece]), within: shape) }
    }
    if let stored = job.stored { sharedJob.step(pieces: 1) { _ in cache.keep(stored, for: key) } }
    return job.surface
  }
}
