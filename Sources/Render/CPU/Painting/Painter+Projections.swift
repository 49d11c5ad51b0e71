import FlipbookCore
import FlipbookRaster

/// A projection on its way to being a texture.
private final class ProjectionJob {
  let sharedJob: SharedJob = SharedJob()
  var texture: Texture?
  /// Where the pixels are gathered; `nil` if the texture was found in the cache.
  var buffer: BufferPool.Buffer?
  var isKept: Bool = false
}

extension Painter {
  func texture(of projection: Projection) -> Texture? {
    if let texture = projections[ObjectIdentifier(projection)] { return texture }
    let bounds = projection.bounds
    let key = paintState.key(for: projection.digest)
    var lent: BufferPool.Buffer?
    defer { lent.map(pool.giveBack) }
    let job = paintState.job(for: projection) {
      let job = ProjectionJob()
      job.texture = cache.find(key)
      if job.texture == nil {
        lent = pool.take(byteCount: bounds.area * 4)
        job.buffer = lent
        job.isKept = cache.admits(key, byteCount: bounds.area * 16 / 3)
      }
      return job
    }
    if let buffer = job.buffer {
      let bytes = UnsafeMutableRawBufferPointer(start: buffer.start, count: bounds.area * 4)
      let pieces = paintState.pieces(of: bounds)
      var sharedJob = job.sharedJob
      sharedJob.step(pieces: pieces.count) { piece in
        fillingCache(if: job.isKept) {
          paintBands(projection.content, over: pieces[piece]) {
            ByteConversion<L>.write($0, of: bounds, to: bytes, straight: false)
          }
        }
      }
      sharedJob.step(pieces: 1) { _ in
        let texture = Texture(Texture.Level(width: bounds.width, height: bounds.height, pixels: Array(bytes)))
        job.texture = texture
        if job.isKept { cache.keep(texture, for: key) }
      }
    }
    projections[ObjectIdentifier(projection)] = job.texture
    return job.texture
  }
}
